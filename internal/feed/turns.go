package feed

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

const atOnceForHost = 2

// turns bounds what is under way, for each host and in all.
type turns struct {
	perHost int64
	all     *semaphore.Weighted

	mutex sync.Mutex
	hosts map[string]*hostTurns
}

type hostTurns struct {
	*semaphore.Weighted
	// users counts those who have a turn or wait for one.
	users int
}

func newTurns(perHost, all int64) *turns {
	return &turns{perHost: perHost, all: semaphore.NewWeighted(all), hosts: map[string]*hostTurns{}}
}

// run does work when it is the turn of a link's host.
func (t *turns) run(ctx context.Context, link string, work func() error) error {
	site := Site(link)
	t.mutex.Lock()
	host := t.hosts[site]
	if host == nil {
		host = &hostTurns{Weighted: semaphore.NewWeighted(t.perHost)}
		t.hosts[site] = host
	}
	host.users++
	t.mutex.Unlock()
	defer func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if host.users--; host.users == 0 {
			delete(t.hosts, site)
		}
	}()
	for _, places := range []*semaphore.Weighted{host.Weighted, t.all} {
		if err := places.Acquire(ctx, 1); err != nil {
			return err
		}
		defer places.Release(1)
	}
	return work()
}
