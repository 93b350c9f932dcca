package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// What a caller can be refused.
var (
	ErrNotFound   = errors.New("store: no such saved summary")
	ErrWrongToken = errors.New("store: wrong delete token")
	// ErrFull means that Config.MaxBytes is reached.
	ErrFull = errors.New("store: the cap on saved summaries is reached")
)

// Every failure of the database wraps ErrUnavailable, and one of the others
// where it applies. The rest of its text may name a host or a path, so it is for
// the operator's log.
var (
	ErrUnavailable = errors.New("the database failed")
	ErrUnreachable = errors.New("it cannot be reached")
	ErrTimeout     = errors.New("it did not answer in time")
	ErrUnwritable  = errors.New("its disk is full or read-only")
	// ErrNewer is for a database or a record that a later release wrote.
	ErrNewer = errors.New("written by a newer release of Verbatim")
)

// Unavailable marks an error as the database's. It passes on nil, a refusal, and
// an error that is marked already.
func Unavailable(err error) error {
	if err == nil {
		return nil
	}
	for _, known := range []error{ErrUnavailable, ErrNotFound, ErrWrongToken, ErrFull} {
		if errors.Is(err, known) {
			return err
		}
	}
	if unwritable(err) {
		err = fmt.Errorf("%w: %w", ErrUnwritable, err)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w: %w", ErrTimeout, err)
	} else if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func unwritable(err error) bool {
	if postgres, ok := errors.AsType[*pgconn.PgError](err); ok {
		const diskFull, readOnlyTransaction = "53100", "25006"
		return postgres.Code == diskFull || postgres.Code == readOnlyTransaction
	}
	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		primary := lite.Code() & 0xFF // the rest is the extended code
		return primary == sqlite3.SQLITE_FULL || primary == sqlite3.SQLITE_READONLY
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EROFS) || errors.Is(err, fs.ErrPermission)
}
