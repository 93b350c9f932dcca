// Package scratch lends the memory that one summary works in to the next. A small
// summary needs twenty times its text, and fresh memory costs a miss of the
// processor's cache for each line, and then a collection.
package scratch

import "sync"

// Space hands out slices that are all given back at once. A nil Space allocates
// them as usual. It is not safe for concurrent use.
type Space struct {
	slabs []interface{ reset() } // one for each type of element
	kept  bool                   // for a later summary
}

// slab is the memory for one type. wanted is how much of it has been asked for,
// which may be more than there is.
type slab[T any] struct {
	items  []T
	wanted int
	freed  [][]T
}

// reset takes all back, and makes room for as much as was wanted.
func (s *slab[T]) reset() {
	if s.wanted > len(s.items) {
		s.items = make([]T, s.wanted+s.wanted/4)
	}
	clear(s.freed)
	s.wanted, s.freed = 0, s.freed[:0]
}

var idle = sync.Pool{New: func() any { return &Space{kept: true} }}

// Take returns a space for work on so many bytes of text. That of a large text
// is its own, and is not kept.
func Take(bytes int) *Space {
	const mostBytes = 512 << 10
	if bytes > mostBytes {
		return new(Space)
	}
	return idle.Get().(*Space)
}

// Release ends the use of the space, and of every slice that it gave.
func (s *Space) Release() {
	if s != nil && s.kept {
		s.reset()
		idle.Put(s)
	}
}

func (s *Space) reset() {
	for _, slab := range s.slabs {
		slab.reset()
	}
}

// Make is make([]T, n). T must not refer to a request's text, which would
// outlive the request.
func Make[T any](s *Space, n int) []T {
	items := lend[T](s, n)
	if items == nil {
		return make([]T, n)
	}
	clear(items)
	return items
}

// Room is make([]T, 0, n), except that what lies past the length is not zero.
func Room[T any](s *Space, n int) []T {
	if items := lend[T](s, n); items != nil {
		return items[:0]
	}
	return make([]T, 0, n)
}

// Free gives a slice back early, so that a later stage can work in its memory.
// Nothing may refer to any of its capacity.
func Free[T any](s *Space, items []T) {
	if s != nil {
		to := slabOf[T](s)
		to.freed = append(to.freed, items[:cap(items)])
	}
}

// lend returns n used items, or nil if the space has too few.
func lend[T any](s *Space, n int) []T {
	if s == nil {
		return nil
	}
	from := slabOf[T](s)
	best := -1 // the smallest piece that will do
	for i, piece := range from.freed {
		if len(piece) >= n && (best < 0 || len(piece) < len(from.freed[best])) {
			best = i
		}
	}
	if best >= 0 {
		piece := from.freed[best]
		from.freed[best] = piece[n:]
		return piece[:n:n]
	}
	if from.wanted += n; from.wanted > len(from.items) {
		return nil
	}
	return from.items[from.wanted-n : from.wanted : from.wanted]
}

func slabOf[T any](s *Space) *slab[T] {
	for _, other := range s.slabs {
		if own, ok := other.(*slab[T]); ok {
			return own
		}
	}
	own := new(slab[T])
	s.slabs = append(s.slabs, own)
	return own
}
