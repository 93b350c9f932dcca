package briefing

import (
	"encoding/xml"
	"path/filepath"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

type item = feedtest.Item

type rig struct {
	*Briefer
	t       testing.TB
	watcher *feed.Watcher
	site    *feedtest.Site
	clock   *feedtest.Clock
}

// newRig takes an empty database to mean a new SQLite file.
func newRig(t testing.TB, database string) *rig {
	if database == "" {
		database = filepath.Join(t.TempDir(), "feeds.db")
	}
	db, clock := feedtest.Open(t, database), &feedtest.Clock{}
	watcher := feed.New(feed.Config{Store: db, Fetch: feedtest.Loopback(), Now: clock.Now})
	t.Cleanup(watcher.Close)
	return &rig{Briefer: New(db, clock.Now), t: t, watcher: watcher, site: feedtest.NewSite(t), clock: clock}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// serve sets the items of the feed with a name, and returns its address.
func (r *rig) serve(name string, items ...item) string {
	return r.site.Serve("/"+name, feedtest.RSS(name, items...))
}

// watch adds a feed, and fetches none of its pages.
func (r *rig) watch(name string, items ...item) {
	r.t.Helper()
	_, err := r.watcher.Add(r.t.Context(), r.serve(name, items...), false)
	r.must(err)
}

func (r *rig) brief(top, query string) *Briefing {
	r.t.Helper()
	opts, err := r.Parse("", top, query)
	r.must(err)
	briefing, err := r.Brief(r.t.Context(), opts)
	r.must(err)
	return briefing
}

func written(b *Briefing, format export.Format) string {
	var text strings.Builder
	_ = b.Write(&text, format)
	return text.String()
}

// wantStories checks that each story's headline has its word, in order.
func (r *rig) wantStories(b *Briefing, words ...string) {
	r.t.Helper()
	ok := len(b.Reply.Stories) == len(words)
	for i := 0; ok && i < len(words); i++ {
		ok = strings.Contains(strings.ToLower(b.Reply.Stories[i].Title), words[i])
	}
	if !ok {
		r.t.Fatalf("want stories of %q, got:\n%s", words, written(b, export.Text))
	}
}

type atomEntry struct {
	ID      string `xml:"id"`
	Content string `xml:"content"`
}

func (r *rig) wantEditions(words ...string) {
	r.t.Helper()
	text, err := r.Atom(r.t.Context(), "https://news.example")
	r.must(err)
	r.wantAtom(text, words)
}

func (r *rig) wantEntries(query string, words ...string) []atomEntry {
	r.t.Helper()
	text, err := r.StoriesAtom(r.t.Context(), "https://news.example", query)
	r.must(err)
	return r.wantAtom(text, words)
}

// wantAtom checks that each entry, newest first, is the only one with its words.
func (r *rig) wantAtom(text string, words []string) []atomEntry {
	r.t.Helper()
	var atom struct {
		ID      string      `xml:"id"`
		Entries []atomEntry `xml:"entry"`
	}
	r.must(xml.Unmarshal([]byte(text), &atom))
	if len(atom.Entries) != len(words) || strings.Contains(atom.ID, "news.example") {
		r.t.Fatalf("want %d entries, and an id with no host, in %s", len(words), text)
	}
	for i, entry := range atom.Entries {
		for j, word := range words {
			if strings.Contains(entry.Content, word) != (i == j) {
				r.t.Errorf("that entry %d has %q should be %v: %s", i, word, i == j, entry.Content)
			}
		}
	}
	return atom.Entries
}

var (
	floodWire = item{Title: "Flood kills 12 in Marlow Valley", Text: "" +
		"Floods killed 12 people in the Marlow Valley after the Tessel river burst its banks, the rescue service said.\n" +
		"The water swept away the bridge at Harwick and cut the only road into the valley.\n" +
		"About 400 residents of Harwick spent the night in a school on higher ground."}
	floodCourier = item{Title: "Marlow Valley flood leaves 12 dead", Text: "" +
		"The Tessel river burst its banks and killed 12 people in the Marlow Valley, according to the rescue service.\n" +
		"Harwick lost its bridge to the floods, and the only road into the valley is cut.\n" +
		"Helicopters lifted farmers from their roofs until dusk."}
	floodLater = item{Title: "Marlow Valley flood toll rises to 31", Text: "" +
		"Floods have killed 31 people in the Marlow Valley since the Tessel river burst its banks, the rescue service said.\n" +
		"The water swept away the bridge at Harwick and cut the only road into the valley.\n" +
		"Army engineers began to build a pontoon crossing over the Tessel at Harwick."}
	museum = item{Title: "Museum returns bronze horse", Text: "" +
		"The Orlan Museum will return a bronze horse to the city of Kesh, its director Ines Duarte announced.\n" +
		"The statue was taken from a temple in Kesh in 1911 and sold at auction in Orlan.\n" +
		"A plaster copy of the horse will stay in the museum's main hall."}
	museumAgain = item{Title: "Museum to give back bronze horse", Text: "" +
		"The Orlan Museum will return a bronze horse to the city of Kesh, director Ines Duarte said.\n" +
		"Taken from a temple in Kesh in 1911, the statue was sold at auction in Orlan."}
	strike = item{Title: "Tram drivers begin strike", Text: "" +
		"Tram drivers in Belmont began a strike over night shifts, halting all six lines.\n" +
		"Their union wants two more days of rest each month for drivers who work past midnight.\n" +
		"Belmont Transit has hired coaches to serve the hospital and the airport."}
	comet = item{Title: "Pupil discovers comet", Text: "" +
		"A pupil at Fenwick College has discovered a comet with a telescope that she built herself.\n" +
		"Astronomers at the Calder Observatory confirmed its orbit and expect it to pass the sun in June."}
)
