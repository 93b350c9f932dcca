package briefing

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

func TestARemovedFeedLeavesTheAtomFeed(t *testing.T) {
	feedtest.OnBoth(t, func(t *testing.T, database string) {
		r := newRig(t, database)
		r.watch("Wire", floodWire)
		r.watch("Arts", museum)
		r.wantEditions("Marlow")
		r.wantEntries("", "bronze horse", "Marlow")
		r.must(r.watcher.Remove(t.Context(), r.site.URL+"/Wire"))
		r.wantEditions("bronze horse")
		r.wantEntries("", "bronze horse")
		r.must(r.store.Entries(t.Context(), func(e store.Entry) bool {
			if strings.Contains(e.HTML, "Marlow") {
				t.Errorf("%s is still stored", e.Title)
			}
			return true
		}))
		atom, err := r.Atom(t.Context(), "https://news.example")
		r.must(err)
		editions, err := r.store.Editions(t.Context(), "2024-03-04", 1)
		if r.must(err); strings.Contains(atom, "Marlow") || strings.Contains(atom, "Wire") || len(editions[0].Parts) != 1 {
			t.Errorf("got %s from %+v", atom, editions)
		}
	})
}

func TestAStoredEditionShowsNoToken(t *testing.T) {
	r := newRig(t, "")
	id, err := r.watcher.Add(t.Context(), r.serve("Wire")+"?k=abc", false)
	r.must(err)
	r.must(r.store.AddEdition(t.Context(), store.Edition{Day: "2024-03-04", ID: "E", Made: r.clock.Now(), Parts: []store.Part{
		{Feeds: []string{id}, HTML: `<a href="https://coast.example/a?k=abc&amp;id=1&amp;k=abc#:~:text=It%20sailed">1</a>`},
	}}))
	r.wantEditions(`<a href="https://coast.example/a?id=1#:~:text=It%20sailed">1</a>`)
}
