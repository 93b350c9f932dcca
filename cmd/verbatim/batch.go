package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// linesAhead is how many lines for each worker may be read and not yet written.
// It bounds memory, and lets the others go on while one has a slow line.
const linesAhead = 8

type batchCmd struct {
	File    string `arg:"" help:"A JSON Lines file, or - for standard input."`
	Workers *int   `placeholder:"N" help:"Lines to work on at once (default: one for each core)."`

	localFlags
}

func (c *batchCmd) Run(ctx context.Context, std *stdio) error {
	const mostWorkers = 4096
	workers := runtime.GOMAXPROCS(0)
	if c.Workers != nil {
		workers = *c.Workers
	}
	if workers < 1 || workers > mostWorkers {
		return usageError{fmt.Errorf("--workers must be from 1 to %d", mostWorkers)}
	}
	in, size := std.in, int64(-1)
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > 0 {
			size = info.Size()
		}
		in = file
	}
	// Replies that go to the terminal are their own progress.
	if isTerminal(std.err) && !isTerminal(std.out) {
		bar := newProgressBar(std.err, size)
		defer func() { _ = bar.Finish() }()
		in = io.TeeReader(in, bar)
	}
	service, done := c.service()
	defer done()
	lines, err := answerLines(ctx, service, workers, in, std.out)
	if lines == 0 && err == nil {
		_, err = fmt.Fprintln(std.err, "verbatim: the input is empty; give one JSON request on each line")
	}
	return err
}

// newProgressBar counts bytes of input, of which there are size, or -1 if unknown.
func newProgressBar(w io.Writer, size int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(w),
		progressbar.OptionShowBytes(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

// task is one line. The fields after done may be read once that is closed.
type task struct {
	line    []byte
	done    chan struct{}
	reply   []byte
	ok      bool
	readErr error
}

// answerLines writes one reply for each line of in, in order, and counts them.
func answerLines(ctx context.Context, service *api.Service, workers int, in io.Reader, out io.Writer) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Each task joins both queues: the workers take from one in any order, and
	// the writer waits on the other's in input order.
	work, ordered := make(chan *task, workers*linesAhead), make(chan *task, workers*linesAhead)
	go readTasks(ctx, service.Limits(), in, work, ordered)
	for range workers {
		go func() {
			for task := range work {
				task.reply, task.ok = service.Line(ctx, task.line)
				task.line = nil
				close(task.done)
			}
		}()
	}
	writer := bufio.NewWriter(out)
	lines, err := writeReplies(ctx, ordered, writer)
	return lines, cmp.Or(writer.Flush(), err)
}

func readTasks(ctx context.Context, limits api.Limits, in io.Reader, work, ordered chan<- *task) {
	defer close(work)
	defer close(ordered)
	for line, err := range limits.Lines(in) {
		next := &task{line: line, done: make(chan struct{}), readErr: err}
		select {
		case ordered <- next:
		case <-ctx.Done():
			return
		}
		if err != nil {
			close(next.done)
			return
		}
		work <- next
	}
}

func writeReplies(ctx context.Context, ordered <-chan *task, out *bufio.Writer) (lines int, err error) {
	failed := 0
	for {
		task, more := await(ctx, ordered, out)
		if more {
			await(ctx, task.done, out)
		}
		switch {
		case ctx.Err() != nil:
			return lines, ctx.Err()
		case !more && failed > 0:
			return lines, fmt.Errorf(`%d of %d lines failed; their replies have an "error"`, failed, lines)
		case !more:
			return lines, nil
		case task.readErr != nil:
			return lines, fmt.Errorf("reading the input: %w", task.readErr)
		}
		if lines++; !task.ok {
			failed++
		}
		if _, err := out.Write(append(task.reply, '\n')); err != nil {
			return lines, fmt.Errorf("writing a reply: %w", err)
		}
	}
}

// await receives from a channel unless the context ends. Before it waits it
// flushes out, so that a program which sends a line and waits gets its reply.
func await[T any](ctx context.Context, from <-chan T, out *bufio.Writer) (value T, ok bool) {
	select {
	case value, ok = <-from:
		return value, ok
	default:
	}
	_ = out.Flush() // The writer keeps its error for the next write.
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}
