package web

import (
	"net/http"
	"net/url"
	"slices"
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
	want.Del("history")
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
	rig.send(encodedPost(link+"/delete", url.Values{"token": {"wrong"}})).wantStatus(http.StatusForbidden).wantOne("#alert", "token")
	rig.get(link).wantStatus(http.StatusOK)
	rig.send(encodedPost(link+"/delete", url.Values{"token": {" " + token + "\n"}})).wantStatus(http.StatusOK)
	rig.get(link).wantStatus(http.StatusNotFound)
}
