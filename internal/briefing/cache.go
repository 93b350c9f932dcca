package briefing

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	remembered = 8
	// longestWork bounds the making of a briefing, which no caller can cancel.
	longestWork = 5 * time.Minute
)

// cache makes one briefing at a time, which bounds their memory, and remembers
// the latest. Work goes on when its caller leaves, so a briefing that takes
// longer than a request may is there at the next try.
type cache struct {
	turn chan struct{}

	mutex   sync.Mutex
	entries []entry // the latest used first
}

type entry struct {
	key      string
	briefing *Briefing
}

func newCache() *cache { return &cache{turn: make(chan struct{}, 1)} }

func (c *cache) get(ctx context.Context, key string, compose func(context.Context) (*Briefing, error)) (*Briefing, error) {
	if briefing := c.use(key, nil); briefing != nil {
		return briefing, nil
	}
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var briefing *Briefing
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: a %T\n%s", cause, debug.Stack())
			}
			<-c.turn
			done <- err
		}()
		// The caller before may have made it during the wait.
		if briefing = c.use(key, nil); briefing == nil {
			ctx, cancel := context.WithTimeout(context.Background(), longestWork)
			defer cancel()
			if briefing, err = compose(ctx); err == nil {
				c.use(key, briefing)
			}
		}
	}()
	select {
	case err := <-done:
		return briefing, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// use returns the briefing for a key, or else fresh, and makes it the latest.
func (c *cache) use(key string, fresh *Briefing) *Briefing {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if at := slices.IndexFunc(c.entries, func(e entry) bool { return e.key == key }); at >= 0 {
		fresh = c.entries[at].briefing
		c.entries = slices.Delete(c.entries, at, at+1)
	}
	if fresh != nil {
		c.entries = append([]entry{{key, fresh}}, c.entries[:min(len(c.entries), remembered-1)]...)
	}
	return fresh
}
