package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/jobs"
)

func TestOpenAPIAndItsExamplesAreValid(t *testing.T) {
	if err := loadOpenAPI(t).Validate(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestOpenAPIHasEveryRoute(t *testing.T) {
	s := newServer(withAPIService(t, Config{}))
	router := echo.New()
	s.apiRoutes(router)
	var served, described []string
	for _, route := range router.Routes() {
		served = append(served, route.Method+" "+strings.ReplaceAll(route.Path, ":key", "{key}"))
	}
	for path, item := range loadOpenAPI(t).Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	slices.Sort(served)
	if slices.Sort(described); !slices.Equal(served, described) {
		t.Errorf("served %q\ndescribed %q", served, described)
	}
}

func TestOpenAPIHasEveryField(t *testing.T) {
	schemas := loadOpenAPI(t).Components.Schemas
	for name, value := range map[string]any{
		"Request": api.Request{}, "Article": api.Article{}, "Reply": api.Reply{}, "Span": api.Span{}, "Choice": api.Choice{},
		"Source": api.Source{}, "Sentence": api.Sentence{}, "Difference": api.Difference{}, "Claim": api.Claim{},
		"Note": api.Note{}, "Range": api.Range{}, "Figure": api.Figure{}, "Warning": api.Warning{}, "Term": api.Term{}, "Edge": api.Edge{},
		"StoriesReply": api.StoriesReply{}, "Story": api.Story{}, "Problem": api.Problem{}, "Job": jobs.Status{}, "Feed": feed.Feed{},
		"TimelineReply": api.TimelineReply{}, "Entry": api.Entry{}, "History": api.History{}, "Point": api.Point{}, "Section": api.Section{},
	} {
		var fields []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				fields = append(fields, key)
			}
		}
		slices.Sort(fields)
		if described := slices.Sorted(maps.Keys(schemas[name].Value.Properties)); !slices.Equal(fields, described) {
			t.Errorf("%s has %q, and is described with %q", name, fields, described)
		}
	}
}

func TestOpenAPIExampleRequestIsTaken(t *testing.T) {
	example, err := json.Marshal(loadOpenAPI(t).Components.RequestBodies["Request"].Value.Content["application/json"].Example)
	if err != nil {
		t.Fatal(err)
	}
	rig := newAPIRig(t, Config{Store: newAPIStore(t, "")})
	rig.call(t, http.MethodPost, "/api/v1/summary", string(example)).want(t, 200, "")
	rig.call(t, http.MethodPost, "/api/v1/stories", string(example)).want(t, 200, "")
	rig.call(t, http.MethodPost, "/api/v1/timeline", string(example)).want(t, 200, "")
	rig.call(t, http.MethodPost, "/api/v1/saved", string(example)).want(t, 201, "")
	for _, path := range []string{"/openapi.json", "/healthz", "/readyz", "/metrics"} {
		rig.call(t, http.MethodGet, path, "").want(t, 200, "")
	}
}
