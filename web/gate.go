package web

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const (
	// slotBytes is the size of body that one slot stands for. Weighing requests
	// by size bounds memory, where counting them would not.
	slotBytes = 1 << 20
	// waitersPerSlot and longestWait bound the queue, which evens out bursts.
	waitersPerSlot = 4
	longestWait    = 10 * time.Second
	// refusalPause slows clients that retry at once. Without it, refusing them
	// takes most of the processor.
	refusalPause = 250 * time.Millisecond
	// refusedBodyBytes is how much of a refused form the error page may read, to
	// give back what was typed. Refusals are not counted, so they must be cheap.
	refusedBodyBytes = 2 << 20
)

// gate lets a bounded amount of work run, and a bounded number of requests wait
// their turn, first come first served.
type gate struct {
	size             int64
	slots            *semaphore.Weighted
	running, waiting atomic.Int64
}

func newGate(size int) *gate {
	return &gate{size: int64(size), slots: semaphore.NewWeighted(int64(size))}
}

// hold runs a handler in one slot.
func (g *gate) hold(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error { return g.run(c, 1, next) }
}

// queue runs a handler once the body has come and there is a slot for each MiB
// of it. No request takes more than a quarter of the slots.
func (s *server) queue(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		size, err := s.receive(c)
		defer s.bodies.Release(size)
		if err != nil {
			return err
		}
		return s.work.run(c, min(1+size/slotBytes, max(s.work.size/4, 1)), next)
	}
}

func (g *gate) run(c echo.Context, weight int64, next echo.HandlerFunc) error {
	if !g.enter(c.Request().Context(), weight) {
		if err := c.Request().Context().Err(); errors.Is(err, context.Canceled) {
			return err
		}
		return overCapacity(c)
	}
	defer g.slots.Release(weight)
	g.running.Add(1)
	defer g.running.Add(-1)
	// Let the requests that have arrived reach the gate first. Otherwise short
	// ones run to their end, and the rest wait in Go's scheduler, which has no bound.
	runtime.Gosched()
	return next(c)
}

func (g *gate) enter(ctx context.Context, weight int64) bool {
	if g.slots.TryAcquire(weight) {
		return true
	}
	if g.waiting.Add(1) > g.size*waitersPerSlot {
		g.waiting.Add(-1)
		time.Sleep(refusalPause)
		return false
	}
	defer g.waiting.Add(-1)
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	return g.slots.Acquire(ctx, weight) == nil
}

func overCapacity(c echo.Context) error {
	return refuse(c, http.StatusServiceUnavailable, "over_capacity", "the server is busy; try again in a few seconds")
}

// refuse turns a request away before its handler has seen it.
func refuse(c echo.Context, status int, code, detail string) error {
	c.Request().Body = http.MaxBytesReader(nil, c.Request().Body, refusedBodyBytes)
	return api.NewProblem(status, code, "", detail)
}
