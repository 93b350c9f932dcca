package web

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

func TestAPISaveOpenAndDelete(t *testing.T) {
	rig := newAPIRig(t, Config{Store: newAPIStore(t, "")})
	for name, test := range map[string]struct{ route, request, header, prefix string }{
		"plain, token in its header":    {"summary", bridgeRequest, "X-Delete-Token", ""},
		"a timeline":                    {"timeline", `{"view": "timeline", "articles": [{"text": "The bridge reopened on Monday.", "published": "2024-03-05"}]}`, "X-Delete-Token", ""},
		"detail, token as bearer token": {"summary", `{"detail": true,` + bridgeRequest[1:], "Authorization", "Bearer "},
	} {
		t.Run(name, func(t *testing.T) {
			var saved apiSaved
			created := rig.call(t, http.MethodPost, "/api/v1/saved", test.request).want(t, 201, "")
			if created.decode(t, &saved); saved.URL != "/s/"+saved.Key {
				t.Errorf("url %q for key %q", saved.URL, saved.Key)
			}
			path := created.header.Get("Location")
			rig.call(t, http.MethodDelete, path, "").want(t, 403, "wrong_token")
			rig.call(t, http.MethodDelete, path, "", test.header, test.prefix+saved.Key).want(t, 403, "wrong_token")
			want := rig.call(t, http.MethodPost, "/api/v1/"+test.route, test.request).body
			if got := rig.call(t, http.MethodGet, path, "").want(t, 200, "").body; got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
			rig.call(t, http.MethodDelete, path, "", test.header, test.prefix+saved.Token).want(t, 204, "")
			rig.call(t, http.MethodGet, path, "").want(t, 404, "not_found")
		})
	}
}

func TestAPISavesOnlyTheViewsThatItHas(t *testing.T) {
	app := New(withAPIService(t, Config{Store: newAPIStore(t, "")}))
	serveOnce(app, "127.0.0.1", http.MethodPost, "/api/v1/saved", `{"view": "stories",`+bridgeRequest[1:]).want(t, 422, "invalid_value")
}

func TestAPISavedReplyIsNotComputedAgain(t *testing.T) {
	db := newAPIStore(t, "")
	key, _, err := db.Save(t.Context(), store.Record{
		Request: api.Request{Articles: []api.Article{{Text: "Today's ranking would choose this."}}},
		Reply:   &api.Reply{Summary: []api.Choice{{Span: api.Span{Text: "An older ranking chose this."}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	reply := serveOnce(New(withAPIService(t, Config{Store: db})), "127.0.0.1", http.MethodGet, "/api/v1/saved/"+key, "")
	if !strings.Contains(reply.body, "An older ranking") {
		t.Errorf("got %s", reply.body)
	}
}

func TestSaveResolvesArticlesToText(t *testing.T) {
	const read, known = "The ferry will run all night from June.", "The ferry company was sold in March."
	s := newServer(withAPIService(t, Config{Store: newAPIStore(t, "")}))
	key, _, err := s.save(t.Context(), api.Request{
		Articles: []api.Article{{HTML: "<p>" + read + "</p>"}, {File: &api.File{Name: "ferry.txt", Data: []byte(read)}}},
		Known:    []api.Article{{HTML: "<p>" + known + "</p>"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	saved, err := s.openSaved(t.Context(), key)
	if err != nil {
		t.Fatal(err)
	}
	for i, article := range append(saved.Request.Articles, saved.Request.Known...) {
		if want := []string{read, read, known}[i]; strings.TrimSpace(article.Text) != want || article.HTML != "" {
			t.Errorf("article %d is %+v, want the text %q", i, article, want)
		}
	}
	if len(saved.Sources()[0].Sentences) != 1 {
		t.Errorf("the reply has no detail: %+v", saved.Reply)
	}
}

func TestAPISaysWhyItCannotSave(t *testing.T) {
	full, err := store.New(store.Config{Database: filepath.Join(t.TempDir(), "saved.db"), MaxBytes: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(full.Close)
	for name, test := range map[string]struct {
		store         *store.Store
		status, ready int
		code, cause   string
	}{
		"no database": {nil, 503, 200, "storage_unavailable", "--database"},
		"full":        {full, 507, 200, "storage_full", "--max-saved"},
		// No socket is in the folder, as when PostgreSQL has stopped.
		"down": {newAPIStore(t, "postgres:///news?host="+filepath.ToSlash(t.TempDir())), 503, 503, "storage_unavailable", "cannot be reached"},
	} {
		t.Run(name, func(t *testing.T) {
			rig := newAPIRig(t, Config{Store: test.store})
			if reply := rig.call(t, http.MethodPost, "/api/v1/saved", bridgeRequest).want(t, test.status, test.code); !strings.Contains(reply.body, test.cause) {
				t.Errorf("%q is not named in %s", test.cause, reply.body)
			}
			rig.call(t, http.MethodPost, "/api/v1/summary", bridgeRequest).want(t, 200, "")
			rig.call(t, http.MethodGet, "/healthz", "").want(t, 200, "")
			rig.call(t, http.MethodGet, "/readyz", "").want(t, test.ready, "")
		})
	}
}
