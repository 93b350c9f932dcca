package jobs

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const (
	// turn is how long a chunk starts new lines before the rest of it goes to
	// the back of the queue. It keeps a chunk's time limit short however slow its
	// lines are, and with it the wait to notice that a worker has died.
	turn = 3 * time.Second
	// storeAllowance is the time that a chunk has for its queries.
	storeAllowance = 7 * time.Second
	// lastAttempt is the attempt at which a chunk's first open line is failed
	// without being tried. Retries store each result at once, so that is the
	// line at which they all stopped.
	lastAttempt = 8
)

// Worker answers the lines of queued jobs.
type Worker struct {
	// Answer is api.Service.Line.
	Answer func(ctx context.Context, line []byte) (out []byte, ok bool)
	// Chunks is the number of chunks worked on at once.
	Chunks int
	// Timeout bounds one line.
	Timeout time.Duration
	Log     *slog.Logger
}

// Run works until ctx ends, then finishes the chunks that it holds. It outlasts
// restarts of the database.
func (w Worker) Run(ctx context.Context, pool *pgxpool.Pool) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, &chunkWorker{config: w, pool: pool, turn: turn})
	limit := turn + w.Timeout + storeAllowance
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{
		Queues:  map[string]river.QueueConfig{queueName: {MaxWorkers: w.Chunks}},
		Workers: workers,
		Logger:  w.Log,
		// River's 100 ms between fetches is longer than a chunk takes.
		FetchCooldown:               2 * time.Millisecond,
		JobTimeout:                  limit,
		RescueStuckJobsAfter:        limit + time.Second,
		SoftStopTimeout:             limit,
		CompletedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil {
		return err
	}
	w.Log.Info("working", "id", client.ID(), "chunks", w.Chunks)
	<-client.Stopped()
	return nil
}

type chunkWorker struct {
	river.WorkerDefaults[chunk]
	config Worker
	pool   *pgxpool.Pool
	turn   time.Duration
}

// line is a line of a job, before and after it is answered.
type line struct {
	number        int
	input, output []byte
	ok            bool
}

// NextRetry replaces River's backoff, which soon grows to hours. What fails here
// is the database or the process, and a client is waiting.
func (*chunkWorker) NextRetry(job *river.Job[chunk]) time.Time {
	return time.Now().Add(time.Duration(job.Attempt) * time.Second)
}

// Work answers a chunk's open lines for one turn, and queues any that are left.
func (w *chunkWorker) Work(ctx context.Context, job *river.Job[chunk]) error {
	open, err := w.openLines(ctx, job.Args)
	if err != nil || len(open) == 0 {
		return err
	}
	done, err := w.attempt(ctx, job.Args.Job, open, job.Attempt)
	if err != nil || done == len(open) {
		return err
	}
	rest := job.Args
	rest.First = open[done].number
	_, err = river.ClientFromContext[pgx.Tx](ctx).Insert(ctx, rest, nil)
	return err
}

// attempt stores results for the first of the open lines, and returns how many.
func (w *chunkWorker) attempt(ctx context.Context, job int64, open []line, attempt int) (done int, err error) {
	if attempt >= lastAttempt {
		open[0].output = api.ErrorLine(open[0].input, api.NewProblem(http.StatusInternalServerError, "worker_failed", "",
			"workers failed again and again at this line"))
		return 1, w.store(ctx, job, open[:1])
	}
	stored := 0
	for start := time.Now(); done < len(open) && time.Since(start) < w.turn; {
		w.answer(ctx, &open[done])
		if ctx.Err() != nil {
			return 0, ctx.Err() // not the line's fault, so not its result
		}
		if done++; attempt > 1 {
			if err := w.store(ctx, job, open[stored:done]); err != nil {
				return 0, err
			}
			stored = done
		}
	}
	return done, w.store(ctx, job, open[stored:done])
}

func (w *chunkWorker) answer(ctx context.Context, l *line) {
	ctx, cancel := context.WithTimeout(ctx, w.config.Timeout)
	defer cancel()
	l.output, l.ok = w.config.Answer(ctx, l.input)
}

// openLines returns a chunk's lines that have no result, or none if the job is
// cancelled, expired or gone.
func (w *chunkWorker) openLines(ctx context.Context, c chunk) ([]line, error) {
	rows, err := w.pool.Query(ctx, `
		SELECT number, input FROM job_lines
		WHERE job_id = $1 AND number >= $2 AND number < $3 AND output IS NULL
			AND EXISTS (SELECT FROM jobs WHERE id = $1 AND NOT cancelled AND expires_at > now())
		ORDER BY number`, c.Job, c.First, c.End)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l line, err error) {
		err = row.Scan(&l.number, &l.input)
		return l, err
	})
}

// store gives lines their results and counts them, in one statement. A line that
// has a result keeps it and is not counted again. Locking the job's row first
// means that no result lands after a cancel, and that a delete cannot deadlock
// with it.
func (w *chunkWorker) store(ctx context.Context, job int64, lines []line) error {
	if len(lines) == 0 {
		return nil
	}
	numbers, outputs, oks := make([]int, len(lines)), make([][]byte, len(lines)), make([]bool, len(lines))
	for i, l := range lines {
		numbers[i], outputs[i], oks[i] = l.number, l.output, l.ok
	}
	_, err := w.pool.Exec(ctx, `
		WITH job AS (SELECT id FROM jobs WHERE id = $1 AND NOT cancelled FOR NO KEY UPDATE),
		written AS (
			UPDATE job_lines AS l SET output = r.output, input = NULL
			FROM unnest($2::integer[], $3::bytea[], $4::boolean[]) AS r (number, output, ok)
			WHERE l.job_id = (SELECT id FROM job) AND l.number BETWEEN $5 AND $6
				AND l.number = r.number AND l.output IS NULL
			RETURNING r.ok
		)
		UPDATE jobs SET
			finished = finished + (SELECT count(*) FROM written),
			failed = failed + (SELECT count(*) FROM written WHERE NOT ok)
		WHERE id = (SELECT id FROM job)`,
		job, numbers, outputs, oks, numbers[0], numbers[len(numbers)-1])
	return err
}
