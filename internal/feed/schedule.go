package feed

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	// checkInterval is how often Run looks for feeds that are due.
	checkInterval = 20 * time.Second
	// leaseTime is how long the feed of a process that died waits for another.
	leaseTime  = 15 * time.Second
	leaseRetry = 200 * time.Millisecond
)

// Run polls each feed when it is due, until ctx ends. It does nothing if
// fetching is off.
func (w *Watcher) Run(ctx context.Context) {
	var polls sync.WaitGroup
	defer polls.Wait()
	var underWay sync.Map
	for w.config.Fetch.Fetch && ctx.Err() == nil {
		// A database that is down is reported by the sweeps and by /readyz.
		feeds, _ := w.store.Feeds(ctx)
		for _, feed := range feeds {
			mode := whenDue
			if feed.Due.After(w.config.Now()) {
				if _, left := w.pagesLeft.LoadAndDelete(feed.ID); !left {
					continue
				}
				mode = pagesOnly
			}
			if _, busy := underWay.LoadOrStore(feed.ID, true); !busy {
				polls.Go(func() {
					defer underWay.Delete(feed.ID)
					if err := w.poll(ctx, feed, mode); err != nil && ctx.Err() == nil {
						w.config.Log.Warn("a feed was not polled", "feed", Shown(feed.Location), "error", err)
					}
				})
			}
		}
		select {
		case <-time.After(min(checkInterval, w.config.Interval)):
		case <-w.wake:
		case <-ctx.Done():
		}
	}
}

func (w *Watcher) wakeUp() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Refresh polls the given feeds, or all if none is given, due or not. It passes
// over one whose site has asked to be left alone. A feed's failure is kept with
// it, for List; the error is the database's or the context's.
func (w *Watcher) Refresh(ctx context.Context, ids ...string) error {
	return w.pollAll(ctx, ids, atOnce)
}

// FetchPages fetches the pages that Add left. If ctx ends first, Run goes on with them.
func (w *Watcher) FetchPages(ctx context.Context, id string) error {
	err := w.pollAll(ctx, []string{id}, pagesOnly)
	if err != nil {
		w.pagesLeft.Store(id, true)
		w.wakeUp()
	}
	return err
}

// RefreshSoon has Run poll every feed now.
func (w *Watcher) RefreshSoon(ctx context.Context) error {
	defer w.wakeUp()
	return w.store.MakeFeedsDue(ctx)
}

func (w *Watcher) pollAll(ctx context.Context, ids []string, mode pollMode) error {
	feeds, err := w.store.Feeds(ctx)
	failures := make([]error, len(feeds))
	var polls sync.WaitGroup
	for i, feed := range feeds {
		if len(ids) == 0 || slices.Contains(ids, feed.ID) {
			polls.Go(func() { failures[i] = w.poll(ctx, feed, mode) })
		}
	}
	polls.Wait()
	return cmp.Or(err, cmp.Or(failures...))
}

// leased does work while this process alone may poll a feed. If another has the
// lease, it waits for it or does nothing. So it does if the feed is removed.
func (w *Watcher) leased(ctx context.Context, id string, wait bool, work func(context.Context, *store.Lease) error) error {
	for {
		now := w.config.Now()
		lease, err := w.store.LeaseFeed(ctx, id, now, now.Add(leaseTime))
		if lease != nil {
			err = w.hold(ctx, lease, work)
		}
		if errors.Is(err, store.ErrLeaseLost) {
			return nil
		}
		if err != nil || lease != nil || !wait {
			return err
		}
		select {
		case <-time.After(leaseRetry):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// hold renews a lease during work, which it stops if it cannot.
func (w *Watcher) hold(ctx context.Context, lease *store.Lease, work func(context.Context, *store.Lease) error) error {
	const renewal = leaseTime / 3
	workCtx, stop := context.WithCancelCause(ctx)
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for {
			select {
			case <-time.After(renewal):
			case <-workCtx.Done():
				return
			}
			attempt, cancel := context.WithTimeout(workCtx, leaseTime-renewal)
			if err := lease.Extend(attempt, w.config.Now().Add(leaseTime)); err != nil {
				stop(err)
			}
			cancel()
		}
	})
	err := work(workCtx, lease)
	err = cmp.Or(context.Cause(workCtx), err)
	stop(nil)
	renewer.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), renewal)
	defer cancel()
	return cmp.Or(err, lease.Release(ctx))
}
