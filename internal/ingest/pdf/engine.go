package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sync/semaphore"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

const (
	// sandboxes and sandboxBytes bound the memory that PDFium has in a process.
	sandboxes    = 2
	sandboxBytes = 192 << 20
	// pageTimeout stops a file that makes PDFium loop. A page takes milliseconds.
	pageTimeout = 10 * time.Second
)

// Engine runs PDFium as WebAssembly, with no files and no network. Compiling
// it takes seconds, so it starts only when asked, and the result is kept on disk.
type Engine struct {
	once sync.Once
	// started is closed once pool or err is set.
	started chan struct{}
	pool    pdfium.Pool
	err     error
	// turns lets callers into the pool in the order in which they came.
	turns *semaphore.Weighted
	// callers counts those that have a sandbox or wait for one.
	callers atomic.Int64
}

// Start begins the compilation, once.
func (e *Engine) Start() {
	e.once.Do(func() {
		e.started, e.turns = make(chan struct{}), semaphore.NewWeighted(sandboxes)
		go func() {
			defer close(e.started)
			e.pool, e.err = startCached()
		}()
	})
}

// run gives work a fresh sandbox, and stops it when ctx ends or when pageTimeout
// passes with no call of progress.
func (e *Engine) run(ctx context.Context, work func(sandbox pdfium.Pdfium, progress func()) error) (err error) {
	defer budget.Survive(&err)
	e.Start()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-e.started:
	}
	if e.err != nil {
		return fmt.Errorf("the PDF reader could not start: %w", e.err)
	}
	e.callers.Add(1)
	defer e.callers.Add(-1)
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.turns.Release(1)
	sandbox, err := e.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(pageTimeout, func() {
		cancel(fmt.Errorf("one of its pages takes longer than the limit of %v", pageTimeout))
	})
	defer watchdog.Stop()
	spare := context.AfterFunc(ctx, func() { _ = sandbox.Kill() })
	defer func() {
		if spare() {
			_ = sandbox.Close()
		}
	}()
	err = work(sandbox, func() { watchdog.Reset(pageTimeout) })
	return cmp.Or(context.Cause(ctx), err)
}

// wanted tells whether anyone waits for a sandbox.
func (e *Engine) wanted() bool { return e.callers.Load() > sandboxes }

func startPDFium(cache wazero.CompilationCache) (_ pdfium.Pool, err error) {
	defer budget.Survive(&err)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxIdle:  sandboxes,
		MaxTotal: sandboxes,
		// Left nil, this would mount the whole disk.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(sandboxBytes >> 16). // of 64 KiB
			WithCloseOnContextDone(true).
			WithCompilationCache(cache),
	})
}

// startCached keeps the compiled code in the user's cache folder. A cache that is
// damaged or cannot be written fails the compilation, so it is emptied and filled
// again, and failing that is not used.
func startCached() (pdfium.Pool, error) {
	home, err := os.UserCacheDir()
	if err != nil {
		return startPDFium(nil)
	}
	dir := filepath.Join(home, "verbatim")
	for range 2 {
		cache, err := wazero.NewCompilationCacheWithDir(dir)
		if err != nil {
			break
		}
		if pool, err := startPDFium(cache); err == nil {
			return pool, nil
		}
		if !emptyCache(dir) {
			break
		}
	}
	return startPDFium(nil)
}

// emptyCache removes wazero's files from a folder, and tells whether it removed any.
func emptyCache(dir string) (removed bool) {
	files, _ := fs.Glob(os.DirFS(dir), "wazero-*/*")
	for _, file := range files {
		removed = os.RemoveAll(filepath.Join(dir, file)) == nil || removed
	}
	return removed
}

// Close does not wait for a compilation that is under way.
func (e *Engine) Close() error {
	e.once.Do(func() {
		e.started, e.err = make(chan struct{}), errors.New("it is closed")
		close(e.started)
	})
	select {
	case <-e.started:
		if e.err == nil {
			return e.pool.Close()
		}
	default:
	}
	return nil
}
