package admit

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// refusalPause slows clients that retry at once. Without it, refusing them takes
// most of the processor.
const refusalPause = 250 * time.Millisecond

// gate lets a bounded weight in. A request queues first for its client's share
// and then for the whole, so one client's backlog costs another a single turn.
type gate struct {
	name  string
	share int64
	// queue bounds one client's waiters, and twice as many may wait in all.
	queue    int64
	patience time.Duration
	whole    *semaphore.Weighted

	mu              sync.Mutex
	clients         map[string]*visitor
	inside, waiting int64
}

// visitor is a client that has requests at a gate.
type visitor struct {
	share           *semaphore.Weighted
	inside, waiting int64
}

func makeGate(name string, size, share, queue int64) *gate {
	return &gate{
		name: name, share: share, queue: queue, patience: LongestWait,
		whole: semaphore.NewWeighted(size), clients: map[string]*visitor{},
	}
}

// enter waits for room. A weight past the client's share takes all of that.
func (g *gate) enter(ctx context.Context, client string, weight int64) (leave func(), err error) {
	v := g.arrive(client)
	if v == nil {
		time.Sleep(refusalPause)
		return nil, ErrBusy
	}
	weight = min(weight, g.share)
	if err := g.acquire(ctx, v, weight); err != nil {
		g.count(client, 0, -1)
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		return nil, ErrBusy
	}
	g.count(client, 1, -1)
	return func() {
		g.whole.Release(weight)
		v.share.Release(weight)
		g.count(client, -1, 0)
	}, nil
}

// arrive joins the queue, or returns nil if that is full.
func (g *gate) arrive(client string) *visitor {
	g.mu.Lock()
	defer g.mu.Unlock()
	v := g.clients[client]
	if g.waiting >= 2*g.queue || v != nil && v.waiting >= g.queue {
		return nil
	}
	if v == nil {
		v = &visitor{share: semaphore.NewWeighted(g.share)}
		g.clients[client] = v
	}
	v.waiting++
	g.waiting++
	return v
}

func (g *gate) acquire(ctx context.Context, v *visitor, weight int64) error {
	ctx, cancel := context.WithTimeout(ctx, g.patience)
	defer cancel()
	if err := v.share.Acquire(ctx, weight); err != nil {
		return err
	}
	err := g.whole.Acquire(ctx, weight)
	if err != nil {
		v.share.Release(weight)
	}
	return err
}

func (g *gate) count(client string, inside, waiting int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	v := g.clients[client]
	g.inside, g.waiting = g.inside+inside, g.waiting+waiting
	if v.inside, v.waiting = v.inside+inside, v.waiting+waiting; v.inside+v.waiting == 0 {
		delete(g.clients, client)
	}
}

func (g *gate) usage(lane bool) Usage {
	g.mu.Lock()
	defer g.mu.Unlock()
	return Usage{Name: g.name, Lane: lane, Inside: g.inside, Waiting: g.waiting}
}
