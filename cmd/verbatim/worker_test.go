//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

// jobStatus is the zero status while the database is down.
func jobStatus(server *process, path string) (status jobs.Status) {
	if code, reply, err := server.try(http.MethodGet, path, ""); err == nil && code == http.StatusOK {
		must(server.t, json.Unmarshal([]byte(reply), &status))
	}
	return status
}

// stallingSite never answers its first request, so that a worker is certain to
// be holding a chunk when it is killed.
func stallingSite(t *testing.T) (url string, stalled *atomic.Bool) {
	stalled = new(atomic.Bool)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !stalled.Swap(true) {
			<-r.Context().Done()
		}
		_, _ = io.WriteString(w, "The night ferry will run again from June.")
	}))
	t.Cleanup(site.Close)
	return site.URL, stalled
}

func TestWorkerServesMetrics(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	server := launchServer(t, "serve", "--database", database)
	worker := launch(t, "worker", "--database", database, "--metrics-addr", "127.0.0.1:0")
	worker.url = worker.awaitLog("listening")["url"].(string)
	key := keyOf(server.want(202, http.MethodPost, "/api/v1/jobs", ferryRequest(1)+"\n"+ferryRequest(2)+"\nnot JSON"))
	server.want(200, http.MethodGet, "/api/v1/jobs/"+key+"/results", "")
	metrics := worker.want(200, http.MethodGet, "/metrics", "")
	for _, want := range []string{`lines_total{result="ok"} 2`, `lines_total{result="failed"} 1`, "line_duration_seconds_count 3"} {
		if !strings.Contains(metrics, "verbatim_worker_"+want) {
			t.Errorf("%s is not among the metrics", want)
		}
	}
}

// It takes over half a minute, most of it the wait before the dead worker's
// chunks are taken back.
func TestJobSurvivesAKilledWorkerAndADatabaseCrash(t *testing.T) {
	t.Parallel()
	const lines, linkLine, badEvery = 10_000, 3001, 1000
	postgres := pgtest.NewServer(t)
	site, stalled := stallingSite(t)
	var input strings.Builder
	for i := range lines {
		switch {
		case i == linkLine:
			input.WriteString(`{"articles":[{"url":"` + site + `"}]}` + "\n")
		case i%badEvery == 0:
			input.WriteString("not JSON\x00\xff\n")
		default:
			input.WriteString(ferryRequest(i) + "\n")
		}
	}
	server := launchServer(t, "serve", "--database", postgres.URL)
	workers := map[any]*process{}
	for range 2 {
		worker := launch(t, "worker", "--database", postgres.URL, "--fetch-allow", "127.0.0.1", "--timeout", "15s")
		workers[worker.awaitLog("working")["id"]] = worker
	}
	path := "/api/v1/jobs/" + keyOf(server.want(202, http.MethodPost, "/api/v1/jobs", input.String()))

	eventually(t, "a worker is at the link", stalled.Load)
	var holder string
	pgtest.Exec(t, postgres.URL, fmt.Sprintf(`SELECT attempted_by[cardinality(attempted_by)] FROM river_job
		WHERE %d <@ int4range((args->'first')::integer, (args->'end')::integer) ORDER BY id DESC LIMIT 1`, linkLine), &holder)
	workers[holder].kill()
	midway := jobStatus(server, path)
	postgres.Crash()
	if midway.State != "running" {
		t.Fatalf("the job was %+v before the crash", midway)
	}
	server.want(200, http.MethodPost, "/api/v1/summary", ferryRequest(1))
	server.want(503, http.MethodGet, path, "")
	postgres.Start()
	restarted := time.Now()

	var status jobs.Status
	eventually(t, "the job is done", func() bool {
		time.Sleep(200 * time.Millisecond)
		status = jobStatus(server, path)
		return status.State == "done"
	})
	t.Logf("crashed at %d lines, and was done %.0f s after the restart", midway.Finished, time.Since(restarted).Seconds())
	if status.Total != lines || status.Finished != lines || status.Failed != lines/badEvery {
		t.Errorf("status %+v", status)
	}
	var batch strings.Builder
	run(t.Context(), []string{"batch", "-"}, &stdio{in: strings.NewReader(input.String()), out: &batch, err: io.Discard})
	got := server.want(200, http.MethodGet, path+"/results", "")
	if count := strings.Count(got, "\n"); count != lines || got != batch.String() {
		t.Errorf("%d results, equal to batch's: %v", count, got == batch.String())
	}
}

// newsJob is 10,000 requests of one real article each.
func newsJob(b *testing.B) (input string, lines int) {
	data, err := os.ReadFile("../../../shared/eval/cnndm.jsonl")
	if err != nil {
		b.Skipf("it needs the evaluation data: %v", err)
	}
	var once strings.Builder
	for line := range strings.Lines(string(data)) {
		var request struct {
			Articles json.RawMessage `json:"articles"`
		}
		must(b, json.Unmarshal([]byte(line), &request))
		must(b, json.NewEncoder(&once).Encode(request))
		lines++
	}
	repeats := 10_000 / lines
	return strings.Repeat(once.String(), repeats), lines * repeats
}

// BenchmarkJob times a job from its acceptance until it is done, on workers that
// have one core each.
func BenchmarkJob(b *testing.B) {
	input, lines := newsJob(b)
	for _, count := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", count), func(b *testing.B) {
			database := pgtest.Database(b)
			server := launchServer(b, "serve", "--database", database)
			var workers []*process
			for i := range count {
				workers = append(workers, launch(b, "GOMAXPROCS=1", "worker", "--database", database))
				workers[i].awaitLog("working")
			}
			var walStart string
			pgtest.Exec(b, database, `SELECT pg_current_wal_lsn()::text`, &walStart)
			var uploading, working, cpu time.Duration
			for b.Loop() {
				start := time.Now()
				path := "/api/v1/jobs/" + keyOf(server.want(202, http.MethodPost, "/api/v1/jobs", input))
				accepted := time.Now()
				eventually(b, "the job is done", func() bool { return jobStatus(server, path).State == "done" })
				uploading, working = uploading+accepted.Sub(start), working+time.Since(accepted)
			}
			for _, worker := range workers {
				worker.kill()
				cpu += worker.cmd.ProcessState.UserTime() + worker.cmd.ProcessState.SystemTime()
			}
			var wal, resultBytes float64
			pgtest.Exec(b, database, `SELECT (pg_current_wal_lsn() - '`+walStart+`')::float8`, &wal)
			pgtest.Exec(b, database, `SELECT avg(length(output))::float8 FROM job_lines`, &resultBytes)
			total := float64(lines * b.N)
			b.ReportMetric(total/working.Seconds(), "lines/s")
			b.ReportMetric(total/uploading.Seconds(), "uploaded-lines/s")
			b.ReportMetric(float64(cpu.Microseconds())/total, "worker-µs/line")
			b.ReportMetric(float64(len(input)/lines), "input-B/line")
			b.ReportMetric(resultBytes, "result-B/line")
			b.ReportMetric(wal/total, "WAL-B/line")
		})
	}
}
