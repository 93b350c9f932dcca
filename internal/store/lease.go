package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Task is a kind of work on a feed. Its value names the column of its lease.
type Task string

// A feed's poll and the fetching of its pages have a lease each, so that neither
// waits for the other.
const (
	Polling       Task = "lease"
	FetchingPages Task = "pages_lease"
)

// Lease is the right to do a task for one feed. One process holds it at a time.
// A holder that dies loses it when it runs out, and one that has lost it can
// write nothing.
type Lease struct {
	// Feed is as it was when the lease was taken. Record stores changes to it.
	Feed          Feed
	store         *Store
	column, token string
}

// ErrLeaseLost means that a feed was removed, or leased to another, during a task.
var ErrLeaseLost = errors.New("the feed was removed, or another process took over its poll")

// LeaseFeed takes a lease. It returns nil if another holds it, and ErrLeaseLost
// if there is no such feed.
func (s *Store) LeaseFeed(ctx context.Context, id string, task Task, now, until time.Time) (*Lease, error) {
	l := &Lease{store: s, column: string(task), token: NewKey()}
	taken, err := list(ctx, s, (*Feed).fields,
		`UPDATE feeds SET `+l.column+` = $1, `+l.column+`_until = $2 WHERE id = $3 AND `+l.column+`_until <= $4 RETURNING `+feedColumns,
		l.token, until.Unix(), id, now.Unix())
	if err != nil {
		return nil, err
	}
	if len(taken) == 1 {
		l.Feed = taken[0]
		return l, nil
	}
	found, err := list(ctx, s, one[string], `SELECT id FROM feeds WHERE id = $1`, id)
	if err == nil && len(found) == 0 {
		err = ErrLeaseLost
	}
	return nil, err
}

// Extend makes the lease last until the given time.
func (l *Lease) Extend(ctx context.Context, until time.Time) error {
	return l.change(ctx, statement(`UPDATE feeds SET `+l.column+`_until = $1 WHERE id = $2`, until.Unix(), l.Feed.ID))
}

// Release ends the lease.
func (l *Lease) Release(ctx context.Context) error {
	return l.change(ctx, statement(`UPDATE feeds SET `+l.column+` = '', `+l.column+`_until = 0 WHERE id = $1`, l.Feed.ID))
}

// Record stores the state of l.Feed together with what the poll found, which
// may be nil. So validators are never kept for items that were not. A poll that
// succeeded makes the feed's pages due.
func (l *Lease) Record(ctx context.Context, found *Listing) error {
	f := l.Feed
	return l.change(ctx, append(found.steps(f.ID), statement(`
		UPDATE feeds SET title = $1, site = $2, etag = $3, modified = $4, failure = $5, failures = $6, gone = $7,
			read_at = $8, due_at = $9, held_until = $10 WHERE id = $11`,
		f.Title, f.Site, f.ETag, f.Modified, f.Failure, f.Failures, f.Gone, seconds(f.Read), seconds(f.Due), seconds(f.Held), f.ID,
	), statement(`
		UPDATE feeds SET pages_due = pages_due + 1
		WHERE id = $1 AND pages AND failures = 0 AND EXISTS (SELECT 1 FROM items WHERE feed_id = $1 AND page_tries > 0)`, f.ID))...)
}

// Move gives the feed another address, unless another feed has that.
func (l *Lease) Move(ctx context.Context, location, login string) error {
	return l.change(ctx, statement(`
		UPDATE feeds SET first_location = coalesce(nullif(first_location, ''), location), location = $1, login = $2
		WHERE id = $3 AND NOT EXISTS (SELECT 1 FROM feeds WHERE location = $1)`, location, login, l.Feed.ID))
}

// PagesDone tells that the pages were fetched. They stay due if the feed was
// polled meanwhile.
func (l *Lease) PagesDone(ctx context.Context) error {
	return l.change(ctx, statement(`UPDATE feeds SET pages_due = 0 WHERE id = $1 AND pages_due = $2`, l.Feed.ID, l.Feed.PagesDue))
}

// Pause notes that the feed's pages wait for a site. If that is the feed's own,
// so does its next poll.
func (l *Lease) Pause(ctx context.Context, site string, until time.Time, own bool) error {
	return l.change(ctx,
		statement(`INSERT INTO pauses (feed_id, site, ends_at) VALUES ($1, $2, $3)
			ON CONFLICT (feed_id, site) DO UPDATE SET ends_at = excluded.ends_at`, l.Feed.ID, site, until.Unix()),
		statement(`UPDATE feeds SET held_until = $1, due_at = CASE WHEN due_at < $1 THEN $1 ELSE due_at END
			WHERE id = $2 AND $3`, until.Unix(), l.Feed.ID, own))
}

// change commits the steps if the lease is still held.
func (l *Lease) change(ctx context.Context, steps ...step) error {
	held := func(ctx context.Context, tx *sql.Tx) error {
		var id string
		return tx.QueryRowContext(ctx, `UPDATE feeds SET lease = lease WHERE id = $1 AND `+l.column+` = $2 RETURNING id`, l.Feed.ID, l.token).Scan(&id)
	}
	err := l.store.change(ctx, append([]step{held}, steps...)...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrLeaseLost
	}
	return err
}
