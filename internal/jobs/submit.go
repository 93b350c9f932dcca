package jobs

import (
	"bytes"
	"context"
	"iter"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// MaxLines bounds a job.
const MaxLines = 1_000_000

const (
	// A chunk ends at whichever of these comes first. That is large enough to
	// make the queue's cost small, and small enough to redo after a crash.
	chunkLines = 100
	chunkBytes = 1 << 20
	// batchBytes of input are stored with one statement.
	batchBytes = 4 << 20
	// discardTimeout bounds the expiring of a failed upload, whose lines the next
	// sweep removes. If that fails too, they go at the job's usual age.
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

// Submit stores lines a batch at a time, so that a slow upload holds little
// memory and no connection. No line is worked on unless all were stored.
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
		_, _ = pool.Exec(ctx, `UPDATE jobs SET expires_at = now() WHERE id = $1`, up.job)
		return Status{}, err
	}
	return q.Status(ctx, key)
}

// upload is a job whose lines are still arriving.
type upload struct {
	pool *pgxpool.Pool
	job  int64
	// chunks covers the lines read so far. The last holds lastBytes of input.
	chunks    []chunk
	lastBytes int
	// batch holds the lines from stored up to total, each ended by a newline.
	batch         []byte
	stored, total int
}

func (u *upload) read(ctx context.Context, lines iter.Seq2[[]byte, error]) error {
	for line, err := range lines {
		if err != nil {
			return err
		}
		if u.total == MaxLines {
			return ErrTooManyLines
		}
		if u.add(line); len(u.batch) >= batchBytes {
			if err := u.flush(ctx); err != nil {
				return err
			}
		}
	}
	if u.total == 0 {
		return ErrNoLines
	}
	return u.flush(ctx)
}

func (u *upload) add(line []byte) {
	if u.total == 0 || u.lastBytes >= chunkBytes || u.total-u.chunks[len(u.chunks)-1].First == chunkLines {
		u.chunks, u.lastBytes = append(u.chunks, chunk{Job: u.job, First: u.total}), 0
	}
	u.batch = append(append(u.batch, line...), '\n')
	u.total, u.lastBytes = u.total+1, u.lastBytes+len(line)
	u.chunks[len(u.chunks)-1].End = u.total
}

func (u *upload) flush(ctx context.Context) error {
	defer admit.Drop(ctx)
	rest := u.batch
	u.batch = nil
	rows := pgx.CopyFromFunc(func() ([]any, error) {
		line, after, found := bytes.Cut(rest, []byte("\n"))
		if !found {
			return nil, nil
		}
		rest, u.stored = after, u.stored+1
		return []any{u.job, u.stored - 1, line}, nil
	})
	return store.Unavailable(pgx.BeginFunc(ctx, u.pool, func(tx pgx.Tx) error {
		// No line may outlast its job, which a sweep could remove meanwhile.
		if err := tx.QueryRow(ctx, `SELECT FROM jobs WHERE id = $1 FOR KEY SHARE`, u.job).Scan(); err != nil {
			return err
		}
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"job_lines"}, []string{"job_id", "number", "input"}, rows)
		return err
	}))
}

// enqueue makes the job visible and queues its chunks, both or neither.
func (u *upload) enqueue(ctx context.Context) error {
	client, err := river.NewClient(riverpgxv5.New(u.pool), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	inserts := make([]river.InsertManyParams, len(u.chunks))
	for i, c := range u.chunks {
		inserts[i].Args = c
	}
	return store.Unavailable(pgx.BeginFunc(ctx, u.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE jobs SET total = $2 WHERE id = $1`, u.job, u.total); err != nil {
			return err
		}
		_, err := client.InsertManyFastTx(ctx, tx, inserts)
		return err
	}))
}
