// Package feed watches RSS, Atom and JSON feeds, and keeps their items as text.
package feed

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// The caps, which docs/briefing.md states.
const (
	maxFeeds = 500
	// MaxBytes bounds a feed, a page and an OPML file.
	MaxBytes = 10 << 20
	// maxEntries is how many of a feed's entries are read, from its start.
	maxEntries     = 1000
	maxTextBytes   = 64 << 10
	maxTitleBytes  = 500
	maxItemsOfFeed = 10_000
	maxItems       = 200_000
	maxItemBytes   = 1 << 30
)

// Config sets up a Watcher. Only Store is required.
type Config struct {
	Store *store.Store
	// Fetch sets how feeds and pages are fetched. The guard is always on.
	Fetch fetch.Config
	// Trusted says that the addresses to add are the operator's own. The guard
	// then lets each feed reach its own host, here and in any other process.
	Trusted bool
	// Interval is the time between a feed's polls. The default is 30 minutes.
	Interval time.Duration
	// Keep is how long items are kept. The default is 30 days.
	Keep time.Duration
	// Now is the clock. The default is time.Now.
	Now func() time.Time
	// Log gets the failures of background polls. Nil discards them.
	Log *slog.Logger
}

// Watcher keeps the subscriptions and polls them. It is safe for concurrent use,
// and any number of processes may watch through one database.
type Watcher struct {
	config Config
	store  *store.Store
	reader *ingest.Reader
	// polls and requests bound what is under way for each host. The former keeps
	// a slow host's feeds from taking every place.
	polls, requests *turns
	// pagesLeft holds the IDs of feeds whose pages FetchPages left to Run.
	pagesLeft sync.Map
	wake      chan struct{}
}

// New returns a Watcher. It starts nothing.
func New(config Config) *Watcher {
	config.Fetch.Guard = true
	config.Interval = cmp.Or(config.Interval, 30*time.Minute)
	config.Keep = cmp.Or(config.Keep, 30*24*time.Hour)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Watcher{
		config: config, store: config.Store, reader: ingest.NewReader(),
		polls: newTurns(atOnceForHost, 8), requests: newTurns(atOnceForHost, 8), wake: make(chan struct{}, 1),
	}
}

// Close frees what reading pages took. The store stays open.
func (w *Watcher) Close() { _ = w.reader.Close() }

// client fetches for one feed. The caller closes it.
func (w *Watcher) client(feed store.Feed) *fetch.Client {
	config := w.config.Fetch
	config.Allow = slices.Clone(config.Allow)
	for allowed := range strings.FieldsSeq(feed.Allowed) {
		if address, err := netip.ParseAddr(allowed); err == nil {
			config.Allow = append(config.Allow, netip.PrefixFrom(address, address.BitLen()))
		}
	}
	return fetch.New(config)
}

// Feed is a subscription as it is shown.
type Feed struct {
	ID string `json:"id"`
	// URL is without any password.
	URL   string `json:"url"`
	Title string `json:"title"`
	Site  string `json:"site,omitempty"`
	// Pages is set if the pages of teasers are fetched.
	Pages bool `json:"pages"`
	Items int  `json:"items"`
	// Read is the last successful poll, and Next the one to come.
	Read time.Time `json:"read_at,omitzero"`
	Next time.Time `json:"next_at,omitzero"`
	// Error is why the last poll failed.
	Error string `json:"error,omitempty"`
}

// Name is what to call a feed: its title, or else its site. Some readers export
// a feed with its whole address for a title.
func Name(feed store.Feed) string {
	return cmp.Or(addressInText().ReplaceAllStringFunc(feed.Title, Shown), Site(feed.Location))
}

// List returns the feeds by title.
func (w *Watcher) List(ctx context.Context) ([]Feed, error) {
	stored, err := w.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := w.store.ItemCounts(ctx)
	feeds := make([]Feed, len(stored))
	for i, f := range stored {
		feeds[i] = Feed{
			ID: f.ID, URL: Shown(f.Location), Title: Name(f), Site: Shown(f.Site), Pages: f.Pages, Items: counts[f.ID],
			Read: f.Read, Next: f.Due, Error: f.Failure,
		}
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
	addresses := map[string]string{}
	for _, feed := range feeds {
		addresses[feed.ID] = Shown(feed.Location)
	}
	stored, err := w.store.Heads(ctx)
	items := make([]Item, len(stored))
	for i, item := range stored {
		items[i] = Item{Feed: addresses[item.FeedID], Title: item.Title, URL: item.URL}
		if published, ok := ingest.ParseDate(item.Published); ok {
			items[i].Published = published.UTC().Format(time.RFC3339)
		}
	}
	return items, err
}

// Sweep removes the items that are too old or past a cap.
func (w *Watcher) Sweep(ctx context.Context) error {
	return w.store.SweepItems(ctx, w.config.Now().Add(-w.config.Keep), maxItems, maxItemBytes)
}
