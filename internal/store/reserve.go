package store

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"sync"
)

// journalMargin covers the rest of a batch of expired records, and the pages of
// indexes and counters that a change touches.
const journalMargin = 320 << 10

// probeBytes is about what the smallest save needs.
const probeBytes = 32 << 10

// reserve is a file that keeps disk space for SQLite's journal. A delete copies
// the record there before it overwrites it, so it would fail on a full disk, just
// when it is needed. PostgreSQL has a nil reserve.
type reserve struct {
	path string

	mu sync.Mutex
	// want is the size that the file should have.
	want int64
}

// cover keeps room to delete a record of so many bytes.
func (r *reserve) cover(recordBytes int64) error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	// A journal adds 8 bytes to each page, and a page holds 4 that are not data.
	want := max(r.want, recordBytes+recordBytes/128+journalMargin)
	if err := r.resize(want); err != nil {
		return errors.Join(err, r.resize(r.want))
	}
	r.want = want
	return nil
}

// probe tells whether the disk has room for so many bytes besides the reserve.
func (r *reserve) probe(bytes int64) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return errors.Join(r.resize(r.want+bytes+probeBytes), r.resize(r.want))
}

// spend runs a delete, and again with the reserved space if the disk is full.
func (r *reserve) spend(remove func() error) error {
	err := remove()
	if r == nil || !errors.Is(err, ErrUnwritable) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.resize(0) == nil {
		err = remove()
		_ = r.resize(r.want) // If something else took the space, the next save says so.
	}
	return err
}

// resize writes what it adds, because a hole in a file takes no space.
func (r *reserve) resize(size int64) error {
	file, err := os.OpenFile(r.path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err == nil && end > size {
		err = file.Truncate(size)
	} else if err == nil && end < size {
		// Zeros would take no space on a disk that compresses.
		_, err = io.CopyN(file, rand.Reader, size-end)
	}
	return errors.Join(err, file.Close())
}
