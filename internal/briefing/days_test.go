//go:debug x509usefallbackroots=1

package briefing

import (
	"crypto/x509"
	"database/sql"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

// doomedDatabase makes TestThreeDays the process that is killed in its poll.
const doomedDatabase = "VERBATIM_TEST_DOOMED_DATABASE"

// TestMain trusts the certificate of feedtest's secure sites, and no other.
func TestMain(m *testing.M) {
	server, roots := httptest.NewTLSServer(nil), x509.NewCertPool()
	roots.AddCert(server.Certificate())
	server.Close()
	x509.SetFallbackRoots(roots)
	m.Run()
}

// restoreFormat2 fills the database as the release before stories left it on Sunday.
// It has a feed with one report of a ferry, that day's edition, and "café" muted.
func (r *rig) restoreFormat2(database string) {
	driver, file := "sqlite", "testdata/format2.sqlite.sql"
	if strings.Contains(database, "://") {
		driver, file = "pgx", "testdata/format2.postgres.sql"
	}
	dump, err := os.ReadFile(file)
	r.must(err)
	db, err := sql.Open(driver, database)
	r.must(err)
	defer db.Close()
	_, err = db.ExecContext(r.t.Context(), regexp.MustCompile(`http://127.0.0.1:\d+`).ReplaceAllString(string(dump), r.site.URL))
	r.must(err)
}

func TestThreeDays(t *testing.T) {
	if database := os.Getenv(doomedDatabase); database != "" {
		r := newRig(t, database)
		r.clock.Advance(2 * day)
		t.Fatal("the poll ended:", r.watcher.Refresh(t.Context()))
	}
	feedtest.OnBoth(t, func(t *testing.T, database string) {
		r := newRig(t, database)
		r.restoreFormat2(database)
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
		secure, courier := feedtest.NewSecureSite(t), []item{floodCourier} // with no id, link or date
		_, err = r.watcher.Add(t.Context(), secure.Serve("/Courier", feedtest.RSS("Courier", courier...)), false)
		r.must(err)
		r.watch("Gazette")
		r.clock.Advance(time.Minute)
		monday := r.brief("", "")
		r.wantStories(monday, "flood", "museum")
		r.wantText(monday, []string{"12 people", "Ines Duarte"}, nil)
		r.wantEditions("12 people", "Solveig")
		mondays := r.wantEntries("", "12 people", "bronze horse")

		// Tuesday: the toll grows, the museum is told again, and a feed fails.
		r.clock.Advance(day)
		wire[0].Link += "?utm_source=rss"
		wire = append(wire, teaser(post("/toll", floodLater)))
		r.serve("Wire", wire...)
		secure.Serve("/Courier", feedtest.RSS("Courier", append(courier, post("/again", museumAgain))...))
		r.serve("Harbour", item{Title: "Cafe opens on the pier", Text: "A cafe has opened on the old pier, with tables for sixty guests."})
		r.site.Fail("/Gazette", http.StatusBadGateway, "")
		unseen := post("/comet", comet)
		r.must(r.watcher.Refresh(t.Context()))
		r.clock.Advance(time.Hour)
		tuesday := r.brief("", "")
		r.wantStories(tuesday, "31")
		r.wantText(tuesday, []string{"31 people", "pontoon", "Gazette is failing"}, []string{"12 people", "swept away"})
		if flood := tuesday.Stories[0]; flood.ID != monday.Stories[0].ID || flood.Latest <= monday.Stories[0].Latest || !flood.Update {
			t.Errorf("%+v became %+v", monday.Stories[0], flood)
		}
		if len(tuesday.Stale) != 1 || tuesday.Stale[0].ID != monday.Stories[1].ID || len(tuesday.Silenced) != 1 || tuesday.Silenced[0].MutedBy != "café" {
			t.Errorf("stale: %+v, muted: %+v", tuesday.Stale, tuesday.Silenced)
		}
		r.wantEditions("31 people", "12 people", "Solveig")
		tuesdays := r.wantEntries("", "31 people", "12 people", "bronze horse")
		if !slices.Equal(tuesdays[1:], mondays) || !strings.Contains(tuesdays[0].Content, r.site.URL+"/flood") {
			t.Errorf("%v became %v", mondays, tuesdays)
		}

		// Wednesday: the feed is back with what it had, and a poll is killed between an item and its page.
		r.clock.Advance(day - time.Hour - time.Minute)
		r.serve("Gazette", unseen)
		r.serve("Harbour", item{Title: "Skerry ferry refloated", Text: "" +
			"Two tugs have refloated the ferry Solveig, which ran aground off Skerry Point, the coast guard said.\n" +
			"Its owner, Nordvik Lines, has cancelled all sailings to Skerry."})
		r.serve("Wire", append(wire, teaser(post("/strike", strike)))...)
		r.killPollAt(database, "/strike")
		r.site.Serve("/strike", feedtest.Page(strike.Title, strike.Text))
		r.clock.Advance(time.Hour)
		r.must(r.watcher.Refresh(t.Context()))
		wednesday := r.brief("", "")
		if len(wednesday.Stories) != 3 {
			t.Errorf("got:\n%s", written(wednesday, export.Text))
		}
		r.wantText(wednesday, []string{"halting all six lines", "discovered a comet", "Two tugs"}, []string{"Marlow", "failing", "cancelled all"})
		r.wantEditions("comet", "31 people", "12 people", "85 passengers")
		r.wantStories(r.brief("", "sólveig FERRIES"), "ferry")
		r.wantEntries("Marlow floods", "31 people", "12 people")
		for day, want := range map[string]string{"2024-03-03": "Solveig", "2024-03-05": "31 people"} {
			if _, html, err := r.Edition(t.Context(), day); !strings.Contains(html, want) {
				t.Errorf("%s has %s, %v", day, html, err)
			}
		}
		// Sunday's report has joined its story, and Monday's address opens all of the flood.
		for story, want := range map[string]int{r.brief("", "ferry").Stories[0].ID: 2, monday.Stories[0].ID: 3} {
			if articles, err := r.Articles(t.Context(), story, wednesday.Since); len(articles) != want {
				t.Errorf("story %s has %+v, %v", story, articles, err)
			}
		}

		items, err := r.watcher.Items(t.Context())
		r.must(err)
		var got []string
		want := []string{"Skerry ferry runs aground", "Skerry ferry refloated", "Cafe opens on the pier"}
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
