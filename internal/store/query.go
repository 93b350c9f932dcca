package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"strings"
	"time"
)

// step is one part of a transaction.
type step func(context.Context, *sql.Tx) error

func statement(query string, args ...any) step {
	return func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, query, args...)
		return err
	}
}

// change commits all of the steps or none. It creates no SQLite file.
func (s *Store) change(ctx context.Context, steps ...step) error {
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return err
	}
	return conn.transact(ctx, func(tx *sql.Tx) error {
		for _, step := range steps {
			if err := step(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
}

// list returns a query's rows, each scanned into the fields of a T. It creates
// no SQLite file.
func list[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := scan(ctx, s, fields, func(row T) bool { all = append(all, row); return true }, query, args...)
	return all, err
}

// scan gives take each row of a query, until it returns false.
func scan[T any](ctx context.Context, s *Store, fields func(*T) []any, take func(T) bool, query string, args ...any) error {
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return err
	}
	rows, err := conn.db.QueryContext(ctx, query, args...)
	if err != nil {
		return Unavailable(err)
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return Unavailable(err)
		}
		if !take(row) {
			break
		}
	}
	return Unavailable(rows.Err())
}

// one is the fields of a row that has one column.
func one[T any](value *T) []any { return []any{value} }

// seconds is a time in a column of Unix seconds, where 0 is the zero time.
type seconds time.Time

func (s seconds) Value() (driver.Value, error) {
	if time.Time(s).IsZero() {
		return int64(0), nil
	}
	return time.Time(s).Unix(), nil
}

func (s *seconds) Scan(value any) error {
	var unix sql.NullInt64
	err := unix.Scan(value)
	if unix.Int64 != 0 {
		*s = seconds(time.Unix(unix.Int64, 0).UTC())
	}
	return err
}

// lines is a list in a column of text, one a line.
type lines []string

func (l lines) Value() (driver.Value, error) { return strings.Join(l, "\n"), nil }

func (l *lines) Scan(value any) error {
	var text sql.NullString
	err := text.Scan(value)
	if text.String != "" {
		*l = strings.Split(text.String, "\n")
	}
	return err
}
