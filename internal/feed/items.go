package feed

import (
	"context"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const day = 24 * time.Hour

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
