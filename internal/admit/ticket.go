package admit

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// Ticket is what one request holds. The request's goroutines may share it.
type Ticket struct {
	control *Control
	client  string
	// download is taken by the one import that may grow during an overdraft.
	download chan struct{}

	mu    sync.Mutex
	place *gate
	leave func()
	// held counts the input in memory. Of that, first and input are charged to
	// those pools, and the rest is overdrawn until repay is called.
	held, first, input int64
	repay              func()
	// sent gives back the bytes of the reply.
	sent func()
}

type ticketKey struct{}

// Begin gives a client's request its ticket, which the caller must End.
func (c *Control) Begin(ctx context.Context, client string) (context.Context, *Ticket) {
	t := &Ticket{control: c, client: client, download: make(chan struct{}, 1)}
	return context.WithValue(ctx, ticketKey{}, t), t
}

// withTicket runs change on the context's ticket, if it has one.
func withTicket(ctx context.Context, change func(*Ticket) error) error {
	t, ok := ctx.Value(ticketKey{}).(*Ticket)
	if !ok {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return change(t)
}

// Client names whose request it is. It is empty without a ticket.
func Client(ctx context.Context) (name string) {
	_ = withTicket(ctx, func(t *Ticket) error { name = t.client; return nil })
	return name
}

// Work moves a request to the lane for so many bytes of text, unless it is in a
// longer one. It stays until it enters another place or its reply is ready.
func Work(ctx context.Context, bytes int64) error {
	return withTicket(ctx, func(t *Ticket) error {
		lane, _ := slices.BinarySearch([]int64{shortBytes, mediumBytes}, bytes)
		if slices.Contains(t.control.lanes[lane:], t.place) {
			return nil
		}
		err := t.move(ctx, t.control.lanes[lane])
		// Let the requests that have arrived reach the gate first. Otherwise short
		// ones run to their end, and the rest wait in Go's scheduler, which has no bound.
		runtime.Gosched()
		return err
	})
}

// Enter moves a request out of its lane, to wait in a place.
func Enter(ctx context.Context, place Place) error {
	return withTicket(ctx, func(t *Ticket) error {
		if t.place == t.control.places[place] {
			return nil
		}
		return t.move(ctx, t.control.places[place])
	})
}

// move leaves before it enters, so no two requests can wait for each other.
func (t *Ticket) move(ctx context.Context, to *gate) (err error) {
	t.stepOut()
	if t.leave, err = to.enter(ctx, t.client, 1); err == nil {
		t.place = to
	}
	return err
}

func (t *Ticket) stepOut() {
	t.place = nil
	callOnce(&t.leave)
}

func callOnce(release *func()) {
	if *release != nil {
		(*release)()
		*release = nil
	}
}

// Hold charges a request for bytes of input that it is about to keep. When the
// pool is full, it waits for an overdraft.
func Hold(ctx context.Context, bytes int64) error {
	return withTicket(ctx, func(t *Ticket) (err error) {
		if t.charge(bytes) {
			return nil
		}
		if t.first < min(firstBytes, t.held+bytes) {
			return ErrBusy
		}
		// A request that has an overdraft may need this place to finish.
		if t.place == t.control.places[Database] {
			t.stepOut()
		}
		if t.repay, err = t.control.overdraft.enter(ctx, t.client, 1); err == nil {
			t.held += bytes
		}
		return err
	})
}

// charge takes bytes from the pools, or from an overdraft that the ticket has.
func (t *Ticket) charge(bytes int64) bool {
	if t.repay == nil {
		first := min(t.held+bytes, firstBytes) - t.first
		if first > 0 {
			if !t.control.first.take(t.client, first) {
				return false
			}
			t.first += first
		}
		rest := max(t.held+bytes-t.first-t.input, 0)
		if !t.control.input.take(t.client, rest) {
			return false
		}
		t.input += rest
	}
	t.held += bytes
	return true
}

// Drop tells that a request has let go of all the input that it held.
func Drop(ctx context.Context) {
	_ = withTicket(ctx, func(t *Ticket) error { t.free(t.held); return nil })
}

func (t *Ticket) free(bytes int64) {
	t.held -= bytes
	first := min(t.first, t.held)
	input := min(t.input, t.held-first)
	t.control.first.give(t.client, t.first-first)
	t.control.input.give(t.client, t.input-input)
	if t.first, t.input = first, input; t.held == first+input {
		callOnce(&t.repay)
	}
}

// Send charges a request for a reply, or the next part of one, until the client
// has read it.
func Send(ctx context.Context, bytes int64) error {
	return withTicket(ctx, func(t *Ticket) error {
		callOnce(&t.sent)
		from := t.control.replies
		switch {
		case bytes <= unpooledBytes:
			return nil
		case bytes <= firstBytes:
			from = t.control.first
		}
		if !from.take(t.client, bytes) {
			return ErrBusy
		}
		t.sent = func() { from.give(t.client, bytes) }
		return nil
	})
}

// End gives back all that the ticket holds. It can still Send, and End again.
func (t *Ticket) End() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stepOut()
	t.free(t.held)
	callOnce(&t.sent)
}
