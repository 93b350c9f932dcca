package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
)

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func openSQLite(ctx context.Context, path string) (*connection, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	// synchronous(FULL) puts a save on disk before it is acknowledged, and
	// secure_delete overwrites the text of a deleted one. A write-ahead log would
	// keep that text, and can grow without bound. A rollback journal is emptied by
	// each commit, and as it stays in place, writing needs no right to the folder.
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(TRUNCATE)&_pragma=synchronous(FULL)&_pragma=secure_delete(ON)",
	}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	// SQLite has one writer. Waiting in the pool honours a request's context,
	// which waiting in the busy handler does not.
	db.SetMaxOpenConns(1)
	conn := &connection{db: db, reserve: &reserve{path: path + "-reserve"}}
	if err := conn.migrateSQLite(ctx); err != nil {
		conn.close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var largest int64
	if err := db.QueryRowContext(ctx, `SELECT coalesce(max(length(body)), 0) FROM saved`).Scan(&largest); err != nil {
		conn.close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	_ = conn.reserve.cover(largest) // A full disk fails saves and Check, but not reading.
	return conn, nil
}

// migrateSQLite shares the work with any other process that opens the file. Each
// step is a transaction, which fails whole if the other has just taken it, so a
// failure counts only if the schema has not moved on.
func (c *connection) migrateSQLite(ctx context.Context) error {
	for reached := int64(-1); ; {
		failure := c.migrate(ctx, goose.DialectSQLite3, "migrations/sqlite")
		if failure == nil || c.schema == nil {
			return failure
		}
		version, err := c.schema.GetDBVersion(ctx)
		if err != nil || version == reached {
			return failure
		}
		reached = version
	}
}

// createPrivate makes a missing file, readable by its owner alone. SQLite gives
// its journal the same mode.
func createPrivate(path string) error {
	if !missing(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// checkCreatable tries the nearest folder above path that exists, and leaves
// nothing there.
func checkCreatable(path string) error {
	folder := filepath.Dir(path)
	for missing(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	file, err := os.CreateTemp(folder, ".verbatim-")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, probeBytes))
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}
