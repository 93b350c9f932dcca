// Package jobs answers JSON Lines in bulk on any number of machines.
//
// A job's lines are rows in PostgreSQL. River hands out ranges of them, called
// chunks, at least once each. A result is written only to a line that has none,
// so each line ends with exactly one.
package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// What a Queue refuses. A failure of its database wraps store.ErrUnavailable.
var (
	ErrNotFound     = errors.New("jobs: no such job")
	ErrNoLines      = errors.New("jobs: the job has no lines")
	ErrTooManyLines = errors.New("jobs: the job has more than MaxLines lines")
)

// Queue is the server's side of jobs.
type Queue struct {
	db        *store.Store
	retention time.Duration
}

// NewQueue returns a queue in db, which must be on PostgreSQL. Its jobs expire
// when retention has passed since their submission.
func NewQueue(db *store.Store, retention time.Duration) *Queue {
	return &Queue{db: db, retention: retention}
}

// Status is a job's progress. Finished counts the failed lines too.
type Status struct {
	Key string `json:"key"`
	// State is "running", "done" or "cancelled".
	State     string    `json:"state"`
	Total     int       `json:"total"`
	Finished  int       `json:"finished"`
	Failed    int       `json:"failed"`
	ExpiresAt time.Time `json:"expires_at"`
}

// job is a row of the jobs table, with the database that it is in.
type job struct {
	Status
	id        int64
	cancelled bool
	pool      *pgxpool.Pool
}

// Status reports on the job that key names.
func (q *Queue) Status(ctx context.Context, key string) (Status, error) {
	found, err := q.find(ctx, key)
	return found.Status, err
}

// Cancel stops a job and keeps the results that it has. A job that is done stays done.
func (q *Queue) Cancel(ctx context.Context, key string) error {
	return q.change(ctx, key, `UPDATE jobs SET cancelled = true WHERE id = $1 AND finished < total`)
}

// Delete stops a job and removes its lines and results.
func (q *Queue) Delete(ctx context.Context, key string) error {
	return q.change(ctx, key, `DELETE FROM jobs WHERE id = $1`)
}

// Sweep removes expired jobs. They stop answering when they expire, whether or
// not it has run.
func (q *Queue) Sweep(ctx context.Context) error {
	pool, err := q.db.Pool(ctx)
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, `DELETE FROM jobs WHERE expires_at <= now()`)
	return store.Unavailable(err)
}

func (q *Queue) change(ctx context.Context, key, statement string) error {
	found, err := q.find(ctx, key)
	if err != nil {
		return err
	}
	_, err = found.pool.Exec(ctx, statement, found.id)
	return store.Unavailable(err)
}

func (q *Queue) find(ctx context.Context, key string) (job, error) {
	if !store.IsKey(key) {
		return job{}, ErrNotFound
	}
	pool, err := q.db.Pool(ctx)
	if err != nil {
		return job{}, err
	}
	j := job{Status: Status{Key: key}, pool: pool}
	err = pool.QueryRow(ctx, `
		SELECT id, total, finished, failed, cancelled, expires_at FROM jobs
		WHERE key = $1 AND total IS NOT NULL AND expires_at > now()`, key,
	).Scan(&j.id, &j.Total, &j.Finished, &j.Failed, &j.cancelled, &j.ExpiresAt)
	j.ExpiresAt = j.ExpiresAt.UTC()
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return job{}, ErrNotFound
	case err != nil:
		return job{}, store.Unavailable(err)
	case j.cancelled:
		j.State = "cancelled"
	case j.Finished == j.Total:
		j.State = "done"
	default:
		j.State = "running"
	}
	return j, nil
}
