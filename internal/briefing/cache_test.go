package briefing

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
)

func TestOneClientsQueriesCostAnotherOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, control := newCache(), admit.New(64)
		get := func(client, key string) {
			ctx, ticket := control.Begin(t.Context(), client)
			defer ticket.End()
			_, err := c.get(ctx, key, func(context.Context) (*Briefing, error) { time.Sleep(time.Second); return &Briefing{}, nil })
			if err != nil {
				t.Error(err)
			}
		}
		var backlog sync.WaitGroup
		for i := range 64 {
			backlog.Go(func() { get("a", fmt.Sprint(i)) })
		}
		synctest.Wait()
		start := time.Now()
		if get("b", "other"); time.Since(start) != 2*time.Second {
			t.Errorf("it took %v, with its own second", time.Since(start))
		}
		backlog.Wait()
	})
}

func TestReadersOfALargeBriefingStandInTheLongLane(t *testing.T) {
	r, control := newRig(t, ""), admit.New(64)
	r.watch("Wire", floodWire)
	made := r.brief("", "")
	if made.bytes != int64(len(made.Reply.Articles[0].Text)) {
		t.Fatalf("it weighs %d bytes", made.bytes)
	}
	made.bytes = 9 << 20
	ctx, ticket := control.Begin(t.Context(), "a")
	defer ticket.End()
	_, err := r.Brief(ctx, made.Options)
	r.must(err)
	for _, place := range control.Places() {
		if (place.Inside == 1) != (place.Name == "long") {
			t.Errorf("%+v", place)
		}
	}
}

func TestTheCacheIsBoundedInBytes(t *testing.T) {
	c := newCache()
	for i := range remembered {
		c.use(fmt.Sprint(i), &Briefing{bytes: rememberedBytes / 2})
	}
	if len(c.entries) != 3 {
		t.Errorf("it holds %d", len(c.entries))
	}
}
