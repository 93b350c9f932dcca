// Package budget bounds the work of reading one input by its size.
//
// Markup can make far more work than it has bytes: a tag left open is copied
// into each later paragraph, and a Markdown link's address into each use of it.
// So every reader draws on one Budget for the whole file, mail or feed, where it
// can before it does the work, and stops when the Budget refuses.
package budget

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// Work is counted in steps. A step is about what one pass over a page spends on
// a byte of text, or some ten nanoseconds.
const (
	// baseSteps is granted to any input, and stepsPerByte for its size.
	baseSteps    = 16 << 20
	stepsPerByte = 96
	// mostSteps is room for 10 MiB of text 20 elements deep.
	mostSteps = 384 << 20
)

// timeLimit stops the work that a parser does unseen. No ordinary input nears it.
const timeLimit = 20 * time.Second

// MaxNesting is the limit of package html. Markdown and Word have it too.
const MaxNesting = 512

// MaxTableCells bounds a table in Markdown, and a row in Word.
const MaxTableCells = 200_000

// The errors complete "NAME could not be read: ".
var (
	ErrSpent      = errors.New("its markup takes more work than the limit for its size, as when many tags are left open or nest deeply")
	ErrNesting    = fmt.Errorf("its elements nest deeper than the limit of %d", MaxNesting)
	ErrTableCells = fmt.Errorf("one of its tables has more cells than the limit of %d", MaxTableCells)
	errSlow       = fmt.Errorf("its markup takes longer to read than the limit of %v", timeLimit)
)

// Budget is the work that is left for one input. It is for one goroutine.
type Budget struct {
	ctx      context.Context
	deadline time.Time
	left     int64
	// whole is the Budget that this one is a part of, or nil.
	whole *Budget
}

// New returns the Budget for an input of size bytes. It ends with ctx.
func New(ctx context.Context, size int) *Budget {
	return &Budget{ctx: ctx, deadline: time.Now().Add(timeLimit), left: min(baseSteps+stepsPerByte*int64(size), mostSteps)}
}

// Part returns the Budget for a piece of the input, such as an item of a feed.
// It draws on b, but one piece alone cannot use b up.
func (b *Budget) Part(size int) *Budget {
	return &Budget{ctx: b.ctx, deadline: b.deadline, left: min(baseSteps/8+stepsPerByte*int64(size), mostSteps/2), whole: b}
}

// Spend takes steps from the Budget, and returns Err.
func (b *Budget) Spend(steps int64) error {
	if b.whole != nil {
		b.whole.left -= min(steps, max(b.left, 0))
	}
	b.left -= steps
	return b.Err()
}

// Err says why the work must stop, or is nil.
func (b *Budget) Err() error {
	switch err := b.ctx.Err(); {
	case err != nil:
		return err
	case b.left < 0, b.whole != nil && b.whole.left < 0:
		return ErrSpent
	case time.Until(b.deadline) < 0:
		return errSlow
	}
	return nil
}

// Reader returns a source that fails once the work must stop. It stops a parser
// that takes no context.
func (b *Budget) Reader(source io.Reader) io.Reader { return reader{b, source} }

type reader struct {
	budget *Budget
	source io.Reader
}

func (r reader) Read(buffer []byte) (int, error) {
	if err := r.budget.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(buffer[:min(len(buffer), 4<<10)])
}

// stop is the panic by which Charge unwinds to Run.
type stop struct{ err error }

// Charge is Spend for a library's callback, which cannot return an error. It
// may be called only inside Run.
func (b *Budget) Charge(steps int64) {
	if err := b.Spend(steps); err != nil {
		panic(stop{err})
	}
}

// Run calls work, and returns the error at which Charge stopped it, or nil.
func Run(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			stopped, ok := cause.(stop)
			if !ok {
				panic(cause)
			}
			err = stopped.err
		}
	}()
	work()
	return nil
}

// Survive, when deferred, keeps a parser's panic on a damaged file from ending the process.
func Survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged (%v)", cause)
	}
}
