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
	"golang.org/x/sync/semaphore"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const (
	// turn is how long a chunk starts new lines before the rest of it goes to
	// the back of the queue. It keeps a chunk's time limit short however slow its
	// lines are, and with it the wait to notice that a worker has died.
	turn = 3 * time.Second
	// storeAllowance is the time that a chunk has for its queries.
	storeAllowance = 7 * time.Second
	// entryWait is how long a chunk waits for the others in hand to end, or for a
	// chunk that is running alone, before it goes back to the queue.
	entryWait = 3 * time.Second
	// aloneFrom is the attempt from which a chunk runs with nothing beside it. A
	// line that ends the process ends every chunk in hand, so only then is it known
	// which one is to blame.
	aloneFrom = 3
	// mostTries is how often a line is begun alone before it is failed untried.
	mostTries = 3
)

// Answer is api.Service.Line.
type Answer func(ctx context.Context, line []byte) (out []byte, ok bool)

// Worker answers the lines of queued jobs.
type Worker struct {
	Answer Answer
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
	river.AddWorker(workers, newChunkWorker(w, pool))
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{
		Queues:  map[string]river.QueueConfig{queueName: {MaxWorkers: w.Chunks}},
		Workers: workers,
		Logger:  w.Log,
		// River's 100 ms between fetches is longer than a chunk takes.
		FetchCooldown:          2 * time.Millisecond,
		JobTimeout:             w.chunkLimit(),
		SoftStopTimeout:        w.chunkLimit(),
		LeaderElectionDisabled: true, // see keepUp
	})
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil {
		return err
	}
	w.Log.Info("working", "id", client.ID(), "chunks", w.Chunks)
	w.keepUp(ctx, pool)
	<-client.Stopped()
	return nil
}

func (w Worker) chunkLimit() time.Duration { return entryWait + turn + w.Timeout + storeAllowance }

type chunkWorker struct {
	river.WorkerDefaults[chunk]
	config Worker
	pool   *pgxpool.Pool
	turn   time.Duration
	// inHand has room for config.Chunks.
	inHand *semaphore.Weighted
}

func newChunkWorker(config Worker, pool *pgxpool.Pool) *chunkWorker {
	return &chunkWorker{config: config, pool: pool, turn: turn, inHand: semaphore.NewWeighted(int64(config.Chunks))}
}

// line is a line of a job, before and after it is answered.
type line struct {
	number, tries int
	input, output []byte
	ok            bool
}

// NextRetry replaces River's backoff, which soon grows to hours. What fails here
// is the database or the process, and a client is waiting.
func (*chunkWorker) NextRetry(job *river.Job[chunk]) time.Time {
	return time.Now().Add(time.Duration(min(job.Attempt, 10)) * time.Second)
}

// Work answers a chunk's open lines for one turn, and queues any that are left.
func (w *chunkWorker) Work(ctx context.Context, job *river.Job[chunk]) error {
	leave, err := w.enter(ctx, job.Attempt)
	if err != nil {
		return err
	}
	defer leave()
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

// enter waits until a chunk may run: beside others, or alone if it keeps failing.
func (w *chunkWorker) enter(ctx context.Context, attempt int) (leave func(), err error) {
	weight := int64(1)
	if attempt >= aloneFrom {
		weight = int64(w.config.Chunks)
	}
	ctx, cancel := context.WithTimeout(ctx, entryWait)
	defer cancel()
	if w.inHand.Acquire(ctx, weight) != nil {
		return nil, river.JobSnooze(time.Second) // which does not count as an attempt
	}
	return func() { w.inHand.Release(weight) }, nil
}

// attempt stores results for the first of the open lines, and returns how many.
// A retry stores each at once, so that it gets past the line where it stopped.
func (w *chunkWorker) attempt(ctx context.Context, job int64, open []line, attempt int) (done int, err error) {
	stored := 0
	for start := time.Now(); done < len(open) && time.Since(start) < w.turn; {
		if attempt < aloneFrom {
			w.answer(ctx, &open[done])
		} else if err := w.answerAlone(ctx, job, &open[done]); err != nil {
			return 0, err
		}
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

// answerAlone counts the try before it makes it, since it may not come back.
func (w *chunkWorker) answerAlone(ctx context.Context, job int64, l *line) error {
	if l.tries >= mostTries {
		l.output = api.ErrorLine(l.input, api.NewProblem(http.StatusInternalServerError, "worker_failed", "",
			"workers failed again and again at this line"))
		return nil
	}
	_, err := w.pool.Exec(ctx, `UPDATE job_lines SET tries = tries + 1 WHERE job_id = $1 AND number = $2`, job, l.number)
	if err == nil {
		w.answer(ctx, l)
	}
	return err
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
		SELECT number, tries, input FROM job_lines
		WHERE job_id = $1 AND number >= $2 AND number < $3 AND output IS NULL
			AND EXISTS (SELECT FROM jobs WHERE id = $1 AND NOT cancelled AND expires_at > now())
		ORDER BY number`, c.Job, c.First, c.End)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l line, err error) {
		err = row.Scan(&l.number, &l.tries, &l.input)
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
