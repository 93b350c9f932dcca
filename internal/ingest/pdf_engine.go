package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// pdfMemoryPages gives each open PDF 1 GiB, in WebAssembly's pages of 64 KiB.
const pdfMemoryPages = 1 << 14

// pdfEngine runs PDFium as WebAssembly, with no files and no network. Compiling
// it takes seconds, so the first PDF starts it and the result is kept on disk.
type pdfEngine struct {
	once sync.Once
	// started is closed once pool or err is set.
	started chan struct{}
	pool    pdfium.Pool
	err     error
}

// instance returns a fresh sandbox, which the caller must close.
func (e *pdfEngine) instance(ctx context.Context) (pdfium.Pdfium, error) {
	e.once.Do(func() {
		e.started = make(chan struct{})
		go func() {
			defer close(e.started)
			if e.pool, e.err = startPDFium(compilationCache()); e.err != nil {
				// A cache that is damaged or cannot be written fails the compilation.
				e.pool, e.err = startPDFium(nil)
			}
		}()
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-e.started:
	}
	if e.err != nil {
		return nil, fmt.Errorf("the PDF reader could not start: %w", e.err)
	}
	return e.pool.GetInstanceWithContext(ctx)
}

func startPDFium(cache wazero.CompilationCache) (pdfium.Pool, error) {
	cores := runtime.GOMAXPROCS(0)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), cores),
		MaxIdle:  cores,
		MaxTotal: cores,
		// Left nil, this would mount the whole disk.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemoryPages).
			WithCloseOnContextDone(true).
			WithCompilationCache(cache),
	})
}

// compilationCache returns nil for a user with no cache folder.
func compilationCache() wazero.CompilationCache {
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "verbatim"))
	if err != nil {
		return nil
	}
	return cache
}

// close does not wait for a compilation that is under way.
func (e *pdfEngine) close() error {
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
