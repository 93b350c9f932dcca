// Package turns shares out room fairly among parties, such as clients or hosts.
package turns

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Turns bounds what is under way, for each party and in all. A caller queues
// first for its party's share and then for the whole, so one party's backlog
// costs another a single turn. It is safe for concurrent use.
type Turns struct {
	share int64
	whole *semaphore.Weighted

	mutex   sync.Mutex
	parties map[string]*party
}

type party struct {
	share *semaphore.Weighted
	// callers counts those who have a turn or wait for one.
	callers int
}

// New returns Turns with so much room for each party, and in all.
func New(share, whole int64) *Turns {
	return &Turns{share: share, whole: semaphore.NewWeighted(whole), parties: map[string]*party{}}
}

// Take waits for a turn. A weight past the party's share takes all of that.
func (t *Turns) Take(ctx context.Context, name string, weight int64) (end func(), err error) {
	weight = min(weight, t.share)
	share := t.count(name, 1)
	if err := share.Acquire(ctx, weight); err != nil {
		t.count(name, -1)
		return nil, err
	}
	leave := func() {
		share.Release(weight)
		t.count(name, -1)
	}
	if err := t.whole.Acquire(ctx, weight); err != nil {
		leave()
		return nil, err
	}
	return func() {
		t.whole.Release(weight)
		leave()
	}, nil
}

// Run does work in a turn of weight 1.
func (t *Turns) Run(ctx context.Context, name string, work func() error) error {
	end, err := t.Take(ctx, name, 1)
	if err != nil {
		return err
	}
	defer end()
	return work()
}

// count changes the number of a party's callers, and returns its share.
func (t *Turns) count(name string, by int) *semaphore.Weighted {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	p := t.parties[name]
	if p == nil {
		p = &party{share: semaphore.NewWeighted(t.share)}
		t.parties[name] = p
	}
	if p.callers += by; p.callers == 0 {
		delete(t.parties, name)
	}
	return p.share
}
