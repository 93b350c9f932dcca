package briefing

import (
	"encoding/xml"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

// doomedDatabase makes TestThreeDays the process that is killed in its poll.
const doomedDatabase = "VERBATIM_TEST_DOOMED_DATABASE"

func TestThreeDays(t *testing.T) {
	if database := os.Getenv(doomedDatabase); database != "" {
		r := newRig(t, database)
		r.clock.Advance(2 * day)
		t.Fatal("the poll ended:", r.watcher.Refresh(t.Context()))
	}
	feedtest.OnBoth(t, func(t *testing.T, database string) {
		r := newRig(t, database)
		// post dates a report, and gives it a page.
		post := func(path string, i item) item {
			i.Link, i.Date = r.site.Serve(path, feedtest.Page(i.Title, i.Text)), r.clock.Now().Add(-time.Hour)
			return i
		}
		teaser := func(i item) item { i.Text = i.Text[:40] + "…"; return i }

		// Monday: two new stories, one of them from two sources.
		wire := []item{teaser(post("/flood", floodWire)), teaser(post("/museum", museum))}
		id, err := r.watcher.Add(t.Context(), r.serve("Wire", wire...), true)
		r.must(err)
		r.must(r.watcher.FetchPages(t.Context(), id))
		courier := []item{floodCourier} // with no id, link or date
		r.watch("Courier", courier...)
		r.watch("Gazette")
		r.clock.Advance(time.Minute)
		monday := r.brief("", "")
		r.wantStories(monday, "flood", "museum")
		r.wantText(monday, []string{"12 people", "Ines Duarte"}, nil)
		r.wantEditions("12 people")

		// Tuesday: the toll grows, the museum is told again, and a feed fails.
		r.clock.Advance(day)
		wire[0].Link += "?utm_source=rss"
		wire = append(wire, teaser(post("/toll", floodLater)))
		r.serve("Wire", wire...)
		r.serve("Courier", append(courier, post("/again", museumAgain))...)
		r.site.Fail("/Gazette", http.StatusBadGateway, "")
		unseen := post("/comet", comet)
		r.must(r.watcher.Refresh(t.Context()))
		r.clock.Advance(time.Hour)
		tuesday := r.brief("", "")
		r.wantStories(tuesday, "31")
		r.wantText(tuesday, []string{"31 people", "pontoon", "Gazette is failing"}, []string{"12 people", "swept away"})
		r.wantEditions("31 people", "12 people")

		// Wednesday: the feed is back with what it had, and a poll is killed between an item and its page.
		r.clock.Advance(day - time.Hour - time.Minute)
		r.serve("Gazette", unseen)
		r.serve("Wire", append(wire, teaser(post("/strike", strike)))...)
		r.killPollAt(database, "/strike")
		r.site.Serve("/strike", feedtest.Page(strike.Title, strike.Text))
		r.clock.Advance(time.Hour)
		r.must(r.watcher.Refresh(t.Context()))
		wednesday := r.brief("", "")
		if len(wednesday.Stories) != 2 {
			t.Errorf("got:\n%s", written(wednesday, export.Text))
		}
		r.wantText(wednesday, []string{"halting all six lines", "discovered a comet"}, []string{"Marlow", "failing"})
		r.wantEditions("comet", "31 people", "12 people")

		items, err := r.watcher.Items(t.Context())
		r.must(err)
		var got, want []string
		for _, i := range items {
			got = append(got, i.Title)
		}
		for _, i := range []item{floodWire, floodCourier, floodLater, museum, museumAgain, strike, comet} {
			want = append(want, i.Title)
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("stored %q, want %q", got, want)
		}
	})
}

// killPollAt polls in another process, and kills that when it asks for a path.
func (r *rig) killPollAt(database, path string) {
	poller := exec.CommandContext(r.t.Context(), os.Args[0], "-test.run=^TestThreeDays$")
	poller.Env = append(os.Environ(), doomedDatabase+"="+database)
	var output strings.Builder
	poller.Stdout = &output
	started := make(chan struct{})
	r.site.Handle(path, func(_ http.ResponseWriter, request *http.Request) {
		<-started
		_ = poller.Process.Kill()
		<-request.Context().Done()
	})
	r.must(poller.Start())
	close(started)
	if err := poller.Wait(); err == nil || output.Len() > 0 {
		r.t.Fatalf("the poller was not killed: %v: %s", err, &output)
	}
}

func (r *rig) wantText(b *Briefing, has, lacks []string) {
	r.t.Helper()
	text := written(b, export.Text)
	for _, words := range slices.Concat(has, lacks) {
		if want := slices.Contains(has, words); strings.Contains(text, words) != want {
			r.t.Errorf("that it has %q should be %v:\n%s", words, want, text)
		}
	}
}

// wantEditions checks that each entry of the Atom feed, newest first, is the only
// one with its words.
func (r *rig) wantEditions(words ...string) {
	r.t.Helper()
	text, err := r.Atom(r.t.Context(), "https://news.example")
	r.must(err)
	var atom struct {
		Entries []string `xml:"entry>content"`
	}
	r.must(xml.Unmarshal([]byte(text), &atom))
	if len(atom.Entries) != len(words) {
		r.t.Fatalf("want %d entries in %s", len(words), text)
	}
	for i, entry := range atom.Entries {
		for j, word := range words {
			if strings.Contains(entry, word) != (i == j) {
				r.t.Errorf("that entry %d has %q should be %v: %s", i, word, i == j, entry)
			}
		}
	}
}
