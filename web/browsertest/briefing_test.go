package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/static"
	"github.com/verbatim-summarizer/verbatim/web"
)

// openBriefing moves a tab to the empty briefing of a server that watches feeds.
func (b *tab) openBriefing(keys ...string) {
	db := feedtest.Open(b.t, filepath.Join(b.t.TempDir(), "feeds.db"))
	service, watcher := api.New(api.ServerLimits(), fetch.Config{}), feed.New(feed.Config{Store: db, Fetch: feedtest.Loopback()})
	server := httptest.NewServer(web.New(web.Config{
		Service: service, Store: db, Feeds: watcher, Briefer: briefing.New(db, time.Now), Loopback: true, APIKeys: keys,
	}))
	b.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		watcher.Close()
		service.Close()
	})
	b.url = server.URL
	b.visit("/briefing")
}

func TestANewcomerGetsABriefing(t *testing.T) {
	site := feedtest.NewSite(t)
	var items []feedtest.Item
	for _, example := range static.Examples() {
		items = append(items, feedtest.Item{Link: site.URL + "/" + example.Source[:4], Text: example.Text})
	}
	items = append(items, feedtest.Item{Title: "Pupil discovers comet", Text: "A pupil has discovered a comet with a telescope that she built herself."})
	site.Serve("/", `<!DOCTYPE html><link rel="alternate" type="application/rss+xml" href="/feed">`)
	site.Handle("/feed", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(200 * time.Millisecond)
		feedtest.Body(feedtest.RSS("Coast Wire", items...))(w, r)
	})
	failing := site.Fail("/"+strings.Repeat("long", 30), http.StatusBadGateway, "3600") + "?token=abc"

	b := openDesk(t)
	b.failuresExpected = true
	for _, width := range []int64{1440, 360} {
		check := func() {
			t.Helper()
			b.wantAccessible()
			if wide := eval[int64](b, "document.documentElement.scrollWidth"); wide > width {
				t.Errorf("%s is %d wide, in %d", eval[string](b, "location.pathname"), wide, width)
			}
		}
		b.do(chromedp.EmulateViewport(width, 800))
		key := fmt.Sprint("secret", width) // the cookie of the last server is sent to this one too
		b.openBriefing(key)
		check()
		b.paste("#key", "wrong")
		b.press("#unlock button")
		b.says("#alert", "not one of")
		b.paste("#key", key)
		b.press("#unlock button")
		b.shows(1, "#add-feed")
		check()
		b.paste("#feed-url", site.URL)
		at := b.aim("#add-feed button")
		b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
		b.shows(2, ".brief")
		b.click(".brief .evidence summary")
		b.says(".brief .context mark", "")
		check()

		b.press(".brief-facts a")
		b.shows(3, "#sources .source")
		eval[bool](b, "history.back(), true")
		b.shows(2, ".brief")

		b.paste("#mute", "Comet")
		b.press("#muting button")
		b.shows(1, ".brief")
		b.click("#silenced summary")
		b.says("#silenced", "Pupil discovers comet")
		check()
		b.press(".muted button")
		b.shows(2, ".brief")

		b.press(`.edition-head a[href="/feeds"]`)
		b.paste("#feed-url", site.URL+"/typo")
		b.press("#add-feed button")
		b.says("#alert", "404")
		b.paste("#feed-url", failing)
		b.press("#add-feed button")
		b.shows(2, ".watched > li")
		b.says(".failing", "502")
		b.says(".failing + .failing", "Paused")
		b.click(".watched summary")
		check()
		b.press(".watched button")
		b.shows(1, ".watched > li")
	}
}

func TestASecondVisitShowsWhatIsNew(t *testing.T) {
	site, examples := feedtest.NewSite(t), static.Examples()
	report := func(i int) feedtest.Item {
		return feedtest.Item{Link: fmt.Sprint(site.URL, "/", i), Text: examples[i].Text}
	}
	comet := feedtest.Item{Title: "Pupil discovers comet", Text: "A pupil has discovered a comet with a telescope that she built herself."}
	b := openDesk(t)
	b.do(chromedp.EmulateViewport(360, 800))
	b.openBriefing()
	watch := func(path string, items ...feedtest.Item) {
		b.visit("/feeds")
		b.paste("#feed-url", site.Serve(path, feedtest.RSS("Wire", items...)))
		b.click("[name=no_pages]")
		b.press("#add-feed button")
		b.says(".watched", path)
		b.visit("/briefing")
	}
	watch("/first", report(0), report(1))
	b.shows(2, ".reports li")
	b.shows(0, ".unread")
	b.press(".brief-facts a")
	b.shows(2, "#sources .source")
	b.click(".pin")
	b.shows(1, ".pin[aria-pressed=true]")

	watch("/second", comet)
	b.says(".brief:first-child", "comet")
	b.says("#last-read", "1 story is new")
	b.press(".brief-facts a")
	b.shows(1, "#sources .source")
	eval[bool](b, "history.back(), true")
	b.shows(1, ".brief:first-child .unread")
	b.reload()
	b.says("#last-read", "Nothing is new")
	b.says(".brief:last-child", "comet")

	watch("/third", report(2))
	b.says(".unread", "New report")
	b.click(".moving summary")
	b.wantAccessible()
	if wide := eval[int64](b, "document.documentElement.scrollWidth"); wide > 360 {
		t.Errorf("the page is %d wide", wide)
	}
	b.press(".brief-facts a")
	b.shows(3, "#sources .source")
	b.shows(1, ".pin[aria-pressed=true]")
	b.reload()
	b.shows(3, "#sources .source")

	b.visit("/briefing?top=1")
	b.says("#more", "1 more story")
	b.press("#longer")
	b.click(".brief:last-child .moving summary")
	b.press(".brief:last-child .moving button")
	b.shows(1, ".brief")
	b.shows(4, ".reports li")
}
