package web

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

func TestAPISummaryIsWhatBatchGives(t *testing.T) {
	config := withAPIService(t, Config{})
	rig := newAPIRig(t, config)
	for name, request := range map[string]string{
		"plain":  bridgeRequest,
		"detail": `{"id": 7, "detail": true, "articles": [{"text": "Tolls <rise> & fall. They rose by 3 percent."}, {"text": " "}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			want, _ := config.Service.Line(t.Context(), []byte(request))
			got := rig.call(t, http.MethodPost, "/api/v1/summary", request, "Content-Type", "application/json; charset=utf-8").want(t, 200, "")
			if got.body != string(want)+"\n" {
				t.Errorf("got %s\nwant %s", got.body, want)
			}
		})
	}
}

func TestAPIStoriesGroupsArticles(t *testing.T) {
	request := strings.Replace(bridgeRequest, "[", `[{"text": "A rare orchid flowered at the botanic garden. Visitors queued for hours to see it."},`, 1)
	var reply api.StoriesReply
	newAPIRig(t, Config{}).call(t, http.MethodPost, "/api/v1/stories", request).want(t, 200, "").decode(t, &reply)
	var groups [][]int
	for _, story := range reply.Stories {
		groups = append(groups, story.Articles)
	}
	if want := [][]int{{1, 2}, {0}}; !reflect.DeepEqual(groups, want) {
		t.Errorf("groups %v, want %v", groups, want)
	}
}

func TestAPIRefusalsNameTheCause(t *testing.T) {
	limits := api.Limits{TextBytes: 1000, FileBytes: 1000, Articles: 2}
	rig := newAPIRig(t, Config{Service: api.New(limits, fetch.Config{}), Store: newAPIStore(t, "")})
	for name, test := range map[string]struct {
		body        string
		headers     []string
		status      int
		code, cause string
	}{
		"no body":       {"", nil, 400, "malformed_json", "empty"},
		"cut short":     {`{"articles": [`, nil, 400, "malformed_json", "JSON"},
		"unknown field": {`{"articles": [{"txt": "a"}]}`, nil, 400, "unknown_field", "articles[0].txt"},
		"no articles":   {`{"articles": []}`, nil, 422, "no_text", "articles"},
		"bad length":    {`{"sentences": 0, "articles": [{"text": "A cat sat."}]}`, nil, 422, "invalid_value", "sentences"},
		"much text":     {`{"articles": [{"text": "` + strings.Repeat("a", 1001) + `"}]}`, nil, 413, "too_large", "1000 bytes"},
		"many articles": {`{"articles": [{}, {}, {}]}`, nil, 413, "too_large", "limit is 2"},
		"large body":    {strings.Repeat(" ", 2<<20), nil, 413, "too_large", "limit"},
		"a form":        {"text=a", []string{"Content-Type", "application/x-www-form-urlencoded"}, 415, "unsupported_media_type", "application/json"},
		"compressed":    {bridgeRequest, []string{"Content-Encoding", "gzip"}, 415, "unsupported_media_type", "uncompressed"},
		"another site":  {bridgeRequest, []string{"Sec-Fetch-Site", "cross-site"}, 403, "cross_origin", "another site"},
	} {
		for _, route := range []string{"summary", "stories", "saved"} {
			t.Run(name+"/"+route, func(t *testing.T) {
				reply := rig.call(t, http.MethodPost, "/api/v1/"+route, test.body, test.headers...).want(t, test.status, test.code)
				if !strings.Contains(reply.body, test.cause) {
					t.Errorf("%q is not named in %s", test.cause, reply.body)
				}
			})
		}
	}
}

func TestAPIWrongMethodNamesTheRightOne(t *testing.T) {
	reply := serveOnce(New(withAPIService(t, Config{})), "127.0.0.1", http.MethodGet, "/api/v1/summary", "").want(t, 405, "method_not_allowed")
	if !strings.Contains(reply.header.Get("Allow"), "POST") || !strings.Contains(reply.body, "POST") {
		t.Errorf("got %v %s", reply.header, reply.body)
	}
}

func TestAPITimelineOrdersEventsByDate(t *testing.T) {
	const request = `{"articles": [
		{"published": "2024-03-08", "text": "The harbour bridge reopened on Friday after engineers replaced two cables."},
		{"published": "2024-03-04", "text": "The harbour bridge closed on Monday when a lorry struck one of its towers."}]}`
	var reply struct{ Entries []struct{ Date string } }
	serveOnce(New(withAPIService(t, Config{})), "127.0.0.1", http.MethodPost, "/api/v1/timeline", request).want(t, 200, "").decode(t, &reply)
	if len(reply.Entries) != 2 || reply.Entries[0].Date != "2024-03-04" || reply.Entries[1].Date != "2024-03-08" {
		t.Errorf("entries %+v", reply.Entries)
	}
}
