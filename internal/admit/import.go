package admit

import "context"

// Import accounts for one file or link of a request on its way to text. Call
// Reserve while a link arrives, Read before parsing, and Close in any case. The
// zero value is ready for use.
type Import struct {
	// fetched bytes are held by this import, and read ones were given to a parser.
	fetched, read  int64
	leave, endTurn func()
}

// Reserve holds the next bytes of a page. In an overdraft a request's pages take
// turns, so that it overdraws by one page and not by all of them.
func (i *Import) Reserve(ctx context.Context, bytes int64) error {
	if err := Hold(ctx, bytes); err != nil {
		return err
	}
	i.fetched += bytes
	var turn chan struct{}
	_ = withTicket(ctx, func(t *Ticket) error {
		if t.repay != nil {
			turn = t.download
		}
		return nil
	})
	if turn == nil || i.endTurn != nil || i.fetched <= firstBytes {
		return nil
	}
	select {
	case turn <- struct{}{}:
		i.endTurn = func() { <-turn }
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Read waits for a turn to parse so many bytes.
func (i *Import) Read(ctx context.Context, bytes int64) (err error) {
	i.read = bytes
	if t, ok := ctx.Value(ticketKey{}).(*Ticket); ok {
		i.leave, err = t.control.reading.enter(ctx, t.client, max(bytes, leastRead))
	}
	return err
}

// Close leaves the request charged for the text in place of the page. It fails
// if a file unpacked to more than there is room for.
func (i *Import) Close(ctx context.Context, textBytes int64) error {
	defer callOnce(&i.leave)
	defer callOnce(&i.endTurn)
	return withTicket(ctx, func(t *Ticket) error {
		if textBytes <= i.read {
			t.free(max(i.fetched-textBytes, 0))
		} else if !t.charge(textBytes - i.read) {
			return ErrBusy
		}
		return nil
	})
}
