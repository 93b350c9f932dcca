package briefing

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/turns"
)

const (
	// The cache keeps so many briefings, of so much text beside the latest.
	remembered      = 8
	rememberedBytes = 16 << 20
	// longestWork bounds the making of a briefing, which no caller can cancel.
	longestWork = 5 * time.Minute
)

// cache makes one briefing at a time, which bounds their memory, and remembers
// the latest. Clients take turns. Work goes on when its caller leaves, so a
// briefing that takes longer than a request may is there at the next try.
type cache struct {
	turns *turns.Turns

	mutex   sync.Mutex
	entries []entry // the latest used first
}

type entry struct {
	key      string
	briefing *Briefing
}

func newCache() *cache { return &cache{turns: turns.New(1, 1)} }

func (c *cache) get(ctx context.Context, key string, compose func(context.Context) (*Briefing, error)) (*Briefing, error) {
	if briefing := c.use(key, nil); briefing != nil {
		return briefing, nil
	}
	if err := admit.Enter(ctx, admit.Imports); err != nil {
		return nil, err
	}
	endTurn, err := c.turns.Take(ctx, admit.Client(ctx), 1)
	if err != nil {
		return nil, err
	}
	var briefing *Briefing
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: a %T\n%s", cause, debug.Stack())
			}
			endTurn()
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
		kept, bytes := []entry{{key, fresh}}, int64(0)
		for _, e := range c.entries {
			if len(kept) < remembered && bytes+e.briefing.bytes <= rememberedBytes {
				kept, bytes = append(kept, e), bytes+e.briefing.bytes
			}
		}
		c.entries = kept
	}
	return fresh
}
