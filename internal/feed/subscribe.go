package feed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

var (
	// ErrNotWatched is for a feed that is not among the subscriptions.
	ErrNotWatched = errors.New("no such feed is watched")
	// ErrTooMany means that the cap on feeds is reached.
	ErrTooMany = fmt.Errorf("no more than %d feeds can be watched; remove some first", maxFeeds)
)

// ReadError says why an address or a file could not be read. It is fit to show.
type ReadError struct {
	// Name is the file, or the address as Shown gives it.
	Name  string
	Cause error
}

func (e *ReadError) Error() string { return e.Name + " could not be read: " + e.Cause.Error() }
func (e *ReadError) Unwrap() error { return e.Cause }

// unread is the ReadError for an address.
func unread(address string, cause error) error {
	const longest = 300
	if address = Shown(address); len(address) > longest {
		address = clip(address, longest) + "…"
	}
	return &ReadError{address, cause}
}

// checkLocation refuses an address that cannot be a feed's.
func checkLocation(address *url.URL) error {
	if location, _ := withoutLogin(address); len(location) > maxLocationBytes {
		return errLong
	}
	if isShown(address) {
		return errShown
	}
	return nil
}

// Add subscribes to the feed at an address, or to the one that the page there
// advertises, and stores its items. If pages is set, those of its teasers are
// left for FetchPages or the next poll. It returns the feed's ID.
//
// An address that gives no feed is refused with a *ReadError, unless its site
// answers that the trouble will pass: then it is watched, and shows the cause.
func (w *Watcher) Add(ctx context.Context, typed string, pages bool) (string, error) {
	address, err := parseAddress(typed)
	if err == nil {
		err = checkLocation(address)
	}
	if err != nil {
		return "", unread(typed, err)
	}
	feed := w.subscription(ctx, address, pages)
	got, failure := w.find(ctx, address, &feed)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if failure != nil && !isPassing(failure) {
		return "", unread(address.String(), failure)
	}
	feeds, err := w.store.Feeds(ctx)
	if err != nil {
		return "", err
	}
	// A feed that is watched where it has moved to is not watched twice.
	location, login := got.address(feed)
	if slices.ContainsFunc(feeds, func(f store.Feed) bool { return f.Location == location }) {
		feed.Location, feed.Login = location, login
	}
	if feed, err = w.subscribe(ctx, feed); err != nil {
		return "", err
	}
	return feed.ID, w.leased(ctx, feed.ID, store.Polling, true, func(ctx context.Context, lease *store.Lease) error {
		return w.record(ctx, lease, got, failure, 0)
	})
}

func isPassing(err error) bool {
	status, ok := errors.AsType[*fetch.StatusError](err)
	return ok && (status.Code == http.StatusTooManyRequests || status.Code >= http.StatusInternalServerError)
}

func (w *Watcher) subscription(ctx context.Context, address *url.URL, pages bool) store.Feed {
	feed := store.Feed{Pages: pages}
	feed.Location, feed.Login = withoutLogin(address)
	if w.config.Trusted {
		// The addresses are kept, and not the name, which could later be pointed
		// elsewhere. A name that does not resolve fails when it is fetched.
		resolved, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", address.Hostname())
		for _, ip := range resolved {
			feed.Allowed += ip.Unmap().WithZone("").String() + " "
		}
	}
	return feed
}

func (w *Watcher) subscribe(ctx context.Context, feed store.Feed) (store.Feed, error) {
	feed, ok, err := w.store.AddFeed(ctx, feed, maxFeeds)
	if err == nil && !ok {
		err = ErrTooMany
	}
	return feed, err
}

// find reads a feed. If its location is a page, it moves to the first feed that
// the page advertises and that can be read.
func (w *Watcher) find(ctx context.Context, given *url.URL, feed *store.Feed) (reading, error) {
	const mostTried = 3
	client := w.client(*feed)
	defer client.Close()
	page, err := w.read(ctx, client, *feed)
	if !errors.Is(err, errNotFeed) {
		return page, err
	}
	err = fmt.Errorf("%w, nor a page that advertises one", errNotFeed)
	candidates := advertised(page.response.Body, page.response.URL)
	for i, address := range candidates[:min(len(candidates), mostTried)] {
		if checkLocation(address) != nil {
			continue
		}
		candidate := *feed
		fetch.PassLogin(given, address)
		candidate.Location, candidate.Login = withoutLogin(address)
		got, failure := w.read(ctx, client, candidate)
		if failure == nil || isPassing(failure) {
			*feed = candidate
			return got, failure
		}
		if i == 0 {
			err = fmt.Errorf("the feed that it advertises, %w", &ReadError{Shown(candidate.Location) + ",", failure})
		}
	}
	return reading{}, err
}

// Import subscribes to the feeds of an OPML file, and leaves them for Refresh or
// Run to read. It returns their IDs. Its error joins one for each that was
// refused; a *ReadError names the file or the address at fault.
func (w *Watcher) Import(ctx context.Context, name string, file io.Reader, pages bool) ([]string, error) {
	outlines, err := readOPML(ctx, file)
	if err != nil {
		return nil, &ReadError{name, err}
	}
	if len(outlines) > maxFeeds {
		return nil, ErrTooMany
	}
	watched, err := w.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	defer w.wakeUp()
	var ids []string
	var refused []error
	for _, outline := range outlines {
		address, err := parseAddress(outline.Address)
		if err != nil {
			refused = append(refused, unread(outline.Address, err))
			continue
		}
		// An address that has moved, or whose values are hidden, may be watched already.
		location, _ := withoutLogin(address)
		feeds := matching(watched, location, func(f store.Feed, location string) bool {
			return f.FirstLocation == location && f.Location != location || isShown(address) && asShown(f, location)
		})
		if len(feeds) == 0 {
			if err := checkLocation(address); err != nil {
				refused = append(refused, unread(outline.Address, err))
				continue
			}
			feed := w.subscription(ctx, address, pages && !outline.NoPages)
			feed.Title = outline.Title
			if feed, err = w.subscribe(ctx, feed); err != nil {
				return ids, errors.Join(append(refused, err)...)
			}
			feeds = append(feeds, feed)
		}
		for _, feed := range feeds {
			if !slices.Contains(ids, feed.ID) {
				ids = append(ids, feed.ID)
			}
		}
	}
	return ids, errors.Join(refused...)
}

// Remove ends a subscription and deletes its items. It takes the feed's ID, its
// address as it was added or is shown, or that of its site if no other has it.
func (w *Watcher) Remove(ctx context.Context, name string) error {
	feeds, err := w.store.Feeds(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(feeds, func(f store.Feed) bool { return f.ID == name }) {
		return w.store.RemoveFeed(ctx, name)
	}
	address, err := parseAddress(name)
	if err != nil {
		return ErrNotWatched
	}
	location, _ := withoutLogin(address)
	for _, way := range []naming{asAdded, asShown, bySite} {
		found := matching(feeds, location, way)
		if len(found) == 1 {
			return w.store.RemoveFeed(ctx, found[0].ID)
		}
		if len(found) > 1 {
			var choices []string
			for _, f := range found {
				choices = append(choices, f.ID+" for "+Name(f))
			}
			return fmt.Errorf("%w by that address alone; give one of these IDs: %s", ErrNotWatched, strings.Join(choices, ", "))
		}
	}
	return ErrNotWatched
}

// naming is a way in which a location may name a feed.
type naming func(feed store.Feed, location string) bool

func asAdded(f store.Feed, location string) bool {
	return f.Location == location || f.FirstLocation == location
}

// asShown takes no other values for hidden ones: those name another feed.
func asShown(f store.Feed, location string) bool {
	if strings.Contains(location, hidden) {
		location = Shown(location)
	}
	return LinkKey(Shown(f.Location)) == LinkKey(location)
}

func bySite(f store.Feed, location string) bool {
	return f.Site != "" && LinkKey(f.Site) == LinkKey(location)
}

func matching(feeds []store.Feed, location string, names naming) []store.Feed {
	return slices.DeleteFunc(slices.Clone(feeds), func(f store.Feed) bool { return !names(f, location) })
}
