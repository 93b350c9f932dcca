package web

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const bridgeRequest = `{"id": "b1", "sentences": 2, "articles": [` +
	`{"title": "Bridge reopens", "text": "The harbour bridge reopened on Monday after eight months of repairs. Cyclists get a lane of their own."},` +
	`{"text": "After eight months of repairs, the harbour bridge reopened on Monday. Tolls will stay the same this year."}]}`

type apiSaved struct {
	Key, URL string
	Token    string `json:"delete_token"`
}

func withAPIService(t *testing.T, config Config) Config {
	if config.Service == nil {
		config.Service = api.New(api.ServerLimits(), fetch.Config{Fetch: true})
		t.Cleanup(config.Service.Close)
	}
	return config
}

// newAPIStore takes an empty database to mean a new SQLite file.
func newAPIStore(t *testing.T, database string) *store.Store {
	t.Helper()
	db, err := store.New(store.Config{Database: cmp.Or(database, filepath.Join(t.TempDir(), "saved.db"))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	return db
}

func loadOpenAPI(t *testing.T) *openapi3.T {
	t.Helper()
	doc, err := openapi3.NewLoader().LoadFromData(openAPI)
	if err != nil {
		t.Fatal(err)
	}
	// Clients must allow for new fields, but the server must describe all of its own.
	for _, schema := range doc.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false)
	}
	return doc
}

// apiRig is a real server whose every exchange is checked against openapi.json.
type apiRig struct {
	url    string
	routes routers.Router
}

func newAPIRig(t *testing.T, config Config) apiRig {
	t.Helper()
	routes, err := legacy.NewRouter(loadOpenAPI(t))
	if err != nil {
		t.Fatal(err)
	}
	running := httptest.NewServer(New(withAPIService(t, config)))
	t.Cleanup(running.Close)
	return apiRig{url: running.URL, routes: routes}
}

// setAPIHeaders takes names and values in turn. The content type defaults to JSON.
func setAPIHeaders(request *http.Request, headers []string) {
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
}

func (r apiRig) call(t *testing.T, method, path, body string, headers ...string) apiReply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, r.url+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	setAPIHeaders(request, headers)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	reply := apiReply{status: response.StatusCode, header: response.Header, body: string(received)}
	sent := httptest.NewRequest(method, path, strings.NewReader(body))
	sent.Header = request.Header
	if err := r.conform(sent, reply); err != nil {
		t.Errorf("%s %s strays from openapi.json: %v", method, path, err)
	}
	return reply
}

// conform checks any reply, and a request that the server took.
func (r apiRig) conform(request *http.Request, reply apiReply) error {
	route, params, err := r.routes.FindRoute(request)
	if err != nil {
		return err
	}
	// The validator has no decoder for JSON Lines; the job tests compare those whole.
	options := &openapi3filter.Options{
		IncludeResponseStatus: true,
		AuthenticationFunc:    openapi3filter.NoopAuthenticationFunc,
		ExcludeRequestBody:    request.Header.Get("Content-Type") == jsonLines,
		ExcludeResponseBody:   reply.header.Get("Content-Type") == jsonLines,
	}
	input := &openapi3filter.RequestValidationInput{Request: request, PathParams: params, Route: route, Options: options}
	if reply.status < http.StatusBadRequest {
		if err := openapi3filter.ValidateRequest(request.Context(), input); err != nil {
			return err
		}
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: reply.status, Header: reply.header,
		Body: io.NopCloser(strings.NewReader(reply.body)), Options: options,
	})
}

type apiReply struct {
	status int
	header http.Header
	body   string
}

func (r apiReply) decode(t *testing.T, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.body), into); err != nil {
		t.Fatalf("%v in %q", err, r.body)
	}
}

// want checks the status and, unless code is empty, the problem's code.
func (r apiReply) want(t *testing.T, status int, code string) apiReply {
	t.Helper()
	var problem api.Problem
	if code != "" {
		r.decode(t, &problem)
	}
	if r.status != status || problem.Code != code {
		t.Fatalf("got %d %s, want %d %s", r.status, r.body, status, code)
	}
	return r
}
