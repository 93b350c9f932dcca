//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

const feedsRoute = "/api/v1/feeds"

func feedRequest(address string) string { return `{"url": "` + address + `"}` }

// since reports the time from start.
func (t trial) since(start time.Time, unit string) {
	t.b.ReportMetric(float64(time.Since(start).Milliseconds()), unit)
}

// watchNews adds 20 feeds that each report the same events, in so many bytes each.
func (t trial) watchNews(events, bytes int) {
	const feeds = 20
	site, own := feedtest.NewSite(t.b), strings.SplitAfter(prose(feeds*events*bytes), ". ")
	for feed := range feeds {
		items := make([]feedtest.Item, events)
		for event := range items {
			name := "Ko" + string([]byte{"bdfglmprst"[event%10], 'a', "bdfglmprst"[event/10%10]})
			text := fmt.Sprintf("The mayor of %[1]sia, Ann %[1]sson, has shut the %[1]sford bridge over the river %[1]sel. ", name)
			for ; len(text) < bytes-200; own = own[1:] {
				text += strings.Replace(own[0], "ferry", name+"ia", 1)
			}
			items[event] = feedtest.Item{Link: fmt.Sprintf("https://s%d.example/%d", feed, event), Title: name + "ia shuts " + name + "ford bridge", Text: text}
		}
		t.want(201, http.MethodPost, feedsRoute, feedRequest(site.Serve(fmt.Sprint("/", feed), feedtest.RSS(fmt.Sprint("Source ", feed), items...))))
	}
}

func feedOfUnclosedTags(t trial) {
	items := make([]feedtest.Item, 1000)
	for i := range items {
		var text strings.Builder
		for size := 0; text.Len() < 5900; size++ { // 9.6 KB once escaped
			fmt.Fprintf(&text, "<p><font size=%d>a", size)
		}
		items[i] = feedtest.Item{ID: fmt.Sprint(i), Text: text.String()}
	}
	request, start := feedRequest(t.link(feedtest.RSS("Fonts", items...))), time.Now()
	status, reply, err := t.try(http.MethodPost, feedsRoute, request)
	if t.since(start, "answer-ms"); err != nil || status != 201 && status != 422 || strings.Contains(reply, "10 MiB") {
		t.b.Errorf("got %d %s, error %v", status, reply, err)
	}
}

func readersOfALargeBriefing(t trial) {
	const query = "?top=100"
	t.watchNews(100, 8000)
	var made struct{ Articles []struct{ Text string } }
	eventually(t.b, "the briefing is made", func() bool {
		status, reply, err := t.try(http.MethodGet, "/api/v1/briefing"+query, "")
		return err == nil && status == 200 && json.Unmarshal([]byte(reply), &made) == nil
	})
	if len(made.Articles) < 1500 {
		t.b.Fatalf("it has only %d articles", len(made.Articles))
	}
	t.flood(64, http.MethodGet, "/api/v1/briefing"+query, "")
	t.flood(64, http.MethodGet, "/briefing"+query, "")
}

func manyQueriesFromOneClient(t trial) {
	t.watchNews(100, 3000)
	ask := func(client string, query int) int {
		return t.sendAs(client, http.MethodGet, fmt.Sprint("/briefing?query=bridge+", query), "")
	}
	start := time.Now()
	ask("192.0.2.2", 100)
	t.since(start, "alone-ms")
	var all sync.WaitGroup
	defer all.Wait()
	for i := range 64 {
		all.Go(func() { ask("192.0.2.1", i) })
	}
	time.Sleep(time.Second)
	start = time.Now()
	if status := ask("192.0.2.2", 101); status != 200 {
		t.b.Errorf("the other client got %d", status)
	}
	t.since(start, "other-ms")
}

// watchTeasers adds feeds of 50 teasers, each on a site of its own.
func (t trial) watchTeasers(server *process, feeds int, page http.HandlerFunc) {
	var all sync.WaitGroup
	defer all.Wait()
	for range feeds {
		site, items := feedtest.NewSite(t.b), make([]feedtest.Item, 50)
		for i := range items {
			items[i].Link = site.Handle(fmt.Sprint("/", i), page)
		}
		request := feedRequest(site.Serve("/feed", feedtest.RSS("Teasers", items...)))
		all.Go(func() {
			if status, reply, err := server.try(http.MethodPost, feedsRoute, request); status != 201 {
				t.b.Errorf("got %d %s, error %v", status, reply, err)
			}
		})
	}
}

func feedsWhosePagesHang(t trial) {
	done, healthy := make(chan struct{}), feedtest.NewSite(t.b)
	defer close(done)
	t.want(201, http.MethodPost, feedsRoute, feedRequest(healthy.Serve("/feed", feedtest.RSS("Healthy"))))
	t.watchTeasers(t.process, 8, func(http.ResponseWriter, *http.Request) { <-done })
	time.Sleep(time.Second) // the poller has taken up the pages
	start := time.Now()
	t.want(202, http.MethodPost, feedsRoute+"/refresh", "")
	eventually(t.b, "the healthy feed is polled", func() bool { return len(healthy.Requests("/feed")) > 1 })
	t.since(start, "poll-ms")
}

func replicaKilledAmidPages(t trial) {
	replica := launchServer(t.b, "serve", "--fetch-allow", "127.0.0.1", "--database", filepath.Join(t.home, "data", "verbatim", "saved.db"))
	var killed atomic.Bool
	var fetched sync.Map
	var count atomic.Int32
	t.watchTeasers(replica, 4, func(w http.ResponseWriter, r *http.Request) {
		if !killed.Load() {
			time.Sleep(500 * time.Millisecond)
		}
		feedtest.Body(feedtest.Page(bridgeItem.Title, bridgeItem.Text))(w, r)
		if _, again := fetched.LoadOrStore(r.Host+r.URL.Path, true); !again {
			count.Add(1)
		}
	})
	time.Sleep(time.Second)
	replica.kill()
	killed.Store(true)
	t.b.ReportMetric(float64(200-count.Load()), "left")
	start := time.Now()
	eventually(t.b, "every page is fetched", func() bool { return count.Load() == 200 })
	t.since(start, "takeover-ms")
}
