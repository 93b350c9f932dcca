package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// Feed is a subscription as its owner is shown it.
type Feed struct {
	ID string `json:"id"`
	// URL is as Shown gives it.
	URL   string `json:"url"`
	Title string `json:"title"`
	Site  string `json:"site,omitempty"`
	// Pages is set if the pages of teasers are fetched.
	Pages bool `json:"pages"`
	Items int  `json:"items"`
	// Read is the last successful poll, and Next the one to come, if any will.
	Read time.Time `json:"read_at,omitzero"`
	Next time.Time `json:"next_at,omitzero"`
	// Error is why the last poll failed.
	Error  string  `json:"error,omitempty"`
	Pauses []Pause `json:"pauses,omitempty"`
}

// Pause is a host's wish not to be called for a while. It holds the feed if the
// host is the feed's own, and else only the pages that are there.
type Pause struct {
	Host  string    `json:"host"`
	Until time.Time `json:"until"`
}

// Public returns the feed with only the host of its address, since a path may
// hold a secret too.
func (f Feed) Public() Feed {
	f.URL, f.Site = home(f.URL), ""
	return f
}

// Name is what to call a feed: its title, or else its site. Some readers export
// a feed with its whole address for a title.
func Name(feed store.Feed) string {
	title := strings.Map(func(r rune) rune {
		if TurnsText(r) {
			return -1
		}
		return r
	}, addressInText().ReplaceAllStringFunc(feed.Title, Site))
	return cmp.Or(VeilOf(feed).Text(title), Site(feed.Location))
}

// TurnsText reports whether a character changes the direction of the text after
// it, and so can make that read as something else. The three marks only stand for
// a letter.
func TurnsText(r rune) bool { return r > '\u200F' && unicode.Is(unicode.Bidi_Control, r) }

// List returns the feeds by title.
func (w *Watcher) List(ctx context.Context) ([]Feed, error) {
	stored, err := w.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	pauses, err := w.store.Pauses(ctx, w.config.Now())
	if err != nil {
		return nil, err
	}
	counts, err := w.store.ItemCounts(ctx)
	feeds := make([]Feed, len(stored))
	for i, f := range stored {
		veil, own := VeilOf(f), Site(f.Location)
		feed := Feed{
			ID: f.ID, URL: Shown(f.Location), Title: Name(f), Site: veil.link(f.Site), Pages: f.Pages, Items: counts[f.ID],
			Read: f.Read, Next: f.Due, Error: veil.Text(f.Failure),
		}
		if f.Gone {
			feed.Next = time.Time{}
		}
		if f.Held.After(w.config.Now()) {
			feed.Pauses = []Pause{{own, f.Held}}
		}
		for _, pause := range pauses {
			if pause.FeedID == f.ID && !slices.Contains(feed.Pauses, Pause{pause.Site, pause.Until}) {
				feed.Pauses = append(feed.Pauses, Pause{pause.Site, pause.Until})
			}
		}
		feeds[i] = feed
	}
	slices.SortStableFunc(feeds, func(a, b Feed) int { return cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)) })
	return feeds, err
}

// Item is a stored item as it is listed.
type Item struct {
	// Feed is the URL of its feed.
	Feed  string `json:"feed"`
	Title string `json:"title"`
	URL   string `json:"url"`
	// Published is an RFC 3339 time in UTC, or empty if the item has no date.
	Published string `json:"published"`
}

// Items lists every item, newest first.
func (w *Watcher) Items(ctx context.Context) ([]Item, error) {
	feeds, err := w.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	addresses, veils := map[string]string{}, map[string]Veil{}
	for _, feed := range feeds {
		addresses[feed.ID], veils[feed.ID] = Shown(feed.Location), VeilOf(feed)
	}
	stored, err := w.store.Heads(ctx)
	items := make([]Item, 0, len(stored))
	for _, item := range stored {
		veil, listed := veils[item.FeedID]
		if !listed {
			continue // its feed was added just now
		}
		shown := Item{Feed: addresses[item.FeedID], Title: veil.Text(item.Title), URL: veil.link(item.URL)}
		if published, ok := ingest.ParseDate(item.Published); ok {
			shown.Published = published.UTC().Format(time.RFC3339)
		}
		items = append(items, shown)
	}
	return items, err
}
