package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/store"
	"github.com/verbatim-summarizer/verbatim/web"
)

const (
	// defaultRateLimit, in requests a minute, leaves room to drag the page's slider.
	defaultRateLimit = 600
	// replyAllowance is the time to send a reply after the request's own limit.
	replyAllowance = 10 * time.Second
	// heapLimit is for the default flags, and grows in step with them.
	heapLimit     = 768 << 20
	sweepInterval = time.Minute
)

type serveCmd struct {
	Addr string `env:"VERBATIM_ADDR" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Address to listen on (default: ${default})."`

	Database     string   `env:"VERBATIM_DATABASE" placeholder:"PATH|URL" group:"Storage" help:"A SQLite file or a postgres:// URL (default: a file in your data folder, made on the first save)."`
	Retention    duration `env:"VERBATIM_RETENTION" placeholder:"TIME" group:"Storage" help:"Remove saved summaries at this age, such as 90d (default: never)."`
	MaxSaved     int64    `env:"VERBATIM_MAX_SAVED" placeholder:"MIB" group:"Storage" help:"Refuse to save past this total, in MiB (default: no cap)."`
	JobRetention duration `env:"VERBATIM_JOB_RETENTION" default:"7d" placeholder:"TIME" group:"Storage" help:"Remove jobs at this age (default: ${default})."`

	APIKey       []string  `env:"VERBATIM_API_KEY" name:"api-key" placeholder:"KEY" group:"Access" help:"Require this bearer token under /api/v1, and for the briefing; the other pages stay open. May be repeated."`
	Host         []string  `env:"VERBATIM_HOST" placeholder:"NAME" group:"Access" help:"Answer to this host name, and to no others but localhost and IP addresses. May be repeated."`
	RateLimit    *int      `env:"VERBATIM_RATE_LIMIT" placeholder:"N" group:"Access" help:"Requests a minute for each client, or 0 for no limit (default: 600, and no limit for loopback)."`
	TrustedProxy []network `env:"VERBATIM_TRUSTED_PROXY" placeholder:"CIDR" group:"Access" help:"Believe X-Forwarded-For from this range. May be repeated."`

	Capacity int   `env:"VERBATIM_CAPACITY" default:"64" placeholder:"N" group:"Limits" help:"Short requests to work on at once; the other bounds grow with it (default: ${default})."`
	MaxJob   int64 `env:"VERBATIM_MAX_JOB" default:"1024" placeholder:"MIB" group:"Limits" help:"Largest job, in MiB (default: ${default})."`

	Poll duration `env:"VERBATIM_POLL" default:"30m" placeholder:"TIME" group:"Feeds" help:"Time between polls of a feed (default: ${default})."`
	keepFlag

	sharedFlags
}

func (c *serveCmd) check() error {
	if _, _, err := net.SplitHostPort(c.Addr); err != nil {
		return fmt.Errorf("--addr must be a host and port such as 127.0.0.1:8080, not %q", c.Addr)
	}
	// An unset shell variable must not leave the API open.
	if _, set := os.LookupEnv("VERBATIM_API_KEY"); len(c.APIKey) == 0 && (set || c.APIKey != nil) {
		return errors.New("--api-key or VERBATIM_API_KEY is set but empty")
	}
	for _, key := range c.APIKey {
		if key == "" || strings.ContainsFunc(key, unicode.IsSpace) {
			return errors.New("--api-key must not be empty or hold spaces")
		}
	}
	for _, host := range c.Host {
		if host == "" || strings.ContainsAny(host, "/* ") {
			return fmt.Errorf("--host must be a name such as verbatim.example.org, not %q", host)
		}
	}
	if time.Duration(c.Poll) < time.Second {
		return errors.New("--poll must be at least 1s")
	}
	if c.JobRetention == 0 {
		return errors.New("--job-retention must be more than 0")
	}
	return cmp.Or(
		c.sharedFlags.check(), c.keepFlag.check(), inRange("max-saved", c.MaxSaved, 0), inRange("max-job", c.MaxJob, 1),
		inRange("capacity", int64(c.Capacity), 1), inRange("rate-limit", int64(c.rateLimit()), 0),
	)
}

func (c *serveCmd) rateLimit() int {
	if c.RateLimit == nil {
		return defaultRateLimit
	}
	return *c.RateLimit
}

// limitHeap makes the collector work harder near the memory ceiling, which it
// would otherwise pass with garbage. A GOMEMLIMIT setting is left alone.
func (c *serveCmd) limitHeap() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usual := api.ServerLimits()
	size := max(1, float64(c.MaxText<<20)/float64(usual.TextBytes), float64(c.MaxFile<<20)/float64(usual.FileBytes))
	debug.SetMemoryLimit(int64(min(heapLimit*size*max(1, float64(c.Capacity)/web.DefaultCapacity), 1<<60)))
}

func (c *serveCmd) Run(ctx context.Context, std *stdio) error {
	if err := c.check(); err != nil {
		return usageError{err}
	}
	log := slog.New(slog.NewJSONHandler(std.err, nil))
	service := c.service()
	defer service.Close()
	service.Warm()
	c.limitHeap()
	config := web.Config{
		Service: service, Log: log, Timeout: time.Duration(c.Timeout), Capacity: c.Capacity, JobBytes: c.MaxJob << 20,
		APIKeys: c.APIKey, Hosts: c.Host, RateLimit: c.rateLimit(), LimitLoopback: c.RateLimit != nil,
		TrustedProxies: prefixes(c.TrustedProxy), Stopping: ctx.Done(),
	}
	if database := cmp.Or(c.Database, defaultDatabase()); database == "" {
		log.Warn("saving is off: there is no home folder, and no --database")
	} else {
		closeStorage, err := c.openStorage(ctx, database, &config)
		if err != nil {
			return err
		}
		defer closeStorage()
	}
	return serve(ctx, c.Addr, config)
}

// openStorage gives config its store and queue, and removes what expires in them.
// A database that is down does not stop the server, but one that is too new does.
func (c *serveCmd) openStorage(ctx context.Context, database string, config *web.Config) (closeStorage func(), err error) {
	db, err := store.New(store.Config{Database: database, Retention: time.Duration(c.Retention), MaxBytes: c.MaxSaved << 20})
	if err != nil {
		return nil, usageError{err}
	}
	if err := db.Check(ctx); errors.Is(err, store.ErrNewer) {
		db.Close()
		return nil, err
	} else if err != nil {
		config.Log.Warn("starting without the database", "error", err)
	}
	config.Store = db
	config.Briefer = briefing.New(db, time.Now)
	config.Feeds = feed.New(feed.Config{
		Store: db, Fetch: c.links(), Interval: time.Duration(c.Poll), Keep: c.keep(), Log: config.Log,
	})
	sweeps := []func(context.Context) error{config.Feeds.Sweep, db.Sweep}
	if db.IsPostgres() {
		config.Jobs = jobs.NewQueue(db, time.Duration(c.JobRetention))
		sweeps = append(sweeps, config.Jobs.Sweep)
	}
	ctx, stop := context.WithCancel(ctx)
	var sweepers sync.WaitGroup
	sweepers.Go(func() { config.Feeds.Run(ctx) })
	for _, sweep := range sweeps {
		sweepers.Go(func() { keepSweeping(ctx, sweep, config.Log) })
	}
	return func() {
		stop()
		sweepers.Wait()
		config.Feeds.Close()
		db.Close()
	}, nil
}

func keepSweeping(ctx context.Context, sweep func(context.Context) error, log *slog.Logger) {
	for ctx.Err() == nil {
		if err := sweep(ctx); err != nil && ctx.Err() == nil {
			log.Warn("expired data was not removed", "error", err)
		}
		pause(ctx, sweepInterval)
	}
}

// pause waits for a time, or until ctx ends.
func pause(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}

// defaultDatabase is in the user's data folder, or empty if there is none.
func defaultDatabase() string {
	folder := os.Getenv("XDG_DATA_HOME")
	home, _ := os.UserHomeDir() // empty on error
	switch {
	case filepath.IsAbs(folder):
	case home == "":
		return ""
	case runtime.GOOS == "windows":
		folder = cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local"))
	case runtime.GOOS == "darwin":
		folder = filepath.Join(home, "Library", "Application Support")
	default:
		folder = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(folder, "verbatim", "saved.db")
}

// serve answers requests until ctx ends, and then finishes those in flight.
func serve(ctx context.Context, addr string, config web.Config) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; --addr sets another address", err)
	}
	bound, isTCP := listener.Addr().(*net.TCPAddr)
	config.Loopback = isTCP && bound.IP.IsLoopback()
	server := &http.Server{
		Handler:           web.New(config),
		ReadHeaderTimeout: min(10*time.Second, config.Timeout),
		ReadTimeout:       config.Timeout,
		WriteTimeout:      config.Timeout + replyAllowance,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	config.Log.Info("listening", "url", "http://"+listener.Addr().String(), "version", buildVersion())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	config.Log.Info("stopping")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.WriteTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		return errors.Join(errors.New("some requests were cut short"), server.Close())
	}
	return nil
}
