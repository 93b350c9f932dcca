package feed

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	day          = 24 * time.Hour
	pagesForPoll = 50
	triesForPage = 3
)

// compare finds which of a feed's entries are new or edited.
func (w *Watcher) compare(ctx context.Context, lease *store.Lease, entries []entry, back time.Duration) (*store.Listing, error) {
	heads, err := lease.Heads(ctx)
	if err != nil {
		return nil, err
	}
	stored := make([]marks, len(heads))
	for i, head := range heads {
		stored[i] = parseMarks(head.Marks)
	}
	var distinct []entry
	var given []marks
	seen := map[[3]string]bool{}
	// Feeds list the newest first, and of two items the later stored is the newer.
	for _, e := range slices.Backward(entries) {
		if m := marksOf(e); !seen[m.exact()] {
			seen[m.exact()], distinct, given = true, append(distinct, e), append(given, m)
		}
	}

	listing, now := &store.Listing{Most: maxItemsOfFeed}, w.config.Now()
	for i, at := range recognize(given, stored) {
		e, item := distinct[i], store.Item{Stored: now, Arrived: arrival(distinct[i], lease.Feed, now, back)}
		if at >= 0 {
			listing.Listed = append(listing.Listed, heads[at].ID)
			if given[i].exact() == stored[at].exact() {
				continue
			}
			kept, err := w.store.Items(ctx, []int64{heads[at].ID})
			if err != nil {
				return nil, err
			}
			if len(kept) == 0 {
				continue // it has expired
			}
			item = kept[0]
		}
		if e.teaser && e.URL != "" && lease.Feed.Pages {
			item.PageTries = triesForPage
		}
		// The text of a page stays until the edited page has come.
		if hasPage := at >= 0 && digest(item.Text) != stored[at].text; !hasPage || item.PageTries == 0 {
			setText(&item, e.Document, now.Add(-back), at >= 0)
		}
		item.Marks, item.Title, item.URL = given[i].String(), e.Title, e.URL
		if item.Published == "" && !e.published.IsZero() {
			// The publisher's zone is kept, because "Monday" in the text is its Monday.
			item.Published = e.published.Format(time.RFC3339)
		}
		listing.Changed = append(listing.Changed, item)
	}
	return listing, nil
}

// arrival is when an entry counts as news: now, so that one which reaches the
// feed late still reaches a briefing. What a feed holds when it is first read, or
// dates long before the last poll, is history and takes its own date.
func arrival(e entry, feed store.Feed, now time.Time, back time.Duration) time.Time {
	switch {
	case e.published.IsZero() || e.published.After(now):
		return now.Add(-back)
	case feed.Read.IsZero() || e.published.Before(feed.Read.Add(-day)):
		return e.published
	}
	return latest(now.Add(-back), e.published)
}

// setText gives an item its text. An edit keeps the text that last stood for
// some hours, against which a briefing tells what the edit adds.
func setText(item *store.Item, doc ingest.Document, now time.Time, edit bool) {
	if edit && doc.Text != item.Text {
		if now.Sub(item.Edited) > day/2 {
			item.EarlierText = item.Text
		}
		item.Edited = now
	}
	doc.DropLostLines() // the text may have been clipped
	item.Text, item.Headings, item.Captions = doc.Text, doc.Headings, doc.Captions
}

// fetchPages replaces teasers with the text of their pages. A page that fails
// leaves its teaser, and a site that asks for a pause gets one.
func (w *Watcher) fetchPages(ctx context.Context, client *fetch.Client, lease *store.Lease, back time.Duration) error {
	items, err := lease.WantingPages(ctx, pagesForPoll)
	if err != nil {
		return err
	}
	var paused atomic.Pointer[time.Time]
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(atOnceForHost)
	for _, item := range items {
		group.Go(func() error {
			if paused.Load() != nil {
				return nil
			}
			page, failure := w.page(groupCtx, client, item.URL)
			if groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			status, refused := errors.AsType[*fetch.StatusError](failure)
			if until := heldUntil(failure, w.config.Now()); !until.IsZero() || refused && status.Code == http.StatusTooManyRequests {
				paused.Store(&until)
			}
			if item.PageTries--; failure == nil || refused && !isPassing(failure) {
				item.PageTries = 0
			}
			usePage(&item, page, w.config.Now().Add(-back))
			return lease.Update(groupCtx, item)
		})
	}
	if err := group.Wait(); err != nil || paused.Load() == nil {
		return err
	}
	lease.Feed.Held = *paused.Load()
	lease.Feed.Due = latest(lease.Feed.Due, lease.Feed.Held)
	return lease.Record(ctx, nil)
}

// page returns an empty document, and no error, for a page that holds no article.
func (w *Watcher) page(ctx context.Context, client *fetch.Client, link string) (doc ingest.Document, err error) {
	err = w.requests.run(ctx, link, func() error {
		response, err := client.Get(ctx, fetch.Request{URL: link, MaxBytes: MaxBytes})
		if err == nil {
			doc, _ = w.reader.Download(ctx, response.URL, response.Header.Get("Content-Type"), response.Body)
		}
		return err
	})
	return doc, err
}

// usePage takes a page's text, unless the teaser says more, as it does when the
// page is a demand to log in.
func usePage(item *store.Item, page ingest.Document, now time.Time) {
	hadPage := digest(item.Text) != parseMarks(item.Marks).text
	page.Text = clip(page.Text, maxTextBytes)
	if len(page.Text) > len(item.Text) || hadPage && len(page.Text) > len(item.Text)/2 {
		setText(item, page, now, hadPage)
		item.Title = cmp.Or(item.Title, clip(page.Title, maxTitleBytes))
		item.Published = cmp.Or(item.Published, page.Published)
	}
}
