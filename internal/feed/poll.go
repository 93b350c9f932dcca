package feed

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	// longestBackoff bounds the wait after failures, and longestHold one that a site asks for.
	longestBackoff = 12 * time.Hour
	longestHold    = 7 * 24 * time.Hour

	acceptFeeds = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
)

type pollMode int

const (
	whenDue pollMode = iota
	atOnce
	pagesOnly
)

// poll reads a feed, stores what is new, and then fetches its teasers' pages.
// Each of those is stored as it comes, so a poll that is killed loses nothing:
// the next one takes up what is left.
func (w *Watcher) poll(ctx context.Context, feed store.Feed, mode pollMode) error {
	return w.polls.run(ctx, feed.Location, func() error {
		return w.leased(ctx, feed.ID, mode != whenDue, func(ctx context.Context, lease *store.Lease) error {
			// Another process may have polled it since it was listed.
			if now := w.config.Now(); lease.Feed.Held.After(now) || mode == whenDue && lease.Feed.Due.After(now) {
				return nil
			}
			client, back := w.client(lease.Feed), w.backdating(lease.Feed, mode)
			defer client.Close()
			if mode != pagesOnly {
				got, failure := w.read(ctx, client, lease.Feed)
				if err := w.record(ctx, lease, got, failure, back); err != nil {
					return err
				}
			}
			if lease.Feed.Failures > 0 || !lease.Feed.Pages {
				return nil
			}
			return w.fetchPages(ctx, client, lease, back)
		})
	})
}

// backdating is how far before the present a poll dates what it finds. Where a
// daily refresh is followed by a briefing, its items would otherwise stand right
// at the start of the next day's 24 hours, and be told again.
func (w *Watcher) backdating(feed store.Feed, mode pollMode) time.Duration {
	const margin = 20 * time.Minute
	if mode == atOnce && w.config.Now().Sub(feed.Read) > 2*margin {
		return margin
	}
	return 0
}

// reading is a reply to a request for a feed. It is empty for 304 Not Modified.
type reading struct {
	response *fetch.Response
	document document
}

func (w *Watcher) read(ctx context.Context, client *fetch.Client, feed store.Feed) (got reading, err error) {
	header := http.Header{"Accept": {acceptFeeds}}
	if feed.ETag != "" {
		header.Set("If-None-Match", feed.ETag)
	}
	if feed.Modified != "" {
		header.Set("If-Modified-Since", feed.Modified)
	}
	err = w.requests.run(ctx, feed.Location, func() error {
		got.response, err = client.Get(ctx, fetch.Request{URL: withLogin(feed.Location, feed.Login), Header: header, MaxBytes: MaxBytes})
		if err == nil {
			got.document, err = parse(got.response.Body, got.response.Header.Get("Content-Type"), got.response.URL)
		}
		return err
	})
	if status, ok := errors.AsType[*fetch.StatusError](err); ok {
		if status.Code == http.StatusNotModified && feed.ETag+feed.Modified != "" {
			return reading{}, nil
		}
		err = refusal{status}
	}
	return got, err
}

// refusal words a site's status for a feed, which nobody can paste.
type refusal struct{ *fetch.StatusError }

func (r refusal) Unwrap() error { return r.StatusError }

func (r refusal) Error() string {
	cause, _, _ := strings.Cut(r.StatusError.Error(), ";")
	if r.Code == http.StatusUnauthorized {
		cause += "; give the name and password in the address, as https://NAME:PASSWORD@HOST/"
	}
	return cause
}

// record stores the outcome of reading a feed, and sets its next poll.
func (w *Watcher) record(ctx context.Context, lease *store.Lease, got reading, failure error, back time.Duration) error {
	if ctx.Err() != nil {
		return ctx.Err() // not the feed's fault
	}
	feed, now := &lease.Feed, w.config.Now()
	if failure != nil {
		feed.Failure = clip(failure.Error(), maxTitleBytes)
		backoff := w.config.Interval
		for range min(feed.Failures, 32) {
			backoff = max(min(2*backoff, longestBackoff), backoff)
		}
		feed.Failures++
		feed.Held = heldUntil(failure, now)
		feed.Due = latest(now.Add(backoff), feed.Held)
		w.config.Log.Warn("a feed failed", "feed", Shown(feed.Location), "error", feed.Failure)
		return lease.Record(ctx, nil)
	}
	var listing *store.Listing
	if got.response != nil {
		var err error
		if listing, err = w.compare(ctx, lease, got.document.entries, back); err != nil {
			return err
		}
		feed.Title, feed.Site = cmp.Or(got.document.title, feed.Title), got.document.site
		feed.ETag = clip(got.response.Header.Get("ETag"), maxTitleBytes)
		feed.Modified = clip(got.response.Header.Get("Last-Modified"), maxTitleBytes)
	}
	feed.Failure, feed.Failures, feed.Read, feed.Held = "", 0, now, time.Time{}
	feed.Due = now.Add(w.config.Interval)
	return lease.Record(ctx, listing)
}

// heldUntil reads the Retry-After of a failure: RFC 9110, section 10.2.3. It
// returns the zero time if there is none.
func heldUntil(failure error, now time.Time) time.Time {
	status, ok := errors.AsType[*fetch.StatusError](failure)
	if !ok {
		return time.Time{}
	}
	value := status.Header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return now.Add(min(date.Sub(now), longestHold))
	}
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return now.Add(min(time.Duration(seconds)*time.Second, longestHold))
	}
	return time.Time{}
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
