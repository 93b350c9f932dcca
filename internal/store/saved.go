package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"errors"
	"math"
	"net/http"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Save stores record durably. The key opens it and the token deletes it.
func (s *Store) Save(ctx context.Context, record Record) (key, token string, err error) {
	body, err := encode(record)
	if err != nil {
		return "", "", err
	}
	conn, err := s.connect(ctx, true)
	if err != nil {
		return "", "", err
	}
	key, token = NewKey(), NewKey()
	hash := sha256.Sum256([]byte(token))
	err = conn.transact(ctx, func(tx *sql.Tx) error {
		used, err := addUsage(ctx, tx, int64(len(body)))
		if err != nil {
			return err
		}
		if used > cmp.Or(s.config.MaxBytes, math.MaxInt64) {
			return api.NewProblem(http.StatusInsufficientStorage, "storage_full", "",
				"the storage for saved summaries is full; delete some, or have the operator raise --max-saved")
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO saved (key, token_hash, created_at, format, body) VALUES ($1, $2, $3, $4, $5)`,
			key, hash[:], s.now().Unix(), currentFormat, body)
		return err
	})
	if err != nil {
		return "", "", err
	}
	return key, token, nil
}

// Load returns the record that key names.
func (s *Store) Load(ctx context.Context, key string) (Record, error) {
	var format int
	var body []byte
	if _, err := s.find(ctx, key, "format, body", &format, &body); err != nil {
		return Record{}, err
	}
	record, err := decode(format, body)
	return record, Unavailable(err)
}

// Delete removes the record that key names, if token is its delete token.
func (s *Store) Delete(ctx context.Context, key, token string) error {
	var want []byte
	conn, err := s.find(ctx, key, "token_hash", &want)
	if err != nil {
		return err
	}
	if got := sha256.Sum256([]byte(token)); subtle.ConstantTimeCompare(got[:], want) != 1 {
		return api.NewProblem(http.StatusForbidden, "wrong_token", "", "that is not the delete token of this saved summary")
	}
	return conn.remove(ctx, "key = $1", key)
}

// Sweep removes expired records. They stop opening when they expire, whether or
// not it has run.
func (s *Store) Sweep(ctx context.Context) error {
	if s.config.Retention == 0 {
		return nil
	}
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return err
	}
	return conn.remove(ctx, "created_at < $1", s.oldest())
}

// oldest is the creation time, in Unix seconds, before which records have expired.
func (s *Store) oldest() int64 {
	if s.config.Retention == 0 {
		return 0
	}
	return s.now().Add(-s.config.Retention).Unix()
}

// find scans the columns of an unexpired record into dest.
func (s *Store) find(ctx context.Context, key, columns string, dest ...any) (*connection, error) {
	notFound := api.NewProblem(http.StatusNotFound, "not_found", "", "no saved summary has this key; it may have expired or been deleted")
	if !IsKey(key) {
		return nil, notFound
	}
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return nil, cmp.Or[error](err, notFound)
	}
	err = conn.db.QueryRowContext(ctx, `SELECT `+columns+` FROM saved WHERE key = $1 AND created_at >= $2`, key, s.oldest()).Scan(dest...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, notFound
	}
	return conn, Unavailable(err)
}

// remove deletes the records that meet a condition, and gives back their space.
func (c *connection) remove(ctx context.Context, condition string, arg any) error {
	return c.transact(ctx, func(tx *sql.Tx) error {
		rows, err := tx.QueryContext(ctx, `DELETE FROM saved WHERE `+condition+` RETURNING length(body)`, arg)
		if err != nil {
			return err
		}
		defer rows.Close()
		var freed, size int64
		for rows.Next() {
			if err := rows.Scan(&size); err != nil {
				return err
			}
			freed += size
		}
		if err := rows.Err(); err != nil || freed == 0 {
			return err
		}
		_, err = addUsage(ctx, tx, -freed)
		return err
	})
}

// addUsage returns the new total. Its row lock makes the cap exact across replicas.
func addUsage(ctx context.Context, tx *sql.Tx, bytes int64) (total int64, err error) {
	err = tx.QueryRowContext(ctx, `UPDATE saved_usage SET bytes = bytes + $1 RETURNING bytes`, bytes).Scan(&total)
	return total, err
}
