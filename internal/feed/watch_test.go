package feed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

type item = feedtest.Item

type rig struct {
	*Watcher
	t        *testing.T
	database string
	site     *feedtest.Site
	clock    *feedtest.Clock
}

func newRig(t *testing.T, database string) *rig {
	r := &rig{t: t, database: database, site: feedtest.NewSite(t), clock: &feedtest.Clock{}}
	r.Watcher = r.replica(Config{Fetch: feedtest.Loopback()})
	return r
}

func onSQLite(t *testing.T) *rig { return newRig(t, filepath.Join(t.TempDir(), "feeds.db")) }

func onBoth(t *testing.T, test func(*testing.T, *rig)) {
	feedtest.OnBoth(t, func(t *testing.T, database string) { test(t, newRig(t, database)) })
}

// replica returns a watcher with its own connection to the database.
func (r *rig) replica(config Config) *Watcher {
	config.Store, config.Now = feedtest.Open(r.t, r.database), r.clock.Now
	w := New(config)
	r.t.Cleanup(w.Close)
	return w
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) add(address string, pages bool) string {
	r.t.Helper()
	id, err := r.Add(r.t.Context(), address, pages)
	r.must(err)
	r.must(r.FetchPages(r.t.Context(), id))
	return id
}

func (r *rig) feeds() []Feed {
	r.t.Helper()
	feeds, err := r.List(r.t.Context())
	r.must(err)
	return feeds
}

func (r *rig) stored() (items []store.Item) {
	r.t.Helper()
	r.must(r.store.ItemsSince(r.t.Context(), time.Unix(0, 0), 100, func(i store.Item) bool { items = append(items, i); return true }))
	return items
}

func (r *rig) texts() (texts []string) {
	for _, item := range r.stored() {
		texts = append(texts, item.Text)
	}
	slices.Sort(texts)
	return texts
}

// pollDue does one round of Run.
func (r *rig) pollDue() { r.must(r.forAll(r.t.Context(), nil, whenDue, r.poll, r.fetchPages)) }

func TestAnItemIsStoredOnce(t *testing.T) {
	const link, other = "https://coast.example/ferry", "https://coast.example/bridge"
	monday, tuesday := time.Date(2024, 3, 4, 1, 0, 0, 0, time.UTC), time.Date(2024, 3, 5, 1, 0, 0, 0, time.UTC)
	for name, test := range map[string]struct {
		first, then []item
		want        string
	}{
		"its link gains tracking": {
			[]item{{Link: link, Text: "a"}}, []item{{Link: link + "/?utm_medium=rss&fbclid=1", Text: "b"}}, "b"},
		"its id gains tracking": {
			[]item{{ID: link, Text: "a"}}, []item{{ID: link + "?utm_medium=rss", Text: "b"}}, "b"},
		"its link gains an unknown parameter": {
			[]item{{Link: link, Title: "T", Text: "a"}}, []item{{Link: link + "?z=1", Title: "T", Text: "a"}}, "a"},
		"all but its id is edited": {
			[]item{{ID: "1", Link: link, Title: "T", Text: "a"}}, []item{{ID: "1", Link: other, Title: "U", Text: "b", Date: monday}}, "b"},
		"an edit gets a new id": {
			[]item{{ID: "1", Link: link, Title: "T", Text: "a"}}, []item{{ID: "2", Link: link, Title: "T", Text: "b"}}, "b"},
		"it has only a title and text, and one is edited": {
			[]item{{Title: "T", Text: "a"}, {Title: "U", Text: "c"}}, []item{{Title: "T", Text: "b"}, {Title: "V", Text: "c"}}, "b c"},
		"it is listed twice": {
			[]item{{Link: link, Text: "a"}, {Link: link + "?utm_source=x", Text: "a"}}, nil, "a"},
		"others have only text": {
			[]item{{Text: "a"}}, []item{{Text: "b"}, {Text: "a"}}, "a b"},
		"others share its link": {
			[]item{{Link: link, Title: "T", Text: "a"}}, []item{{Link: link, Title: "U", Text: "b"}, {Link: link, Title: "V", Text: "c"}}, "a b c"},
		"others share its id": {
			[]item{{ID: "1", Link: link, Text: "a"}}, []item{{ID: "1", Link: other, Text: "b"}, {ID: "1", Link: link, Text: "a"}}, "a b"},
		"the next takes over its link": {
			[]item{{ID: "1", Link: link, Title: "T", Text: "a"}}, []item{{ID: "2", Link: link, Title: "U", Text: "b"}}, "a b"},
		"the next has its title": {
			[]item{{Title: "T", Text: "a", Date: monday}}, []item{{Title: "T", Text: "b", Date: tuesday}}, "a b"},
		"another differs by a parameter": {
			[]item{{Link: link + "?id=1", Text: "a"}}, []item{{Link: link + "?id=2", Text: "b"}}, "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			r := onSQLite(t)
			r.add(r.site.Serve("/feed", feedtest.RSS("Coast", test.first...)), false)
			for _, title := range []string{"Coast Wire", "Read again"} {
				r.site.Serve("/feed", feedtest.RSS(title, test.then...))
				r.must(r.Refresh(t.Context()))
			}
			if got := strings.Join(r.texts(), " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestASiteLeadsToItsFeed(t *testing.T) {
	r := onSQLite(t)
	address := r.site.Serve("/news/feed", feedtest.RSS("Coast Wire", item{Text: "a"}))
	r.site.Serve("/api", `{"id": 1}`)
	home := r.site.Serve("/", `<!DOCTYPE html><base href="/news/"><link rel="stylesheet" href="a.css">
		<link rel="alternate" type="application/json" href="/api"><LINK REL="Alternate" TYPE="application/rss+xml" HREF=feed>`)
	r.add(home, false)
	r.add(" feed:"+address+"#top", false)
	if feeds := r.feeds(); len(feeds) != 1 || feeds[0].URL != address || feeds[0].Items != 1 {
		t.Errorf("got %+v", feeds)
	}
}

func TestWhatIsNoFeedIsRefusedAndNothingIsStored(t *testing.T) {
	r := onSQLite(t)
	for address, want := range map[string]string{
		r.site.Serve("/", "<!DOCTYPE html><p>Hello"): "nor a page that advertises one",
		r.site.URL + "/gone":                         "404",
		"file:///etc/feed":                           "not an http or https address",
	} {
		_, err := r.Add(t.Context(), address, true)
		if _, ok := errors.AsType[*ReadError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
	r.must(errors.Join(r.Refresh(t.Context()), r.Sweep(t.Context()), r.RefreshSoon(t.Context())))
	if _, err := os.Stat(r.database); len(r.feeds()) > 0 || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the database was made: %v", err)
	}
}

func TestTheGuardHoldsUnlessTheOperatorAddedTheFeed(t *testing.T) {
	r := onSQLite(t)
	address := r.site.Serve("/feed", feedtest.RSS("Coast"))
	server := r.replica(Config{Fetch: fetch.Config{Fetch: true}})
	if _, err := server.Add(t.Context(), address, true); err == nil || len(r.site.Requests("/feed")) > 0 {
		t.Fatalf("a visitor reached loopback: %v", err)
	}
	// A feed that a visitor added has no such leave, so neither have its pages.
	page := r.site.Serve("/page", feedtest.Page("Ferry", longReport))
	r.site.Serve("/feed", feedtest.RSS("Coast", item{Link: page, Text: "Teaser."}))
	id, err := r.Add(t.Context(), address, true)
	r.must(errors.Join(err, server.FetchPages(t.Context(), id)))
	if len(r.site.Requests("/page")) > 0 {
		t.Fatal("a page was fetched past the guard")
	}
	_, err = r.replica(Config{Fetch: fetch.Config{Fetch: true}, Trusted: true}).Add(t.Context(), address, true)
	r.must(errors.Join(err, server.Refresh(t.Context())))
	if got := r.texts(); got[0] != longReport {
		t.Errorf("got %q", got)
	}
}

var longReport = strings.TrimSpace(strings.Repeat("The ferry to the islands will sail again at noon, the harbour office said. ", 8))

func TestTeasersGetTheirPages(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		page := feedtest.Page("Ferry", longReport)
		items := []item{
			{Link: r.site.Serve("/page", page), Text: "Teaser."},
			{Link: r.site.Serve("/whole", page), Text: "Whole. " + longReport},
			{Link: r.site.URL + "/gone", Text: "Gone."},
			{Link: r.site.Fail("/down", 500, ""), Text: "Down."},
		}
		r.add(r.site.Serve("/own", feedtest.RSS("Own", item{Link: r.site.Serve("/unasked", page), Text: "Own."})), false)
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast", items...)), true)
		for range triesForPage + 1 {
			r.must(r.Refresh(t.Context()))
		}
		if got, want := r.texts(), []string{"Down.", "Gone.", "Own.", longReport, "Whole. " + longReport}; !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
		for path, want := range map[string]int{"/page": 1, "/whole": 0, "/unasked": 0, "/gone": 1, "/down": triesForPage} {
			if got := len(r.site.Requests(path)); got != want {
				t.Errorf("%s was asked for %d times, want %d", path, got, want)
			}
		}

		r.site.Serve("/page", feedtest.Page("Ferry", longReport+" It is full."))
		r.site.Serve("/feed", feedtest.RSS("Coast", item{Link: items[0].Link, Text: "Edited teaser."}))
		r.must(r.Refresh(t.Context()))
		if !slices.ContainsFunc(r.stored(), func(i store.Item) bool { return i.Text == longReport+" It is full." && i.EarlierText == longReport }) {
			t.Errorf("the edited page is not among %+v", r.stored())
		}
	})
}

func TestPollsAreConditionalAndKeepTheirInterval(t *testing.T) {
	r := onSQLite(t)
	const modified = "Mon, 04 Mar 2024 05:00:00 GMT"
	r.add(r.site.Handle("/feed", func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Last-Modified", modified)
		feedtest.Body(feedtest.RSS("Coast", item{Text: "a"}))(w, req)
	}), false)
	for _, wait := range []time.Duration{29 * time.Minute, time.Minute, 0} {
		r.clock.Advance(wait)
		r.pollDue()
	}
	requests := r.site.Requests("/feed")
	if len(requests) != 2 || requests[1].Get("If-None-Match") == "" || requests[1].Get("If-Modified-Since") != modified {
		t.Errorf("got %v", requests)
	}
	if feed := r.feeds()[0]; feed.Error != "" || feed.Items != 1 || !feed.Read.Equal(r.clock.Now()) {
		t.Errorf("after 304: %+v", feed)
	}
}

func TestFailuresBackOff(t *testing.T) {
	r := onSQLite(t)
	r.add(r.site.Fail("/feed", 500, ""), false)
	var waits []string
	for range 7 {
		feed := r.feeds()[0]
		if !strings.Contains(feed.Error, "500") {
			t.Fatalf("got %+v", feed)
		}
		waits = append(waits, fmt.Sprint(feed.Next.Sub(r.clock.Now()).Hours()))
		r.clock.Advance(feed.Next.Sub(r.clock.Now()))
		r.pollDue()
	}
	if got := strings.Join(waits, " "); got != "0.5 1 2 4 8 12 12" {
		t.Errorf("waited %s hours", got)
	}
	r.site.Serve("/feed", feedtest.RSS("Coast"))
	r.must(r.Refresh(t.Context()))
	if feed := r.feeds()[0]; feed.Error != "" || feed.Next.Sub(r.clock.Now()) != 30*time.Minute {
		t.Errorf("after recovery: %+v", feed)
	}
}

func TestRetryAfterHoldsEvenARefresh(t *testing.T) {
	for name, value := range map[string]string{"seconds": "7200", "a date": "Mon, 04 Mar 2024 08:00:00 GMT"} {
		for _, limited := range []string{"/feed", "/page"} {
			t.Run(name+" on "+limited[1:], func(t *testing.T) {
				r := onSQLite(t)
				address := r.site.Serve("/feed", feedtest.RSS("Coast", item{Link: r.site.URL + "/page"}))
				r.site.Fail(limited, 429, value)
				r.add(address, true)
				for want, wait := range []time.Duration{119 * time.Minute, time.Minute} {
					r.clock.Advance(wait)
					r.must(errors.Join(r.RefreshSoon(t.Context()), r.Refresh(t.Context())))
					if got := len(r.site.Requests(limited)); got != want+1 {
						t.Errorf("got %d requests, want %d", got, want+1)
					}
				}
			})
		}
	}
}

// crowd counts the requests that overlap.
type crowd struct {
	mutex     sync.Mutex
	now, most int
}

func (c *crowd) handler(w http.ResponseWriter, req *http.Request) {
	change := func(by int) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.now += by
		c.most = max(c.most, c.now)
	}
	change(1)
	time.Sleep(30 * time.Millisecond)
	change(-1)
	feedtest.Body(feedtest.RSS("Coast", item{Text: "a"}))(w, req)
}

func TestAHostGetsFewRequestsAtOnce(t *testing.T) {
	r := onSQLite(t)
	var visitors crowd
	var outlines string
	for i := range 8 {
		outlines += `<outline xmlUrl="` + r.site.Handle(fmt.Sprint("/", i), visitors.handler) + `"/>`
	}
	_, err := r.Import(t.Context(), "feeds.opml", strings.NewReader("<opml><body>"+outlines+"</body></opml>"), true)
	r.must(errors.Join(err, r.Refresh(t.Context())))
	if visitors.most > atOnceForHost || len(r.stored()) != 8 {
		t.Errorf("%d at once gave %d items", visitors.most, len(r.stored()))
	}
}

func TestReplicasNeverPollAFeedTogether(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		var visitors crowd
		r.add(r.site.Handle("/feed", visitors.handler), false)
		for _, round := range []struct {
			mode     pollMode
			requests int
		}{{whenDue, 2}, {atOnce, 5}} {
			r.clock.Advance(time.Hour)
			var replicas sync.WaitGroup
			for range 3 {
				replica := r.replica(Config{Fetch: feedtest.Loopback()})
				replicas.Go(func() {
					if err := replica.forAll(t.Context(), nil, round.mode, replica.poll); err != nil {
						t.Error(err)
					}
				})
			}
			replicas.Wait()
			if got := len(r.site.Requests("/feed")); got != round.requests || visitors.most != 1 {
				t.Errorf("got %d requests, %d at once; want %d", got, visitors.most, round.requests)
			}
		}
	})
}

func TestAPollThatLostItsLeaseStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast")), false)
		other := r.replica(Config{Fetch: feedtest.Loopback()})
		r.site.Handle("/feed", func(w http.ResponseWriter, req *http.Request) {
			r.clock.Advance(leaseTime + time.Hour)
			r.site.Serve("/feed", feedtest.RSS("Coast", item{Text: "newer"}))
			if err := other.Refresh(t.Context()); err != nil {
				t.Error(err)
			}
			feedtest.Body(feedtest.RSS("Coast", item{Text: "stale"}))(w, req)
		})
		r.must(r.Refresh(t.Context()))
		if got := r.texts(); !slices.Equal(got, []string{"newer"}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestRunPollsPastAFeedThatHangs(t *testing.T) {
	r := onSQLite(t)
	slow, answered := feedtest.NewSite(t), atomic.Bool{}
	hanging := slow.Handle("/feed", func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done(); answered.Store(true) })
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { r.Run(ctx) })
	for _, address := range []string{hanging, r.site.Serve("/feed", feedtest.RSS("Coast", item{Text: "a"}))} {
		_, err := r.Import(ctx, "feeds.opml", strings.NewReader(`<opml><body><outline xmlUrl="`+address+`"/></body></opml>`), true)
		r.must(err)
	}
	for len(r.stored()) == 0 {
		if time.Sleep(10 * time.Millisecond); answered.Load() {
			t.Fatal("the good feed waited for the other")
		}
	}
}

func TestOldItemsGoAndDoNotComeBack(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		ancient := item{Text: "listed", Date: time.Date(2003, 1, 1, 0, 0, 0, 0, time.UTC)}
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast", ancient, item{Text: "dropped"})), false)
		for day, want := range []string{"dropped listed new", "new", "new"} {
			r.clock.Advance(time.Duration([]int{29, 2, 1}[day]) * 24 * time.Hour)
			r.site.Serve("/feed", feedtest.RSS(fmt.Sprint("Coast ", day), item{Text: "new"}, ancient))
			r.must(errors.Join(r.Refresh(t.Context()), r.Sweep(t.Context())))
			if got := strings.Join(r.texts(), " "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

func TestCapsHold(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast", item{Text: "d"}, item{Text: "c"}, item{Text: "b"}, item{Text: "a"})), false)
		size := int64(r.stored()[0].Size())
		for _, test := range []struct {
			items int
			bytes int64
			want  string
		}{{4, 4 * size, "a b c d"}, {3, 4 * size, "b c d"}, {3, 2 * size, "c d"}} {
			r.must(r.store.SweepItems(t.Context(), time.Unix(0, 0), test.items, test.bytes))
			if got := strings.Join(r.texts(), " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		}
		if _, ok, err := r.store.AddFeed(t.Context(), store.Feed{Location: r.site.URL}, 1); ok || err != nil {
			t.Errorf("a feed past the cap: %v, %v", ok, err)
		}
		r.must(r.Remove(t.Context(), r.site.URL+"/feed"))
		if err := r.Remove(t.Context(), r.site.URL+"/feed"); !errors.Is(err, ErrNotWatched) || len(r.stored()) > 0 {
			t.Errorf("after removal: %v, %q", err, r.texts())
		}
	})
}

func TestAPasswordIsSentAndNeverShown(t *testing.T) {
	r := onSQLite(t)
	var shown bytes.Buffer
	r.Watcher = r.replica(Config{Fetch: feedtest.Loopback(), Log: slog.New(slog.NewTextHandler(&shown, nil))})
	r.site.Serve("/", `<!DOCTYPE html><link rel="alternate" type="application/rss+xml" href="/feed?api_key=hunter2">`)
	r.site.Handle("/feed", func(w http.ResponseWriter, req *http.Request) {
		if _, password, _ := req.BasicAuth(); password != "hunter2@" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		feedtest.Body(feedtest.RSS("News of http://ann:hunter2@coast.example/", item{Link: "ferry", Text: "a"}))(w, req)
	})
	home := strings.Replace(r.site.URL, "://", "://ann:hunter2%40@", 1)
	r.add(home, false)
	r.site.Fail("/feed", 500, "")
	r.must(errors.Join(r.Refresh(t.Context()), WriteOPML(&shown, r.feeds())))
	for _, bad := range []string{home + "/gone", strings.Replace(home, "%40", "%/#", 1), strings.Replace(home, "http", "ftp", 1)} {
		_, err := r.Add(t.Context(), bad, false)
		fmt.Fprintln(&shown, err)
	}
	items, err := r.Items(t.Context())
	fmt.Fprintln(&shown, r.feeds(), items, err)
	if len(items) != 1 || !strings.Contains(shown.String(), "a feed failed") || strings.Contains(shown.String(), "hunter2") {
		t.Errorf("got %s", &shown)
	}
	r.must(r.Remove(t.Context(), r.feeds()[0].URL))
}

const sampleOPML = `<?xml version="1.0"?><opml version="1.0"><head><title>Mine</title></head><body>
	<outline text="News"><outline text="Fish & Ships" xmlurl="https://coast.example/feed?a=1&b=2"/>
	<outline title="Again" xmlUrl="https://coast.example/feed?a=1&amp;b=2"></outline></outline>
	<outline text="Mail" xmlUrl="ftp://coast.example/"/><outline text="A note"/>
	<outline text="Élan" xmlUrl="https://elan.example/"/></body></opml>`

func TestOPMLComesAndGoes(t *testing.T) {
	first, second := onSQLite(t), onSQLite(t)
	ids, err := first.Import(t.Context(), "mine.opml", strings.NewReader(sampleOPML), true)
	if len(ids) != 2 || err == nil || !strings.HasPrefix(err.Error(), "ftp://coast.example/ could not be read") {
		t.Fatalf("got %v, %v", ids, err)
	}
	var file bytes.Buffer
	_, err = first.Export(t.Context(), &file)
	first.must(err)
	_, err = second.Import(t.Context(), "again.opml", &file, true)
	second.must(err)
	var got []string
	for _, feed := range second.feeds() {
		got = append(got, feed.Title, feed.URL)
	}
	if want := []string{"Fish & Ships", "https://coast.example/feed?a=xxxxx&b=xxxxx", "Élan", "https://elan.example/"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
