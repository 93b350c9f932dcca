package admit

import (
	"context"
	"errors"
	"flag"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// request begins one that lasts to the end of the test.
func request(t *testing.T, c *Control, client string) (context.Context, *Ticket) {
	ctx, ticket := c.Begin(t.Context(), client)
	t.Cleanup(ticket.End)
	return ctx, ticket
}

// atOnce wants a step to succeed without waiting.
func atOnce(t *testing.T, step func() error) {
	t.Helper()
	start := time.Now()
	if err := step(); err != nil || time.Since(start) > 0 {
		t.Fatalf("got %v after %v", err, time.Since(start))
	}
}

func wantBusy(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, ErrBusy) {
		t.Fatalf("got %v, want ErrBusy", err)
	}
}

func TestShortTextPassesLongOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(64)
		for range 2 {
			ctx, _ := request(t, c, "a")
			atOnce(t, func() error { return Work(ctx, 9*mib) })
		}
		ctx, _ := request(t, c, "a")
		wantBusy(t, Work(ctx, 9*mib))
		atOnce(t, func() error { return Work(ctx, mediumBytes) })
	})
}

func TestBacklogCostsAnotherClientOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(64)
		var backlog sync.WaitGroup
		for range 16 {
			ctx, ticket := request(t, c, "a")
			backlog.Go(func() {
				defer ticket.End()
				if err := Work(ctx, 9*mib); err != nil {
					t.Error(err)
				}
				time.Sleep(time.Second)
			})
		}
		synctest.Wait()
		ctx, ticket := request(t, c, "b")
		start := time.Now()
		if err := Work(ctx, 9*mib); err != nil || time.Since(start) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
		ticket.End()
		backlog.Wait()
	})
}

func TestWaitersHoldNoLaneAndOnlyTheirShare(t *testing.T) {
	for name, place := range map[string]Place{"imports": Imports, "database": Database, "uploads": Uploads, "streams": Streams} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := New(2)
				for range map[Place]int{Imports: 4, Database: 2, Uploads: 1, Streams: 8}[place] {
					ctx, _ := request(t, c, "a")
					atOnce(t, func() error { return errors.Join(Work(ctx, 9*mib), Enter(ctx, place)) })
				}
				same, _ := request(t, c, "a")
				wantBusy(t, Enter(same, place))
				other, _ := request(t, c, "b")
				atOnce(t, func() error { return Enter(other, place) })
			})
		})
	}
}

func TestHalfReadRequestsAllFinishWithinThePool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const piece = 64 * kib
		c := New(64)
		var all sync.WaitGroup
		for range 32 {
			ctx, ticket := request(t, c, "a")
			all.Go(func() {
				defer ticket.End()
				var page Import
				defer func() { _ = page.Close(ctx, 0) }()
				for range 9 * mib / piece {
					if err := page.Reserve(ctx, piece); err != nil || c.input.held() > c.input.share+piece {
						t.Errorf("got %v with %d bytes held", err, c.input.held())
						return
					}
					time.Sleep(time.Millisecond)
				}
			})
		}
		all.Wait()
	})
}

func TestLargeHoldersLeaveRoomForSmallOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(64)
		for range 3 { // the client's share of the pool, and its two overdrafts
			ctx, _ := request(t, c, "a")
			atOnce(t, func() error { return Hold(ctx, 70*mib) })
		}
		reader, _ := request(t, c, "a")
		atOnce(t, func() error { return Send(reader, 70*mib) })

		large, _ := request(t, c, "a")
		wantBusy(t, Hold(large, mib))
		wantBusy(t, Send(large, mib))
		small, _ := request(t, c, "a")
		atOnce(t, func() error { return errors.Join(Hold(small, firstBytes), Send(small, firstBytes)) })
		other, _ := request(t, c, "b")
		atOnce(t, func() error { return errors.Join(Hold(other, 20*mib), Send(other, 20*mib)) })
	})
}

func TestEndGivesEverythingBack(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "7", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		c := New(64)
		ctx, ticket := c.Begin(t.Context(), "a")
		size := func(t *rapid.T) int64 { return rapid.Int64Range(0, 100*mib).Draw(t, "bytes") }
		t.Repeat(map[string]func(*rapid.T){
			"work":  func(t *rapid.T) { _ = Work(ctx, size(t)) },
			"enter": func(t *rapid.T) { _ = Enter(ctx, Place(rapid.IntRange(0, int(places)-1).Draw(t, "place"))) },
			"hold":  func(t *rapid.T) { _ = Hold(ctx, size(t)) },
			"send":  func(t *rapid.T) { _ = Send(ctx, size(t)) },
			"drop":  func(*rapid.T) { Drop(ctx) },
			"import": func(t *rapid.T) {
				var page Import
				bytes := size(t)
				_ = errors.Join(page.Reserve(ctx, bytes), page.Read(ctx, bytes), page.Close(ctx, size(t)))
			},
		})
		ticket.End()
		for _, place := range c.Places() {
			if place.Inside != 0 || place.Waiting != 0 {
				t.Errorf("%+v", place)
			}
		}
		for name, bytes := range c.Pools() {
			if bytes != 0 {
				t.Errorf("%s holds %d bytes", name, bytes)
			}
		}
	})
}
