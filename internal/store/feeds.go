package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Feed is a subscription, and the state of its polling.
type Feed struct {
	ID string
	// Location is the feed's address without Login, its "user:password".
	Location, Login string
	// FirstLocation is where it was added, if it has moved since.
	FirstLocation string
	// Allowed lists, with spaces between, the addresses that the fetch guard
	// lets this feed and its pages reach although they are not public.
	Allowed string
	// Pages is set if an item that is only a teaser gets its page fetched.
	Pages       bool
	Title, Site string
	// ETag and Modified are the validators of the last reply.
	ETag, Modified string
	// Failure is the cause of the last poll's failure, and Failures counts those in a row.
	Failure  string
	Failures int
	// Gone is set if the site said that the feed is no more.
	Gone bool
	// Read is the last successful poll and Due the next poll. Held is the time
	// before which the site asked not to be called.
	Read, Due, Held time.Time
	// PagesDue is above 0 from a poll until its pages have been tried.
	PagesDue int64
	// Revision grows when the feed's items change.
	Revision int64
}

const feedColumns = `id, location, login, allowed, pages, title, site, etag, modified, failure, failures, read_at, due_at, held_until, revision,
	first_location, gone, pages_due`

func (f *Feed) fields() []any {
	return []any{
		&f.ID, &f.Location, &f.Login, &f.Allowed, &f.Pages, &f.Title, &f.Site, &f.ETag, &f.Modified, &f.Failure, &f.Failures,
		(*seconds)(&f.Read), (*seconds)(&f.Due), (*seconds)(&f.Held), &f.Revision, &f.FirstLocation, &f.Gone, &f.PagesDue,
	}
}

// Feeds lists the subscriptions by address.
func (s *Store) Feeds(ctx context.Context) ([]Feed, error) {
	return list(ctx, s, (*Feed).fields, `SELECT `+feedColumns+` FROM feeds ORDER BY location`)
}

// AddFeed subscribes to a location, unless there are as many feeds as most. A
// feed that is there already takes the new Pages, and the new Login and Allowed
// if they are set. It returns the feed as stored.
func (s *Store) AddFeed(ctx context.Context, feed Feed, most int) (stored Feed, ok bool, err error) {
	conn, err := s.connect(ctx, true)
	if err != nil {
		return Feed{}, false, err
	}
	err = conn.db.QueryRowContext(ctx, `
		INSERT INTO feeds (id, location, login, allowed, pages, title)
		SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM feeds WHERE location <> $2) < $7
		ON CONFLICT (location) DO UPDATE SET pages = excluded.pages,
			login = coalesce(nullif(excluded.login, ''), feeds.login),
			allowed = coalesce(nullif(excluded.allowed, ''), feeds.allowed)
		RETURNING `+feedColumns,
		NewKey(), feed.Location, feed.Login, feed.Allowed, feed.Pages, feed.Title, most).Scan(stored.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		return Feed{}, false, nil
	}
	return stored, err == nil, Unavailable(err)
}

// MakeFeedsDue brings each feed's next poll forward, as far as its site allows.
func (s *Store) MakeFeedsDue(ctx context.Context) error {
	return s.change(ctx, statement(`UPDATE feeds SET due_at = held_until`))
}

// Pause is a site for which a feed's pages wait.
type Pause struct {
	FeedID, Site string
	Until        time.Time
}

// Pauses lists those that last beyond now.
func (s *Store) Pauses(ctx context.Context, now time.Time) ([]Pause, error) {
	return list(ctx, s, func(p *Pause) []any { return []any{&p.FeedID, &p.Site, (*seconds)(&p.Until)} },
		`SELECT feed_id, site, ends_at FROM pauses WHERE ends_at > $1 ORDER BY site, ends_at DESC`, now.Unix())
}
