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
	// checkInterval is how often Run looks for work that is due. With leaseTime,
	// it makes the 15 s in which another process takes over from one that died.
	checkInterval = 3 * time.Second
	leaseTime     = 12 * time.Second
	// failureRest keeps a site from being called at every check while nothing can be stored.
	failureRest = 20 * time.Second
	leaseRetry  = 200 * time.Millisecond
)

// Run polls each feed and fetches its pages when they are due, until ctx ends. It
// does nothing if fetching is off.
func (w *Watcher) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	var polling, fetching sync.Map
	start := func(underWay *sync.Map, feed store.Feed, work task) {
		if _, busy := underWay.LoadOrStore(feed.ID, true); !busy {
			tasks.Go(func() {
				defer underWay.Delete(feed.ID)
				if err := work(ctx, feed, whenDue); err != nil && ctx.Err() == nil {
					w.warn("a feed was not polled", feed, err.Error())
					// The database has failed, so the task is still due.
					select {
					case <-time.After(failureRest):
					case <-ctx.Done():
					}
				}
			})
		}
	}
	for w.config.Fetch.Fetch && ctx.Err() == nil {
		// A database that is down is reported by the sweeps and by /readyz.
		feeds, _ := w.store.Feeds(ctx)
		for _, feed := range feeds {
			if w.isDue(feed, whenDue) {
				start(&polling, feed, w.poll)
			}
			if feed.PagesDue > 0 {
				start(&fetching, feed, w.fetchPages)
			}
		}
		select {
		case <-time.After(min(checkInterval, w.config.Interval)):
		case <-w.wake:
		case <-ctx.Done():
		}
	}
}

// task is poll or fetchPages.
type task func(context.Context, store.Feed, pollMode) error

func (w *Watcher) wakeUp() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Refresh polls the given feeds, or all if none is given, due or not, and then
// fetches their pages. It passes over one that is gone, or whose site has asked
// to be left alone. A feed's failure is kept with it, for List; the error is the
// database's or the context's.
func (w *Watcher) Refresh(ctx context.Context, ids ...string) error {
	return w.forAll(ctx, ids, atOnce, w.poll, w.fetchPages)
}

// FetchPages fetches the pages that Add left. If ctx ends first, Run goes on with them.
func (w *Watcher) FetchPages(ctx context.Context, id string) error {
	defer w.wakeUp()
	return w.forAll(ctx, []string{id}, atOnce, w.fetchPages)
}

// RefreshSoon has Run poll every feed now.
func (w *Watcher) RefreshSoon(ctx context.Context) error {
	defer w.wakeUp()
	return w.store.MakeFeedsDue(ctx)
}

// forAll does each task in turn, for all of the feeds at once.
func (w *Watcher) forAll(ctx context.Context, ids []string, mode pollMode, tasks ...task) error {
	feeds, err := w.store.Feeds(ctx)
	failures := make([]error, len(feeds))
	for _, work := range tasks {
		var all sync.WaitGroup
		for i, feed := range feeds {
			if failures[i] == nil && (len(ids) == 0 || slices.Contains(ids, feed.ID)) {
				all.Go(func() { failures[i] = work(ctx, feed, mode) })
			}
		}
		all.Wait()
	}
	return cmp.Or(err, cmp.Or(failures...))
}

// leased does work while this process alone may do a task for a feed. If another
// has the lease, it waits for it or does nothing. So it does if the feed is removed.
func (w *Watcher) leased(ctx context.Context, id string, task store.Task, wait bool, work func(context.Context, *store.Lease) error) error {
	for {
		now := w.config.Now()
		lease, err := w.store.LeaseFeed(ctx, id, task, now, now.Add(leaseTime))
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
