package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

const threeLineJob = bridgeRequest + "\r\n\r\nnot JSON\n" + `{"id": 3, "articles": [{"text": "The ferry will run all night."}]}`

func withJobQueue(t *testing.T, config Config) Config {
	config.Store = newAPIStore(t, pgtest.Database(t))
	config.Jobs = jobs.NewQueue(config.Store, time.Hour)
	return withAPIService(t, config)
}

func (r apiRig) submitJob(t *testing.T) (path string) {
	t.Helper()
	return r.call(t, http.MethodPost, jobsRoute, threeLineJob, "Content-Type", jsonLines).want(t, 202, "").header.Get("Location")
}

// followJob returns once the stream has begun.
func (r apiRig) followJob(t *testing.T, path string) (readAll func() (string, error)) {
	t.Helper()
	response, err := http.Get(r.url + path + "/results")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return func() (string, error) {
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
}

func TestAPIJobStreamWaitsForEveryLine(t *testing.T) {
	config := withJobQueue(t, Config{})
	rig := newAPIRig(t, config)
	path := rig.submitJob(t)
	readAll := rig.followJob(t, path)

	pool, err := config.Store.Pool(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var worker sync.WaitGroup
	t.Cleanup(worker.Wait)
	worker.Go(func() {
		w := jobs.Worker{Answer: config.Service.Line, Chunks: 1, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler)}
		if err := w.Run(t.Context(), pool); err != nil && !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	var want []string
	for line := range config.Service.Limits().Lines(strings.NewReader(threeLineJob)) {
		out, _ := config.Service.Line(t.Context(), line)
		want = append(want, string(out)+"\n")
	}
	if got, err := readAll(); err != nil || got != strings.Join(want, "") {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if got := rig.call(t, http.MethodGet, path+"/results?from=2", "").body; got != want[2] {
		t.Errorf("resumed with %s", got)
	}
	if got := rig.call(t, http.MethodGet, path, "").body; !strings.Contains(got, `"state":"done","total":3,"finished":3,"failed":1`) {
		t.Errorf("status %s", got)
	}
}

func TestAPIJobIsCancelledAndDeleted(t *testing.T) {
	rig := newAPIRig(t, withJobQueue(t, Config{}))
	path := rig.submitJob(t)
	readAll := rig.followJob(t, path)
	if got := rig.call(t, http.MethodPost, path+"/cancel", "").body; !strings.Contains(got, `"state":"cancelled"`) {
		t.Errorf("status %s", got)
	}
	if got, err := readAll(); err != nil || strings.Count(got, "job_cancelled") != 3 {
		t.Errorf("got %s, %v", got, err)
	}
	rig.call(t, http.MethodGet, path+"/results?from=-1", "").want(t, 422, "invalid_value")
	rig.call(t, http.MethodDelete, path, "").want(t, 204, "")
	rig.call(t, http.MethodGet, path, "").want(t, 404, "not_found")
	rig.call(t, http.MethodGet, path+"/results", "").want(t, 404, "not_found")
}

func TestAPIJobStreamBreaksVisiblyAtShutdown(t *testing.T) {
	stopping := make(chan struct{})
	rig := newAPIRig(t, withJobQueue(t, Config{Stopping: stopping}))
	readAll := rig.followJob(t, rig.submitJob(t))
	close(stopping)
	if _, err := readAll(); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v, want a broken stream", err)
	}
}

func TestAPIJobRefusals(t *testing.T) {
	rig := newAPIRig(t, withJobQueue(t, Config{JobBytes: 100}))
	rig.call(t, http.MethodPost, jobsRoute, "\n", "Content-Type", jsonLines).want(t, 422, "no_lines")
	rig.call(t, http.MethodPost, jobsRoute, "{}", "Content-Type", "text/csv").want(t, 415, "unsupported_media_type")
	rig.call(t, http.MethodPost, jobsRoute, threeLineJob, "Content-Type", jsonLines).want(t, 413, "too_large")

	unsized, err := http.Post(rig.url+jobsRoute, jsonLines, io.MultiReader(strings.NewReader(threeLineJob)))
	if err != nil {
		t.Fatal(err)
	}
	defer unsized.Body.Close()
	if unsized.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("a body of unstated length got %d", unsized.StatusCode)
	}
}

func TestAPIJobsPointToBatchWithoutPostgres(t *testing.T) {
	reply := newAPIRig(t, Config{}).call(t, http.MethodPost, jobsRoute, threeLineJob, "Content-Type", jsonLines).want(t, 501, "jobs_unavailable")
	if !strings.Contains(reply.body, "verbatim batch") {
		t.Errorf("got %s", reply.body)
	}
}
