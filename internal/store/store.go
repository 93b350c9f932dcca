// Package store keeps saved summaries in SQLite or PostgreSQL, and owns the
// database's schema. Its errors wrap an *api.Problem that is fit to show to a
// user; the rest of their text is for the operator's log.
package store

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Config says where summaries are kept, for how long and how many.
type Config struct {
	// Database is a postgres:// URL or the path of a SQLite file.
	Database string
	// Retention is the age at which a summary expires. Zero means never.
	Retention time.Duration
	// MaxBytes caps the compressed size of all summaries. Zero means no cap.
	MaxBytes int64
}

// Store connects and migrates on first use, and tries again on each use until
// that succeeds, so a server can start while its database is down.
type Store struct {
	config   Config
	now      func() time.Time
	postgres *pgxpool.Config // nil for SQLite

	// turn guards conn. Unlike a mutex, a wait for it can be cancelled.
	turn chan struct{}
	conn *connection
}

// ErrNewer is wrapped by the error for a database or a record that a later
// release wrote.
var ErrNewer = errors.New("written by a newer release of Verbatim")

// New checks the form of config.Database. It neither connects nor creates a file.
func New(config Config) (*Store, error) {
	s := &Store{config: config, now: time.Now, turn: make(chan struct{}, 1)}
	switch scheme, _, isURL := strings.Cut(config.Database, "://"); {
	case config.Database == "":
		return nil, errors.New("no database is named")
	case !isURL:
		return s, nil
	case scheme != "postgres" && scheme != "postgresql":
		return nil, fmt.Errorf("the database must be a file path or a postgres:// URL, not %s://", scheme)
	}
	var err error
	if s.postgres, err = postgresConfig(config.Database); err != nil {
		return nil, err
	}
	return s, nil
}

// IsPostgres reports whether the store is on PostgreSQL.
func (s *Store) IsPostgres() bool { return s.postgres != nil }

// Pool returns the migrated PostgreSQL database. IsPostgres must be true.
func (s *Store) Pool(ctx context.Context) (*pgxpool.Pool, error) {
	conn, err := s.connect(ctx, true)
	if err != nil {
		return nil, err
	}
	return conn.pool, nil
}

// Check reports whether the database answers and has a schema that this
// release knows. A SQLite file that is yet to be created passes.
func (s *Store) Check(ctx context.Context) error {
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return err
	}
	return Unavailable(conn.checkVersion(ctx))
}

// Close releases the database.
func (s *Store) Close() {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if s.conn != nil {
		s.conn.close()
		s.conn = nil
	}
}

// connect returns the open, migrated database. Unless create is set, it returns
// nil and no error for a SQLite file that does not exist.
func (s *Store) connect(ctx context.Context, create bool) (*connection, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, Unavailable(ctx.Err())
	}
	var err error
	switch {
	case s.conn != nil:
	case s.IsPostgres():
		s.conn, err = openPostgres(ctx, s.postgres)
	case create || !missing(s.config.Database):
		s.conn, err = openSQLite(ctx, s.config.Database)
	}
	return s.conn, Unavailable(err)
}

// Unavailable wraps a database's error in a problem that says why it failed,
// but not where it is. It passes on nil, and an error that has a problem.
func Unavailable(err error) error {
	if _, ok := errors.AsType[*api.Problem](err); ok || err == nil {
		return err
	}
	why := "the database could not be read or written; the server's log has the cause"
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		why = "the database cannot be reached; try again later"
	}
	switch {
	case errors.Is(err, ErrNewer):
		why = "the stored data comes from a newer release of Verbatim; the server must be upgraded"
	case errors.Is(err, context.DeadlineExceeded):
		why = "the database did not answer in time; try again later"
	}
	return fmt.Errorf("%w (%w)", api.NewProblem(http.StatusServiceUnavailable, "storage_unavailable", "", why), err)
}
