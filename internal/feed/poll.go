package feed

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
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
)

// poll reads a feed and stores what is new.
func (w *Watcher) poll(ctx context.Context, feed store.Feed, mode pollMode) error {
	return w.polls.Run(ctx, Site(feed.Location), func() error {
		return w.leased(ctx, feed.ID, store.Polling, mode == atOnce, func(ctx context.Context, lease *store.Lease) error {
			// Another process may have polled it since it was listed.
			if !w.isDue(lease.Feed, mode) {
				return nil
			}
			client := w.client(lease.Feed)
			defer client.Close()
			got, failure := w.read(ctx, client, lease.Feed)
			if errors.Is(failure, errNotFeed) && lease.Feed.Read.IsZero() {
				got, failure = w.relocate(ctx, lease.Feed)
			}
			return w.record(ctx, lease, got, failure, w.backdating(lease.Feed, mode))
		})
	})
}

// relocate reads the feed of a site, whose address an OPML file gave for the feed's.
func (w *Watcher) relocate(ctx context.Context, feed store.Feed) (reading, error) {
	given, err := parseAddress(withLogin(feed.Location, feed.Login))
	if err != nil {
		return reading{}, err
	}
	got, err := w.find(ctx, given, &feed)
	if err != nil {
		return got, err
	}
	location, login := got.address(feed)
	watched, err := w.store.Feeds(ctx)
	if err != nil {
		return got, err
	}
	if slices.ContainsFunc(watched, func(f store.Feed) bool { return f.ID != feed.ID && f.Location == location }) {
		return got, errors.New("it is a site whose feed is watched already, so it can be removed")
	}
	got.moved, err = parseAddress(withLogin(location, login))
	return got, err
}

func (w *Watcher) isDue(feed store.Feed, mode pollMode) bool {
	now := w.config.Now()
	return !feed.Gone && !feed.Held.After(now) && (mode == atOnce || !feed.Due.After(now))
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

// reading is a reply to a request for a feed. It has no response for 304 Not Modified.
type reading struct {
	response *fetch.Response
	document document
	// moved is where the feed has gone for good, or nil.
	moved *url.URL
}

func (w *Watcher) read(ctx context.Context, client *fetch.Client, feed store.Feed) (got reading, err error) {
	header := http.Header{"Accept": {acceptFeeds}}
	if feed.ETag != "" {
		header.Set("If-None-Match", feed.ETag)
	}
	if feed.Modified != "" {
		header.Set("If-Modified-Since", feed.Modified)
	}
	// A move counts only as far as every redirect is permanent.
	lasting := true
	redirect := func(to *url.URL, permanent bool) error {
		if lasting = lasting && permanent; lasting {
			got.moved, _ = parseAddress(to.String())
		}
		return nil
	}
	err = w.requests.Run(ctx, Site(feed.Location), func() error {
		got.response, err = client.Get(ctx, fetch.Request{
			URL: withLogin(feed.Location, feed.Login), Header: header, MaxBytes: MaxBytes, Redirect: redirect,
		})
		if err == nil {
			got.document, err = parseFeed(ctx, got.response.Body, got.response.Header.Get("Content-Type"), got.response.URL)
		}
		return err
	})
	if status, ok := errors.AsType[*fetch.StatusError](err); ok {
		if status.Code == http.StatusNotModified && feed.ETag+feed.Modified != "" {
			return got, nil
		}
		err = refusal{status}
	}
	return got, err
}

// address returns where a feed that was read is to be asked for from now on.
func (r reading) address(feed store.Feed) (location, login string) {
	if r.moved == nil || checkLocation(r.moved) != nil {
		return feed.Location, feed.Login
	}
	return withoutLogin(r.moved)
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
		if status, ok := errors.AsType[*fetch.StatusError](failure); ok && status.Code == http.StatusGone {
			feed.Gone, feed.Failure = true, feed.Failure+", so polling has stopped; remove the feed, or add it again"
		}
		backoff := w.config.Interval
		for range min(feed.Failures, 32) {
			backoff = max(min(2*backoff, longestBackoff), backoff)
		}
		feed.Failures++
		feed.Held = heldUntil(failure, now)
		feed.Due = latest(now.Add(backoff), feed.Held)
		w.warn("a feed failed", *feed, feed.Failure)
		return lease.Record(ctx, nil)
	}
	if location, login := got.address(*feed); location != feed.Location {
		if err := lease.Move(ctx, location, login); err != nil {
			return err
		}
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
	feed.Failure, feed.Failures, feed.Gone, feed.Read, feed.Held = "", 0, false, now, time.Time{}
	feed.Due = now.Add(w.config.Interval)
	return lease.Record(ctx, listing)
}

// warn names a feed by its site and ID, since the rest of its address may be a secret.
func (w *Watcher) warn(message string, feed store.Feed, cause string) {
	w.config.Log.Warn(message, "feed", home(feed.Location), "id", feed.ID, "error", VeilOf(feed).Text(cause))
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
