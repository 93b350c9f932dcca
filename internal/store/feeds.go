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
	// Read is the last successful poll and Due the next poll. Held is the time
	// before which the site asked not to be called.
	Read, Due, Held time.Time
	// Revision grows when the feed's items change.
	Revision int64
}

const feedColumns = `id, location, login, allowed, pages, title, site, etag, modified, failure, failures, read_at, due_at, held_until, revision`

func (f *Feed) fields() []any {
	return []any{
		&f.ID, &f.Location, &f.Login, &f.Allowed, &f.Pages, &f.Title, &f.Site, &f.ETag, &f.Modified, &f.Failure, &f.Failures,
		(*seconds)(&f.Read), (*seconds)(&f.Due), (*seconds)(&f.Held), &f.Revision,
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

// RemoveFeed deletes a feed and its items. The editions go with the last feed.
func (s *Store) RemoveFeed(ctx context.Context, id string) error {
	return s.change(ctx,
		// The row's lock waits for a poll that is storing items.
		statement(`UPDATE feeds SET lease = '' WHERE id = $1`, id),
		statement(`DELETE FROM items WHERE feed_id = $1`, id),
		statement(`DELETE FROM feeds WHERE id = $1`, id),
		statement(`DELETE FROM editions WHERE NOT EXISTS (SELECT 1 FROM feeds)`))
}

// MakeFeedsDue brings each feed's next poll forward, as far as its site allows.
func (s *Store) MakeFeedsDue(ctx context.Context) error {
	return s.change(ctx, statement(`UPDATE feeds SET due_at = held_until`))
}

// Lease is the right to poll one feed and to change its items. One process holds
// it at a time. A holder that dies loses it when it runs out, and one that has
// lost it can write nothing.
type Lease struct {
	// Feed is as it was when the lease was taken. Record stores changes to it.
	Feed  Feed
	store *Store
	token string
}

// ErrLeaseLost means that a feed was removed, or leased to another, during a poll.
var ErrLeaseLost = errors.New("the feed was removed, or another process took over its poll")

// LeaseFeed takes a feed's lease. It returns nil if another holds it, and
// ErrLeaseLost if there is no such feed.
func (s *Store) LeaseFeed(ctx context.Context, id string, now, until time.Time) (*Lease, error) {
	lease := &Lease{store: s, token: NewKey()}
	taken, err := list(ctx, s, (*Feed).fields,
		`UPDATE feeds SET lease = $1, lease_until = $2 WHERE id = $3 AND lease_until <= $4 RETURNING `+feedColumns,
		lease.token, until.Unix(), id, now.Unix())
	if err != nil {
		return nil, err
	}
	if len(taken) == 1 {
		lease.Feed = taken[0]
		return lease, nil
	}
	found, err := list(ctx, s, one[string], `SELECT id FROM feeds WHERE id = $1`, id)
	if err == nil && len(found) == 0 {
		err = ErrLeaseLost
	}
	return nil, err
}

// Extend makes the lease last until the given time.
func (l *Lease) Extend(ctx context.Context, until time.Time) error {
	return l.change(ctx, statement(`UPDATE feeds SET lease_until = $1 WHERE id = $2`, until.Unix(), l.Feed.ID))
}

// Release ends the lease.
func (l *Lease) Release(ctx context.Context) error {
	return l.change(ctx, statement(`UPDATE feeds SET lease = '', lease_until = 0 WHERE id = $1`, l.Feed.ID))
}

// Record stores the state of l.Feed together with what the poll found, which
// may be nil. So validators are never kept for items that were not.
func (l *Lease) Record(ctx context.Context, found *Listing) error {
	f := l.Feed
	return l.change(ctx, append(found.steps(f.ID), statement(`
		UPDATE feeds SET title = $1, site = $2, etag = $3, modified = $4, failure = $5, failures = $6,
			read_at = $7, due_at = $8, held_until = $9 WHERE id = $10`,
		f.Title, f.Site, f.ETag, f.Modified, f.Failure, f.Failures, seconds(f.Read), seconds(f.Due), seconds(f.Held), f.ID))...)
}

// change commits the steps if the lease is still held.
func (l *Lease) change(ctx context.Context, steps ...step) error {
	held := func(ctx context.Context, tx *sql.Tx) error {
		var id string
		return tx.QueryRowContext(ctx, `UPDATE feeds SET lease = lease WHERE id = $1 AND lease = $2 RETURNING id`, l.Feed.ID, l.token).Scan(&id)
	}
	err := l.store.change(ctx, append([]step{held}, steps...)...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrLeaseLost
	}
	return err
}
