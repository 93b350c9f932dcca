// Package feed watches RSS, Atom and JSON feeds, and keeps their items as text.
package feed

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
	"github.com/verbatim-summarizer/verbatim/internal/turns"
)

// The caps, which docs/feeds.md states.
const (
	maxFeeds = 500
	// MaxBytes bounds a feed, a page and an OPML file.
	MaxBytes = 10 << 20
	// MaxTextBytes bounds the text of an item.
	MaxTextBytes = maxTextBytes
	// maxEntries is how many of a feed's entries are read, from its newest end.
	maxEntries     = 1000
	maxTextBytes   = 64 << 10
	maxTitleBytes  = 500
	maxItemsOfFeed = 10_000
	maxItems       = 200_000
	maxItemBytes   = 1 << 30
	atOnceForHost  = 2
	atOnceInAll    = 8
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
	// Keep is how long items are kept. The default is what the database
	// remembers, or else 30 days.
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
	// requests and pageRequests bound those under way for feeds and for pages.
	requests, pageRequests *turns.Turns
	// polls and rounds bound the leases that are held for them.
	polls, rounds *turns.Turns
	wake          chan struct{}
}

// New returns a Watcher. It starts nothing.
func New(config Config) *Watcher {
	config.Fetch.Guard = true
	config.Interval = cmp.Or(config.Interval, 30*time.Minute)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	byHost := func() *turns.Turns { return turns.New(atOnceForHost, atOnceInAll) }
	return &Watcher{
		config: config, store: config.Store, reader: ingest.NewReader(), wake: make(chan struct{}, 1),
		requests: byHost(), pageRequests: byHost(), polls: byHost(), rounds: byHost(),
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

// Sweep removes the items that are too old or past a cap. It has the database
// remember Config.Keep, if that is set.
func (w *Watcher) Sweep(ctx context.Context) error {
	keep, err := w.store.KeepItems(ctx)
	if err != nil {
		return err
	}
	if w.config.Keep != 0 && w.config.Keep != keep {
		// On a full disk this fails, and the sweep is needed all the more.
		keep, err = w.config.Keep, w.store.SetKeepItems(ctx, w.config.Keep)
	}
	return cmp.Or(w.store.SweepItems(ctx, w.config.Now().Add(-cmp.Or(keep, 30*day)), maxItems, maxItemBytes), err)
}
