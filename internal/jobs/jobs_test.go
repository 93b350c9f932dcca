package jobs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// rig is a queue on an empty database.
type rig struct {
	*Queue
	t    *testing.T
	pool *pgxpool.Pool
}

func newRig(t *testing.T) rig {
	t.Helper()
	db, err := store.New(store.Config{Database: pgtest.Database(t)})
	check(t, err)
	t.Cleanup(db.Close)
	pool, err := db.Pool(t.Context())
	check(t, err)
	return rig{NewQueue(db, time.Hour), t, pool}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func linesOf(input string) iter.Seq2[[]byte, error] {
	return api.ServerLimits().Lines(strings.NewReader(input))
}

// shout answers a line in capitals, and fails one that says "bad".
func shout(_ context.Context, line []byte) ([]byte, bool) {
	return bytes.ToUpper(line), !bytes.Contains(line, []byte("bad"))
}

func (r rig) submit(input string) job {
	r.t.Helper()
	status, err := r.Submit(r.t.Context(), linesOf(input))
	check(r.t, err)
	found, err := r.find(r.t.Context(), status.Key)
	check(r.t, err)
	return found
}

// work runs a worker until the job is done.
func (r rig) work(j job, answer func(context.Context, []byte) ([]byte, bool)) {
	r.t.Helper()
	ctx, stop := context.WithTimeout(r.t.Context(), 3*time.Minute)
	defer stop()
	go func() {
		defer stop()
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if status, _ := r.Status(ctx, j.Key); status.State == "done" {
				return
			}
		}
	}()
	check(r.t, Worker{Answer: answer, Chunks: 3, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler)}.Run(ctx, r.pool))
}

// attempt makes one attempt at a small job, without River.
func (r rig) attempt(ctx context.Context, j job, attempt int, answer func(context.Context, []byte) ([]byte, bool)) error {
	r.t.Helper()
	w := chunkWorker{config: Worker{Answer: answer, Timeout: time.Minute}, pool: r.pool, turn: time.Hour}
	open, err := w.openLines(ctx, chunk{Job: j.id, End: j.Total})
	check(r.t, err)
	_, err = w.attempt(ctx, j.id, open, attempt)
	return err
}

// results reads pages until the last, or until one is empty.
func (r rig) results(j job, from int) string {
	r.t.Helper()
	var all []byte
	for {
		page, err := r.Results(r.t.Context(), j.Key, from)
		check(r.t, err)
		all, from = append(all, page.Lines...), from+page.Count
		if page.Last || page.Count == 0 {
			return string(all)
		}
	}
}

func (r rig) wantStatus(j job, want string) {
	r.t.Helper()
	s, err := r.Status(r.t.Context(), j.Key)
	check(r.t, err)
	if got := fmt.Sprintf("%s %d/%d, %d failed", s.State, s.Finished, s.Total, s.Failed); got != want {
		r.t.Errorf("status %q, want %q", got, want)
	}
}

func (r rig) wantResults(j job, want string) {
	r.t.Helper()
	if got := r.results(j, 0); got != want {
		r.t.Errorf("results %.300q, want %.300q", got, want)
	}
}

func (r rig) wantRows(table string, want int) {
	r.t.Helper()
	var got int
	check(r.t, r.pool.QueryRow(r.t.Context(), "SELECT count(*) FROM "+table).Scan(&got))
	if got != want {
		r.t.Errorf("%d rows in %s, want %d", got, table, want)
	}
}

func TestResultsComeInInputOrder(t *testing.T) {
	r := newRig(t)
	var input strings.Builder
	for i := range 1200 {
		fmt.Fprintf(&input, "line %d\n", i)
	}
	input.WriteString("a bad line with \x00 in it\n")
	for range 3 {
		input.WriteString(strings.Repeat("x", pageBytes/2) + "\n")
	}
	input.WriteString("last\n")
	j := r.submit(input.String())
	r.wantStatus(j, "running 0/1205, 0 failed")
	r.wantResults(j, "")

	r.work(j, shout)
	r.wantStatus(j, "done 1205/1205, 1 failed")
	r.wantResults(j, strings.ToUpper(input.String()))
	r.wantRows("job_lines WHERE input IS NOT NULL", 0)
	if got := r.results(j, 1204) + r.results(j, 1205) + r.results(j, 1<<40); got != "LAST\n" {
		t.Errorf("resumed with %q", got)
	}
	if page, err := r.Results(t.Context(), j.Key, 1201); err != nil || page.Count != 2 {
		t.Errorf("a page of long lines holds %d, want 2; error %v", page.Count, err)
	}
}

func TestSlowChunkIsFinishedInALaterTurn(t *testing.T) {
	r := newRig(t)
	j := r.submit("slow\nquick\n")
	r.work(j, func(ctx context.Context, line []byte) ([]byte, bool) {
		if string(line) == "slow" {
			time.Sleep(turn)
		}
		return shout(ctx, line)
	})
	r.wantResults(j, "SLOW\nQUICK\n")
	r.wantRows("river_job", 2)
}

func TestChunkWorkedTwiceCountsOnce(t *testing.T) {
	r := newRig(t)
	j := r.submit("bad\n")
	check(t, r.attempt(t.Context(), j, 1, func(ctx context.Context, _ []byte) ([]byte, bool) {
		check(t, r.attempt(ctx, j, 2, shout)) // another worker overtakes this one
		return []byte("late"), false
	}))
	r.wantStatus(j, "done 1/1, 1 failed")
	r.wantResults(j, "BAD\n")
}

func TestLineThatStopsWorkersFailsAlone(t *testing.T) {
	r := newRig(t)
	j := r.submit("before\n" + `{"id":7}` + "\nafter\n")
	for attempt := 1; attempt < aloneFrom+mostTries; attempt++ {
		ctx, die := context.WithCancel(t.Context())
		err := r.attempt(ctx, j, attempt, func(ctx context.Context, line []byte) ([]byte, bool) {
			if line[0] == '{' {
				die()
			}
			return shout(ctx, line)
		})
		if die(); !errors.Is(err, context.Canceled) {
			t.Fatalf("attempt %d: %v", attempt, err)
		}
	}
	r.wantResults(j, "BEFORE\n")
	check(t, r.attempt(t.Context(), j, aloneFrom+mostTries, shout))
	r.wantStatus(j, "done 3/3, 1 failed")
	if got := r.results(j, 1); !strings.HasPrefix(got, `{"id":7,"error":`) || !strings.HasSuffix(got, `"worker_failed"}}`+"\nAFTER\n") {
		t.Errorf("results %q", got)
	}
}

func TestCancelKeepsEarlierResultsAndTakesNoMore(t *testing.T) {
	r := newRig(t)
	j := r.submit("first\n" + `{"id":"x"}` + "\nthird\n")
	check(t, r.attempt(t.Context(), j, 2, func(ctx context.Context, line []byte) ([]byte, bool) {
		if line[0] == '{' {
			check(t, r.Cancel(ctx, j.Key))
		}
		return shout(ctx, line)
	}))
	r.wantStatus(j, "cancelled 1/3, 0 failed")
	if got := r.results(j, 0); !strings.HasPrefix(got, "FIRST\n"+`{"id":"x","error":`) || strings.Count(got, "job_cancelled") != 2 {
		t.Errorf("results %q", got)
	}
	check(t, r.attempt(t.Context(), j, 1, func(ctx context.Context, line []byte) ([]byte, bool) {
		t.Errorf("%q was worked on after the cancel", line)
		return shout(ctx, line)
	}))
}

func TestDoneJobStaysDone(t *testing.T) {
	r := newRig(t)
	j := r.submit("only\n")
	check(t, r.attempt(t.Context(), j, 1, shout))
	check(t, r.Cancel(t.Context(), j.Key))
	r.wantStatus(j, "done 1/1, 0 failed")
}

func TestExpiredAndDeletedJobsAreGone(t *testing.T) {
	r := newRig(t)
	kept, deleted := r.submit("kept\n"), r.submit("deleted\n")
	expired := r.submit("expired\n")
	_, err := r.pool.Exec(t.Context(), `UPDATE jobs SET expires_at = now() WHERE id = $1`, expired.id)
	check(t, err)
	check(t, r.Delete(t.Context(), deleted.Key))
	for name, key := range map[string]string{"expired": expired.Key, "deleted": deleted.Key, "NUL": "\x00"} {
		if _, err := r.Results(t.Context(), key, 0); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	check(t, r.Sweep(t.Context()))
	r.wantRows("job_lines", 1)
	r.wantStatus(kept, "running 0/1, 0 failed")
	if left := time.Until(kept.ExpiresAt); left < 50*time.Minute || left > time.Hour {
		t.Errorf("the job expires in %v, want an hour", left)
	}
}

func TestFailedUploadLeavesNothing(t *testing.T) {
	r := newRig(t)
	cut := errors.New("connection lost")
	_, err := r.Submit(t.Context(), func(yield func([]byte, error) bool) {
		for range 3 {
			yield(make([]byte, batchBytes/2), nil)
		}
		yield(nil, cut)
	})
	if !errors.Is(err, cut) {
		t.Errorf("cut upload: got %v", err)
	}
	if _, err := r.Submit(t.Context(), linesOf("\n \n")); !errors.Is(err, ErrNoLines) {
		t.Errorf("blank upload: got %v", err)
	}
	check(t, r.Sweep(t.Context()))
	for _, table := range []string{"jobs", "job_lines", "river_job"} {
		r.wantRows(table, 0)
	}
}

func TestTooManyShortLinesAreRefusedUnstored(t *testing.T) {
	r := newRig(t)
	if _, err := r.Submit(t.Context(), linesOf(strings.Repeat("{}\n", MaxLines+1))); !errors.Is(err, ErrTooManyLines) {
		t.Errorf("got %v", err)
	}
	r.wantRows("job_lines", 0)
}

// A chunk's attempts also count the crashes that its neighbours caused.
func TestLineIsNotBlamedForItsNeighbour(t *testing.T) {
	r := newRig(t)
	j := r.submit("slow and good\n")
	check(t, r.attempt(t.Context(), j, 20, shout))
	r.wantStatus(j, "done 1/1, 0 failed")
}

func TestChunkThatKeepsFailingRunsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newChunkWorker(Worker{Chunks: 3}, nil)
		for _, test := range []struct {
			inHand, next int // attempts
			enters       bool
		}{{1, aloneFrom - 1, true}, {1, aloneFrom, false}, {aloneFrom, 1, false}, {aloneFrom, aloneFrom, false}} {
			leave, err := w.enter(t.Context(), test.inHand)
			check(t, err)
			leaveNext, err := w.enter(t.Context(), test.next)
			if _, snoozed := errors.AsType[*river.JobSnoozeError](err); snoozed == test.enters {
				t.Errorf("%+v: got %v", test, err)
			}
			if leave(); err == nil {
				leaveNext()
			}
		}
	})
}

func TestWorkerTendsItsOwnQueueAndNoOther(t *testing.T) {
	r := newRig(t)
	j := r.submit(strings.Repeat("line\n", 4*chunkLines))
	_, err := r.pool.Exec(t.Context(), `
		UPDATE river_job SET attempt = 1, attempted_at = now() - interval '9 days',
			state = (ARRAY['running', 'retryable', 'scheduled', 'discarded'])[id]::river_job_state,
			finalized_at = CASE WHEN id = 4 THEN now() END;
		INSERT INTO river_job (kind, queue, state, args, max_attempts, attempted_at, finalized_at)
			SELECT 'send_mail', 'default', state, args, max_attempts, attempted_at, finalized_at FROM river_job;
		INSERT INTO river_job (kind, queue, state, args, max_attempts, finalized_at) VALUES
			('send_mail', 'default', 'completed', '{}', 1, now() - interval '9 days'),
			('verbatim_chunk', 'verbatim', 'completed', '{}', 1, now() - interval '9 days');
		CREATE TABLE theirs AS SELECT * FROM river_job WHERE kind = 'send_mail'`)
	check(t, err)
	r.work(j, func(ctx context.Context, line []byte) ([]byte, bool) {
		r.wantRows("river_leader", 0)
		return shout(ctx, line)
	})
	r.wantStatus(j, "done 400/400, 0 failed")
	r.wantRows("(SELECT * FROM theirs INTERSECT SELECT * FROM river_job) AS untouched", 5)
	r.wantRows("river_job WHERE queue = 'verbatim'", 4)
}
