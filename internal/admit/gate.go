package admit

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/turns"
)

// refusalPause slows clients that retry at once. Without it, refusing them takes
// most of the processor.
const refusalPause = 250 * time.Millisecond

// gate lets clients in by turns, and bounds how many wait and for how long.
type gate struct {
	name     string
	turns    *turns.Turns
	waiters  *pool
	patience time.Duration
	inside   atomic.Int64
}

// newGate lets one client have queue waiters, and twice as many wait in all.
func newGate(name string, size, share, queue int64) *gate {
	return &gate{name: name, turns: turns.New(max(share, 1), max(size, 1)), waiters: newPool(name, 2*queue, queue), patience: LongestWait}
}

// enter waits for room.
func (g *gate) enter(ctx context.Context, client string, weight int64) (leave func(), err error) {
	if !g.waiters.take(client, 1) {
		time.Sleep(refusalPause)
		return nil, ErrBusy
	}
	defer g.waiters.give(client, 1)
	ctx, cancel := context.WithTimeout(ctx, g.patience)
	defer cancel()
	end, err := g.turns.Take(ctx, client, weight)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrBusy
	} else if err != nil {
		return nil, err
	}
	g.inside.Add(1)
	return func() {
		g.inside.Add(-1)
		end()
	}, nil
}

func (g *gate) usage(lane bool) Usage {
	return Usage{Name: g.name, Lane: lane, Inside: g.inside.Load(), Waiting: g.waiters.held()}
}
