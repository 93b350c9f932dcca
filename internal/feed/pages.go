package feed

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	pagesForPoll = 50
	triesForPage = 3
)

// fetchPages replaces a feed's teasers with the text of their pages, if a poll
// has made them due. They stay due until all were tried, so if this process dies,
// another goes on with them. It shares no lease and no turn with polls.
func (w *Watcher) fetchPages(ctx context.Context, feed store.Feed, mode pollMode) error {
	return w.rounds.Run(ctx, Site(feed.Location), func() error {
		return w.leased(ctx, feed.ID, store.FetchingPages, mode == atOnce, func(ctx context.Context, lease *store.Lease) error {
			if lease.Feed.PagesDue == 0 {
				return nil
			}
			r := &round{Watcher: w, lease: lease, client: w.client(lease.Feed), back: w.backdating(feed, mode)}
			defer r.client.Close()
			if lease.Feed.Pages { // unless it was added again without them
				if err := r.run(ctx); err != nil {
					return err
				}
			}
			return lease.PagesDone(ctx)
		})
	})
}

// round is one try at each of a feed's pages.
type round struct {
	*Watcher
	lease  *store.Lease
	client *fetch.Client
	back   time.Duration
	// resting holds the sites that get no more requests in this round.
	resting sync.Map
}

var errResting = errors.New("its site is left alone for now")

func (r *round) run(ctx context.Context) error {
	pauses, err := r.store.Pauses(ctx, r.config.Now())
	if err != nil {
		return err
	}
	for _, pause := range pauses {
		r.resting.Store(pause.Site, true)
	}
	heads, err := r.lease.WantingPages(ctx)
	if err != nil {
		return err
	}
	// The feed lists the pauses that others met first, too.
	for _, pause := range pauses {
		waits := func(head store.Item) bool { return Site(head.URL) == pause.Site }
		if slices.ContainsFunc(heads, waits) {
			if err := r.rest(ctx, pause.Site, pause.Until); err != nil {
				return err
			}
			heads = slices.DeleteFunc(heads, waits)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnceForHost)
	for _, head := range heads[:min(len(heads), pagesForPoll)] {
		group.Go(func() error { return r.try(ctx, head) })
	}
	return group.Wait()
}

// try fetches an item's page. One that fails leaves the teaser.
func (r *round) try(ctx context.Context, head store.Item) error {
	page, site, failure := r.page(ctx, head.URL)
	if ctx.Err() != nil || errors.Is(failure, errResting) {
		return ctx.Err()
	}
	status, refused := errors.AsType[*fetch.StatusError](failure)
	until := heldUntil(failure, r.config.Now())
	if !until.IsZero() || refused && status.Code == http.StatusTooManyRequests || errors.Is(failure, fetch.ErrTimeout) {
		if err := r.rest(ctx, site, until); err != nil {
			return err
		}
	}
	items, err := r.store.Items(ctx, []int64{head.ID})
	if len(items) == 0 || items[0].Marks != head.Marks {
		return err // it has expired, or was edited and is due again
	}
	item := items[0]
	if item.PageTries--; failure == nil || refused && !isPassing(failure) {
		item.PageTries = 0
	}
	usePage(&item, page, r.config.Now().Add(-r.back))
	return r.lease.Update(ctx, item)
}

// rest leaves a site alone for this round, and until a time if that is not zero.
func (r *round) rest(ctx context.Context, site string, until time.Time) error {
	if r.resting.Store(site, true); until.IsZero() {
		return nil
	}
	return r.lease.Pause(ctx, site, until, site == Site(r.lease.Feed.Location))
}

// page also names the site that was asked last. It returns an empty document, and
// no error, for a page that holds no article.
func (r *round) page(ctx context.Context, link string) (doc ingest.Document, site string, err error) {
	visit := func(link string) error {
		site = Site(link)
		if _, resting := r.resting.Load(site); resting {
			return errResting
		}
		return nil
	}
	err = r.pageRequests.Run(ctx, Site(link), func() error {
		if err := visit(link); err != nil {
			return err
		}
		response, err := r.client.Get(ctx, fetch.Request{
			URL: link, MaxBytes: MaxBytes, Redirect: func(to *url.URL, _ bool) error { return visit(to.String()) },
		})
		if err == nil {
			doc, _ = r.reader.Download(ctx, response.URL, response.Header.Get("Content-Type"), response.Body)
		}
		return err
	})
	return doc, site, err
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
