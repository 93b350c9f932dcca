// Package store keeps saved summaries and feeds in SQLite or PostgreSQL, and owns
// the database's schema.
package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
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
	// refused is the size of the last save, if the disk would not take it.
	refused atomic.Int64
}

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

// Retention is the age at which a summary expires. Zero means never.
func (s *Store) Retention() time.Duration { return s.config.Retention }

// Pool returns the migrated PostgreSQL database. IsPostgres must be true.
func (s *Store) Pool(ctx context.Context) (*pgxpool.Pool, error) {
	conn, err := s.connect(ctx, true)
	if err != nil {
		return nil, err
	}
	return conn.pool, nil
}

// Check reports whether the database answers, has a schema that this release
// knows, and can be written. A SQLite file that is yet to be created passes if it
// could be.
func (s *Store) Check(ctx context.Context) error {
	conn, err := s.connect(ctx, false)
	if err != nil {
		return err
	}
	if conn == nil {
		return Unavailable(checkCreatable(s.config.Database))
	}
	if err := conn.checkVersion(ctx); err != nil {
		return Unavailable(err)
	}
	// It changes no row, but a database that is read-only refuses it.
	if _, err := conn.db.ExecContext(ctx, `UPDATE saved_usage SET bytes = 0 WHERE false`); err != nil || conn.reserve == nil {
		return Unavailable(err)
	}
	return Unavailable(conn.reserve.probe(s.refused.Load()))
}

// Writable is false from a save that the disk refused until one succeeds.
func (s *Store) Writable() bool { return s.refused.Load() == 0 }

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
