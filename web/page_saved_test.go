package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// The stored reply is one that no ranking would give.
func TestASavedPageIsDrawnFromItsRecord(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	key, _, err := rig.store.Save(t.Context(), store.Record{
		Request: api.Request{Articles: []api.Article{{Text: "The ferry sailed at dawn."}}},
		Reply: &api.Reply{
			Summary: []api.Choice{{Span: api.Span{ID: "a1s2", Start: 17, End: 25, Text: "at dawn."}, Sources: 1}},
			Articles: []api.Source{{Sentences: []api.Sentence{
				{ID: "a1s1", End: 16, Text: "The ferry sailed", Excluded: "some_later_reason"},
				{ID: "a1s2", Start: 17, End: 25, Text: "at dawn."},
			}}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	page := rig.get("/s/" + key).wantStatus(http.StatusOK)
	page.wantTexts(".sentence", "at dawn.")
	page.wantTexts(".left-out .tag", "some later reason")
	page.wantTexts("[name=do]")
	page.wantTexts(`meta[name=robots][content*=noindex], meta[name=referrer][content=no-referrer]`, "", "")
	rig.get("/s/"+key+"/export?format=text").wantStatus(http.StatusOK).wantOne("body", "at dawn. [1]")
}

func TestACopyHasTheSavedSettings(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	form := exampleForm()
	form["words"], form["query"], form["language"], form["known"] = []string{"60"}, []string{"ferry"}, []string{"en"}, []string{"2"}
	desk := rig.post(form).press(".drop").press(".left-out .add").press("#save").wantStatus(http.StatusOK)
	copied := rig.get(desk.texts("#saved-link")[0] + "/edit").wantStatus(http.StatusOK)
	want, got := desk.form(), copied.form()
	for _, own := range []string{"history", "groups"} {
		want.Del(own)
	}
	for field := range want {
		if !slices.Equal(got[field], want[field]) {
			t.Errorf("%s = %q, want %q", field, got[field], want[field])
		}
	}
}

func TestOnlyTheTokenDeletes(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	desk := rig.post(exampleForm()).press("#save")
	link, token := desk.texts("#saved-link")[0], desk.texts("#delete-token")[0]
	rig.send(encodedPost(link+"/delete", url.Values{"token": {"wrong"}})).wantStatus(http.StatusForbidden).wantOne("#delete[open] .problem", "token")
	rig.get(link).wantStatus(http.StatusOK)
	rig.send(encodedPost(link+"/delete", url.Values{"token": {" " + token + "\n"}})).wantStatus(http.StatusOK)
	rig.get(link).wantStatus(http.StatusNotFound)
}

func TestASavedUpdateSaysWhatItLeavesOut(t *testing.T) {
	form := exampleForm()
	form.Set("known", "0")
	desk := newPageRig(t, api.ServerLimits()).post(form).press("#save")
	desk.rig.get(desk.texts("#saved-link")[0]).wantOne(".saved-bar > p", "leaves out what was in 1 article already read")
}

// An earlier release counted a source that gives another figure among those that confirm.
func TestASavedRivalIsNotShownAsAgreeing(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	record := store.Record{Reply: &api.Reply{Differences: make([]api.Difference, 1)}}
	for i, span := range []api.Span{{ID: "a1s1", End: 8, Text: "12 died."}, {ID: "a2s1", Article: 1, End: 8, Text: "15 died."}} {
		record.Request.Articles = append(record.Request.Articles, api.Article{Text: span.Text})
		record.Reply.Articles = append(record.Reply.Articles, api.Source{Sentences: []api.Sentence{{ID: span.ID, End: 8, Text: span.Text}}})
		record.Reply.Differences[0].Sentences[i] = api.Claim{Span: span, Figure: api.Figure{End: 2, Text: span.Text[:2]}}
	}
	sides := record.Reply.Differences[0].Sentences
	record.Reply.Summary = []api.Choice{{Span: sides[0].Span, Sources: 2, Also: []api.Span{sides[1].Span}, Differs: true}}
	key, _, err := rig.store.Save(t.Context(), record)
	if err != nil {
		t.Fatal(err)
	}
	page := rig.get("/s/" + key)
	page.wantTexts(".support, .flag", "1 source", "Figures differ")
	page.wantTexts(".confirmed, .confirms")
}

func TestARelatedSentenceIsComparedAndNeverTicked(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	record := store.Record{Reply: &api.Reply{}}
	spans := []api.Span{{ID: "a1s1", End: 18, Text: "The mill was sold."}, {ID: "a2s1", Article: 1, End: 21, Text: "The mill may be sold."}}
	for _, span := range spans {
		record.Request.Articles = append(record.Request.Articles, api.Article{Text: span.Text})
		record.Reply.Articles = append(record.Reply.Articles, api.Source{Sentences: []api.Sentence{{ID: span.ID, End: span.End, Text: span.Text}}})
	}
	record.Reply.Summary = []api.Choice{{Span: spans[0], Sources: 1, Related: spans[1:]}}
	key, _, err := rig.store.Save(t.Context(), record)
	if err != nil {
		t.Fatal(err)
	}
	page := rig.get("/s/" + key)
	page.wantTexts(".evidence > summary > span", "1 source", "Compare", "with 2")
	page.wantTexts(".comparison .quoted", spans[0].Text, spans[1].Text)
	page.wantTexts(".comparison .unlike", "was", "may be")
	page.wantTexts("#a2s1 + .tag", "compare")
	page.wantTexts(".confirmed, .confirms, .flag, .evidence > .hint")
	rig.get("/s/"+key+"/export?format=text").wantOne("body", "The mill was sold. [1; compare 2]")
}

func TestASavedLinkBehindATLSProxyOpens(t *testing.T) {
	app := httptest.NewServer(newPageRig(t, api.ServerLimits()).app)
	defer app.Close()
	target, _ := url.Parse(app.URL)
	for name, c := range map[string]struct {
		rewrite     func(*httputil.ProxyRequest)
		fromBrowser bool
	}{
		"it keeps the host and names the scheme": {func(r *httputil.ProxyRequest) { r.SetXForwarded(); r.Out.Host = r.In.Host }, false},
		"it tells the server nothing":            {func(*httputil.ProxyRequest) {}, true},
	} {
		t.Run(name, func(t *testing.T) {
			proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target); c.rewrite(r) }})
			defer proxy.Close()
			send := func(request *http.Request) string {
				request.RequestURI = ""
				reply, err := proxy.Client().Do(request)
				if err != nil {
					t.Fatal(err)
				}
				defer reply.Body.Close()
				body, _ := io.ReadAll(reply.Body)
				return string(body)
			}
			save := encodedPost(proxy.URL+"/save", url.Values{"text": {"The ferry sailed at dawn."}})
			if c.fromBrowser {
				save.Header.Set("Origin", proxy.URL)
				save.Header.Set("Sec-Fetch-Site", "same-origin")
			}
			receipt := send(save)
			link := regexp.MustCompile(regexp.QuoteMeta(proxy.URL) + `/s/[\w-]+`).FindString(receipt)
			if link == "" || !strings.Contains(send(httptest.NewRequest(http.MethodGet, link, nil)), "The ferry sailed") {
				t.Errorf("no link under %s opens the summary: %s", proxy.URL, receipt)
			}
		})
	}
}
