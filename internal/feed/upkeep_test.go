package feed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// run polls in the background until the test ends.
func (r *rig) run(w *Watcher) {
	ctx, stop := context.WithCancel(r.t.Context())
	var running sync.WaitGroup
	running.Go(func() { w.Run(ctx) })
	r.t.Cleanup(func() { stop(); running.Wait() })
}

// await keeps Run looking for work until something holds.
func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if r.wakeUp(); time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func withPassword(address string) string {
	return strings.Replace(address, "://", "://ann:hunter2@", 1)
}

// guarded serves a feed to those who give the password and the token.
func guarded(items ...item) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		if _, password, _ := req.BasicAuth(); password != "hunter2" || req.FormValue("sig") != "a b" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		feedtest.Body(feedtest.RSS("Coast", items...))(w, req)
	}
}

func TestTheDatabaseRemembersHowLongToKeepItems(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.must(r.replica(Config{Keep: 365 * day}).Sweep(t.Context()))
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast", item{Text: "a"})), false)
		r.clock.Advance(364 * day)
		if r.must(r.Sweep(t.Context())); len(r.stored()) != 1 {
			t.Fatal("a sweep with no setting removed the item")
		}
		if r.must(r.replica(Config{Keep: 30 * day}).Sweep(t.Context())); len(r.stored()) != 0 {
			t.Error("a new setting was passed over")
		}
	})
}

func TestOnlyTheHostThatAsksForAPauseWaits(t *testing.T) {
	for _, way := range []string{"linked", "redirected to"} {
		t.Run(way, func(t *testing.T) {
			onBoth(t, func(t *testing.T, r *rig) {
				other := feedtest.NewSite(t)
				busy := item{Link: other.Fail("/busy", 503, "604800"), Text: "Busy."}
				if way != "linked" {
					busy.Link = r.site.Handle("/out", http.RedirectHandler(busy.Link, http.StatusFound).ServeHTTP)
				}
				r.add(r.site.Serve("/feed", feedtest.RSS("Coast", busy)), true)
				want := []Pause{{Site(other.URL), r.clock.Now().Add(7 * day)}}
				r.site.Serve("/feed", feedtest.RSS("Coast", item{Link: r.site.Serve("/page", feedtest.Page("Ferry", longReport))}, busy))
				r.clock.Advance(time.Hour)
				r.pollDue()
				if got := r.feeds()[0]; !slices.Equal(got.Pauses, want) || !slices.Contains(r.texts(), longReport) || len(other.Requests("/busy")) != 1 {
					t.Fatalf("got %+v and %q after %d requests", got, r.texts(), len(other.Requests("/busy")))
				}
				r.clock.Advance(7 * day)
				other.Serve("/busy", feedtest.Page("Busy", "Late. "+longReport))
				if r.pollDue(); len(r.feeds()[0].Pauses) > 0 || slices.Contains(r.texts(), "Busy.") {
					t.Errorf("after the pause: %+v and %q", r.feeds(), r.texts())
				}
			})
		})
	}
}

func TestAFeedThatMovesKeepsItsAddressAndPassword(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		old := r.site.Handle("/old", guarded(item{Text: "a"})) + "?sig=a+b"
		r.add(withPassword(old), false)
		moved := r.site.Handle("/new", guarded(item{Text: "a"})) + "?sig=a+b"
		for _, step := range []struct {
			status   int
			to, want string
		}{{302, moved, old}, {301, r.site.URL + "/nowhere", old}, {301, moved, moved}, {500, "", moved}} {
			r.site.Handle("/old", http.RedirectHandler(step.to, step.status).ServeHTTP)
			r.must(r.Refresh(t.Context()))
			if got := r.feeds()[0]; got.URL != Shown(step.want) || (got.Error != "") != strings.HasSuffix(step.to, "nowhere") {
				t.Fatalf("after %d to %q: %+v", step.status, step.to, got)
			}
		}
		// Its old address still names it.
		r.site.Handle("/old", http.RedirectHandler(moved, http.StatusMovedPermanently).ServeHTTP)
		r.add(withPassword(old), false)
		_, err := r.Import(t.Context(), "old.opml", strings.NewReader(`<opml><body><outline xmlUrl="`+old+`"/></body></opml>`), false)
		if r.must(err); len(r.feeds()) != 1 {
			t.Fatalf("got %+v", r.feeds())
		}
		r.must(r.Remove(t.Context(), old))
	})
}

func TestAFeedThatMovesToAnotherSiteLeavesItsPassword(t *testing.T) {
	r, other := onSQLite(t), feedtest.NewSite(t)
	moved := other.Serve("/feed", feedtest.RSS("Coast"))
	r.add(withPassword(r.site.Handle("/feed", http.RedirectHandler(moved, http.StatusPermanentRedirect).ServeHTTP)), false)
	r.must(r.Refresh(t.Context()))
	if got := other.Requests("/feed"); len(r.site.Requests("/feed")) != 1 || len(got) != 2 || got[0].Get("Authorization")+got[1].Get("Authorization") != "" {
		t.Errorf("got %v", got)
	}
}

func TestAFeedThatIsGoneIsNotPolled(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		address := r.site.Serve("/feed", feedtest.RSS("Coast", item{Text: "a"}))
		r.add(address, false)
		r.site.Fail("/feed", http.StatusGone, "")
		for range 2 {
			r.clock.Advance(day)
			r.must(errors.Join(r.RefreshSoon(t.Context()), r.Refresh(t.Context())))
			r.pollDue()
		}
		if got := r.feeds()[0]; len(r.site.Requests("/feed")) != 2 || !strings.Contains(got.Error, "polling has stopped") || !got.Next.IsZero() || got.Items != 1 {
			t.Fatalf("got %+v after %d requests", got, len(r.site.Requests("/feed")))
		}
		r.add(r.site.Serve("/feed", feedtest.RSS("Coast")), false)
		if r.must(r.Refresh(t.Context())); r.feeds()[0].Error != "" || len(r.site.Requests("/feed")) != 4 {
			t.Errorf("once added again: %+v", r.feeds())
		}
	})
}

func TestAnExportAddsNoFailingTwin(t *testing.T) {
	first, second := onSQLite(t), onSQLite(t)
	first.add(withPassword(first.site.Handle("/feed", guarded(item{Text: "a"})))+"?sig=a+b", false)
	var whole, shown bytes.Buffer
	secrets, err := first.Export(t.Context(), &whole)
	first.must(errors.Join(err, WriteOPML(&shown, first.feeds())))
	if _, err := second.Import(t.Context(), "shown.opml", strings.NewReader(shown.String()), true); !errors.Is(err, errShown) || !secrets {
		t.Errorf("got %v, with secrets %v", err, secrets)
	}
	for _, r := range []*rig{first, second} {
		for _, file := range []string{whole.String(), shown.String()} {
			_, err := r.Import(t.Context(), "feeds.opml", strings.NewReader(file), true)
			r.must(errors.Join(err, r.Refresh(t.Context())))
			if got := r.feeds(); len(got) != 1 || got[0].Error != "" || got[0].Items != 1 || got[0].Pages {
				t.Errorf("got %+v from %s", got, file)
			}
		}
	}
}

func TestFeedsThatAreShownAlikeAreRemovedByID(t *testing.T) {
	r := onSQLite(t)
	address := r.site.Serve("/feed", feedtest.RSS("Coast"))
	id := r.add(address+"?channel=1", false)
	if err := r.Remove(t.Context(), address+"?channel=2"); !errors.Is(err, ErrNotWatched) {
		t.Fatalf("another feed's address gave %v", err)
	}
	r.add(address+"?channel=2", false)
	if err := r.Remove(t.Context(), r.feeds()[0].URL); err == nil || !strings.Contains(err.Error(), id) {
		t.Fatalf("got %v", err)
	}
	r.must(errors.Join(r.Remove(t.Context(), id), r.Remove(t.Context(), address+"?channel=xxxxx")))
}

func TestALongAddressIsRefusedByName(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		address := r.site.Serve("/feed", feedtest.RSS("Coast")) + "?"
		for len(address) < 5000 {
			address += store.NewKey()
		}
		r.add(address[:maxLocationBytes], false)
		for _, size := range []int{3000, 5000} {
			_, added := r.Add(t.Context(), address[:size], false)
			_, imported := r.Import(t.Context(), "a.opml", strings.NewReader(`<opml><body><outline xmlUrl="`+address[:size]+`"/></body></opml>`), false)
			if !errors.Is(added, errLong) || !errors.Is(imported, errLong) {
				t.Errorf("%d bytes: got %v and %v", size, added, imported)
			}
		}
	})
}

func TestPagesThatHangHoldUpNoPoll(t *testing.T) {
	r := onSQLite(t)
	var hanging, ended atomic.Int32
	var sites []*feedtest.Site
	for range atOnceInAll {
		site := feedtest.NewSite(t)
		page := site.Handle("/page", func(_ http.ResponseWriter, req *http.Request) {
			hanging.Add(1)
			<-req.Context().Done()
			ended.Add(1)
		})
		_, err := r.Add(t.Context(), site.Serve("/feed", feedtest.RSS("Slow", item{Link: page + "?1"}, item{Link: page + "?2"})), true)
		r.must(err)
		sites = append(sites, site)
	}
	r.add(r.site.Serve("/feed", feedtest.RSS("Healthy")), true)
	r.run(r.Watcher)
	r.await("the pages hang", func() bool { return hanging.Load() >= atOnceInAll })
	r.must(r.RefreshSoon(t.Context()))
	r.await("each feed is polled", func() bool {
		return !slices.ContainsFunc(append(sites, r.site), func(s *feedtest.Site) bool { return len(s.Requests("/feed")) < 2 })
	})
	if ended.Load() > 0 {
		t.Error("the polls waited for pages")
	}
}

func TestThePagesOfADeadReplicaAreTakenOver(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		var items []item
		for i := range 5 {
			items = append(items, item{Link: r.site.Serve(fmt.Sprint("/", i), feedtest.Page("Ferry", longReport)), Text: "Teaser."})
		}
		id, err := r.Add(t.Context(), r.site.Serve("/feed", feedtest.RSS("Coast", items...)), true)
		r.must(err)
		// All that a killed process leaves is its lease.
		_, err = r.store.LeaseFeed(t.Context(), id, store.FetchingPages, r.clock.Now(), r.clock.Now().Add(leaseTime))
		r.must(err)
		if r.pollDue(); len(r.site.Requests("/0")) > 0 {
			t.Fatal("the lease did not hold")
		}
		r.clock.Advance(leaseTime)
		r.run(r.Watcher)
		r.await("every page has come", func() bool { return !slices.Contains(r.texts(), "Teaser.") })
		if got := len(r.site.Requests("/feed")); got != 1 {
			t.Errorf("the feed was polled %d times", got)
		}
	})
}

func TestALongFeedWithNoDatesGetsNewItemsAtEitherEnd(t *testing.T) {
	r, items := onSQLite(t), make([]item, maxEntries+2)
	for i := range items {
		items[i].Title = fmt.Sprint(i)
	}
	r.add(r.site.Serve("/feed", feedtest.RSS("Coast", items...)), false)
	stored, err := r.Items(t.Context())
	if r.must(err); len(stored) != maxEntries || stored[0].Title != "0" || stored[maxEntries-1].Title != fmt.Sprint(maxEntries+1) {
		t.Errorf("got %d items, from %+v", len(stored), stored[0])
	}
}
