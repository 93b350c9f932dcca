package jobs

import (
	"context"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	maxLines = 1_000_000
	// A chunk ends at whichever of these comes first. That is large enough to
	// make the queue's cost small, and small enough to redo after a crash.
	chunkLines = 100
	chunkBytes = 1 << 20
	// discardTimeout bounds the removal of a failed upload. If that fails too,
	// the lines go when the job expires.
	discardTimeout = 10 * time.Second
)

// chunk is a River job: the lines of one job from First up to End. Its JSON is
// stored, so its names are fixed.
type chunk struct {
	Job   int64 `json:"job"`
	First int   `json:"first"`
	End   int   `json:"end"`
}

func (chunk) Kind() string { return "verbatim_chunk" }

// InsertOpts names a queue that no other user of River in the database has.
func (chunk) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: queueName} }

const queueName = "verbatim"

// Submit stores lines a chunk at a time, so that a slow upload holds neither
// memory nor a connection. No line is worked on unless all were stored.
func (q *Queue) Submit(ctx context.Context, lines iter.Seq2[[]byte, error]) (Status, error) {
	pool, err := q.db.Pool(ctx)
	if err != nil {
		return Status{}, err
	}
	key, up := store.NewKey(), upload{pool: pool}
	err = pool.QueryRow(ctx, `INSERT INTO jobs (key, expires_at) VALUES ($1, now() + $2) RETURNING id`,
		key, q.retention).Scan(&up.job)
	if err != nil {
		return Status{}, store.Unavailable(err)
	}
	if err = up.read(ctx, lines); err == nil {
		err = up.enqueue(ctx)
	}
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), discardTimeout)
		defer cancel()
		_, _ = pool.Exec(ctx, deleteJob, up.job)
		return Status{}, err
	}
	return q.Status(ctx, key)
}

// upload is a job whose lines are still arriving.
type upload struct {
	pool   *pgxpool.Pool
	job    int64
	total  int
	chunks []river.InsertManyParams
	// rows is the chunk that is being gathered, and size its input in bytes.
	rows [][]any
	size int
}

func (u *upload) read(ctx context.Context, lines iter.Seq2[[]byte, error]) error {
	for line, err := range lines {
		if err != nil {
			return err
		}
		if u.total == maxLines {
			return api.NewProblem(http.StatusRequestEntityTooLarge, "too_large", "",
				fmt.Sprintf("the job has more lines than the limit of %d", maxLines))
		}
		u.rows = append(u.rows, []any{u.job, u.total, line})
		u.total++
		if u.size += len(line); u.size >= chunkBytes || len(u.rows) == chunkLines {
			if err := u.flush(ctx); err != nil {
				return err
			}
		}
	}
	if u.total == 0 {
		return api.NewProblem(http.StatusUnprocessableEntity, "no_lines", "", "the job is empty; send one JSON request a line")
	}
	return u.flush(ctx)
}

func (u *upload) flush(ctx context.Context) error {
	if len(u.rows) == 0 {
		return nil
	}
	_, err := u.pool.CopyFrom(ctx, pgx.Identifier{"job_lines"}, []string{"job_id", "number", "input"}, pgx.CopyFromRows(u.rows))
	u.chunks = append(u.chunks, river.InsertManyParams{Args: chunk{Job: u.job, First: u.total - len(u.rows), End: u.total}})
	u.rows, u.size = nil, 0
	return store.Unavailable(err)
}

// enqueue makes the job visible and queues its chunks, both or neither.
func (u *upload) enqueue(ctx context.Context) error {
	client, err := river.NewClient(riverpgxv5.New(u.pool), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	return store.Unavailable(pgx.BeginFunc(ctx, u.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE jobs SET total = $2 WHERE id = $1`, u.job, u.total); err != nil {
			return err
		}
		_, err := client.InsertManyFastTx(ctx, tx, u.chunks)
		return err
	}))
}
