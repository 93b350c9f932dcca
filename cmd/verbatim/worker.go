package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// reconnectInterval is the wait between tries at a database that is not up yet.
const reconnectInterval = 2 * time.Second

type workerCmd struct {
	Database    string `env:"VERBATIM_DATABASE" required:"" placeholder:"URL" help:"The server's postgres:// URL."`
	Workers     *int   `env:"VERBATIM_WORKERS" placeholder:"N" help:"Lines to work on at once (default: two for each core)."`
	MetricsAddr string `env:"VERBATIM_METRICS_ADDR" placeholder:"HOST:PORT" help:"Serve /metrics on this address (default: listen on no port)."`

	sharedFlags
}

func (c *workerCmd) Run(ctx context.Context, std *stdio) error {
	// While one waits for the database, another has the core.
	workers := 2 * runtime.GOMAXPROCS(0)
	if c.Workers != nil {
		workers = *c.Workers
	}
	db, err := store.New(store.Config{Database: c.Database})
	if err := cmp.Or(err, c.check(), inRange("workers", int64(workers), 1)); err != nil {
		return usageError{err}
	}
	defer db.Close()
	if !db.IsPostgres() {
		return usageError{errors.New(`--database must be a postgres:// URL; on one machine, use "verbatim batch"`)}
	}
	log := slog.New(slog.NewJSONHandler(std.err, nil))
	service := c.service()
	defer service.Close()
	worker := jobs.Worker{Answer: service.Line, Chunks: workers, Timeout: time.Duration(c.Timeout), Log: log}
	if c.MetricsAddr != "" {
		stop, err := serveWorkerMetrics(c.MetricsAddr, &worker, log)
		if err != nil {
			return err
		}
		defer stop()
	}
	for ctx.Err() == nil {
		pool, err := db.Pool(ctx)
		if err == nil {
			return worker.Run(ctx, pool)
		}
		if errors.Is(err, store.ErrNewer) {
			return err
		}
		log.Warn("waiting for the database", "error", err)
		pause(ctx, reconnectInterval)
	}
	return nil
}
