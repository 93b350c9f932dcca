// Package admit keeps one request from exhausting a server or holding up others.
//
// A request stands in one place at a time. To compute, it stands in the lane for
// the size of its text, so a short text never queues behind a long one. To wait
// for links, the database or a job, it leaves the lane for a place that holds
// only such waiters. The bytes that it keeps meanwhile are charged to a pool.
// Every place and pool is bounded, in all and for each client.
//
// A request's Ticket travels in its context, so the code that knows what comes
// next can say so. Without a ticket, as on the command line, nothing is bounded.
package admit

import (
	"errors"
	"time"
)

// ErrBusy means that there is no room for a request at present.
var ErrBusy = errors.New("the server is busy; try again in a few seconds")

// Place is where a request waits for something other than the processor.
type Place int

const (
	// Imports is for a request whose links and files are being fetched and read,
	// or whose briefing is being made.
	Imports Place = iota
	// Database is for a request that queries it.
	Database
	// Uploads and Streams are for a job's input and results. They last long, and
	// a request stays there for its queries too.
	Uploads
	Streams
	places
)

const (
	kib, mib = 1 << 10, 1 << 20
	// The most text in the short lane and in the medium one.
	shortBytes, mediumBytes = 128 * kib, mib
	// firstBytes of a request's input, and a reply of that size, come from a pool
	// of their own, which large requests therefore cannot drain.
	firstBytes = 256 * kib
	// A reply of unpooledBytes fits in a socket's buffer, so it never waits.
	unpooledBytes = 16 * kib
	// leastRead is the weight of a small file, which may unpack to much more.
	leastRead = 2 * mib
	// waitersPerSlot, times the capacity, is what one client may have in a queue.
	waitersPerSlot = 4
	// LongestWait is how long a request queues for a place.
	LongestWait = 10 * time.Second
)

// Control holds a server's places and pools. It is safe for concurrent use.
type Control struct {
	lanes  [3]*gate // short, medium, long
	places [places]*gate
	// reading is weighed in bytes of the files and pages that are being parsed.
	reading *gate
	// overdraft lets a few requests go on when the input pool is full. Otherwise
	// many that are half read could each be waiting for the others' bytes.
	overdraft             *gate
	first, input, replies *pool
}

// New returns a Control that works on capacity short texts at once. All of its
// counts grow in step with that.
func New(capacity int) *Control {
	n := int64(capacity)
	queue := waitersPerSlot * n
	// Bytes do not shrink with a small capacity, so that the largest request fits.
	scaled := func(mebibytes int64) int64 { return mebibytes * mib * max(n, 64) / 64 }
	c := &Control{
		lanes: [...]*gate{newGate("short", n, n, queue), newGate("medium", n/16, n/16, queue), newGate("long", n/32, n/32, queue)},
		places: [...]*gate{
			Imports: newGate("imports", 4*n, 2*n, queue), Database: newGate("database", 2*n, n, queue),
			Uploads: newGate("uploads", n, n/2, queue), Streams: newGate("streams", 8*n, 4*n, queue),
		},
		// A request's own files queue to be read, and those that wait for an
		// overdraft hold their first bytes.
		reading:   newGate("reading", scaled(32), scaled(16), 64*n),
		overdraft: newGate("overdraft", max(3*n/64, 2), n/32, n),
		first:     newPool("first", scaled(64), scaled(32)),
		input:     newPool("input", scaled(96), scaled(64)),
		replies:   newPool("replies", scaled(96), scaled(64)),
	}
	c.reading.patience = time.Hour
	return c
}

// Usage is how full a place is.
type Usage struct {
	Name string
	// Lane is set for the places where requests compute.
	Lane            bool
	Inside, Waiting int64
}

// Places reports on every place.
func (c *Control) Places() []Usage {
	var all []Usage
	for _, lane := range c.lanes {
		all = append(all, lane.usage(true))
	}
	for _, place := range append(c.places[:], c.reading, c.overdraft) {
		all = append(all, place.usage(false))
	}
	return all
}

// Pools gives the bytes held in each pool, by its name.
func (c *Control) Pools() map[string]int64 {
	held := map[string]int64{}
	for _, p := range []*pool{c.first, c.input, c.replies} {
		held[p.name] = p.held()
	}
	return held
}
