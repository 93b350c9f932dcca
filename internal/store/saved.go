package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"errors"
	"math"
)

// Save stores record durably. The key opens it and the token deletes it.
func (s *Store) Save(ctx context.Context, record Record) (key, token string, err error) {
	body, err := encode(record)
	if err != nil {
		return "", "", err
	}
	key, token = NewKey(), NewKey()
	switch err := s.insert(ctx, key, token, formatOf(record), body); {
	case errors.Is(err, ErrUnwritable):
		s.refused.Store(int64(len(body)))
		return "", "", err
	case err != nil:
		return "", "", err
	}
	s.refused.Store(0)
	return key, token, nil
}

func (s *Store) insert(ctx context.Context, key, token string, format int, body []byte) error {
	conn, err := s.connect(ctx, true)
	if err != nil {
		return err
	}
	if err := conn.reserve.cover(int64(len(body))); err != nil {
		return Unavailable(err)
	}
	hash := sha256.Sum256([]byte(token))
	return conn.transact(ctx, func(tx *sql.Tx) error {
		used, err := addUsage(ctx, tx, int64(len(body)))
		if err != nil {
			return err
		}
		if used > cmp.Or(s.config.MaxBytes, math.MaxInt64) {
			return ErrFull
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO saved (key, token_hash, created_at, format, body) VALUES ($1, $2, $3, $4, $5)`,
			key, hash[:], s.now().Unix(), format, body)
		return err
	})
}

// Size returns the bytes that Load reads for a key.
func (s *Store) Size(ctx context.Context, key string) (bytes int64, err error) {
	_, err = s.find(ctx, key, "length(body)", &bytes)
	return bytes, err
}

// Packed is a record as it is stored. Opening a large one takes time and memory.
type Packed struct {
	format int
	body   []byte
}

// Load returns the record that key names.
func (s *Store) Load(ctx context.Context, key string) (p Packed, err error) {
	_, err = s.find(ctx, key, "format, body", &p.format, &p.body)
	return p, err
}

// TextBytes estimates the record's text.
func (p Packed) TextBytes() int64 { return textBytes(p.body) }

// Open decodes the record.
func (p Packed) Open() (Record, error) {
	record, err := decode(p.format, p.body)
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
		return ErrWrongToken
	}
	_, err = conn.remove(ctx, "key = $1", key)
	return err
}

// expiredBatch is the oldest 16 expired records, or the first 128 KiB of them.
// Other requests get their turn between batches, and a batch's journal is small.
const expiredBatch = `key IN (
	SELECT key FROM (
		SELECT key, sum(size) OVER (ORDER BY created_at, key) - size AS bytes_before
		FROM (SELECT key, created_at, length(body) AS size FROM saved WHERE created_at < $1 ORDER BY created_at LIMIT 16) AS oldest
	) AS batch WHERE bytes_before < 131072)`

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
	for {
		freed, err := conn.remove(ctx, expiredBatch, s.oldest())
		if err != nil || freed == 0 {
			return err
		}
	}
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
	if !IsKey(key) {
		return nil, ErrNotFound
	}
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return nil, cmp.Or(err, ErrNotFound)
	}
	err = conn.db.QueryRowContext(ctx, `SELECT `+columns+` FROM saved WHERE key = $1 AND created_at >= $2`, key, s.oldest()).Scan(dest...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	return conn, Unavailable(err)
}

// remove deletes the records that meet a condition, and gives back their space.
func (c *connection) remove(ctx context.Context, condition string, arg any) (freed int64, err error) {
	err = c.reserve.spend(func() error {
		return c.transact(ctx, func(tx *sql.Tx) (err error) {
			if freed, err = deleteRecords(ctx, tx, condition, arg); err == nil && freed > 0 {
				_, err = addUsage(ctx, tx, -freed)
			}
			return err
		})
	})
	return freed, err
}

func deleteRecords(ctx context.Context, tx *sql.Tx, condition string, arg any) (freed int64, err error) {
	rows, err := tx.QueryContext(ctx, `DELETE FROM saved WHERE `+condition+` RETURNING length(body)`, arg)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		var size int64
		if err := rows.Scan(&size); err != nil {
			return 0, err
		}
		freed += size
	}
	return freed, rows.Err()
}

// addUsage returns the new total. Its row lock makes the cap exact across replicas.
func addUsage(ctx context.Context, tx *sql.Tx, bytes int64) (total int64, err error) {
	err = tx.QueryRowContext(ctx, `UPDATE saved_usage SET bytes = bytes + $1 RETURNING bytes`, bytes).Scan(&total)
	return total, err
}
