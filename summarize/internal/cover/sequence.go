package cover

import (
	"container/heap"
	"context"
	"slices"
)

// sequence chooses one item after another, each for its gain less its hindrance
// after those before it. It does so from each opener, and keeps the best result.
func (s *state) sequence(ctx context.Context) {
	var best solution
	openers := s.Openers
	if len(openers) == 0 {
		openers = []int32{-1}
	}
	for n, opener := range openers {
		if opener >= 0 && !s.take(opener) && (best.found || n < len(openers)-1) {
			continue
		}
		var hindered int64
		if opener >= 0 && s.in[opener] {
			hindered = fixedPoint(s.Hindrance(s.chosen[:slices.Index(s.chosen, opener)], opener, false))
		}
		for s.spent < s.Budget && ctx.Err() == nil {
			next, hindrance := s.next()
			if next < 0 {
				break
			}
			s.addChain(next)
			hindered += hindrance
		}
		s.value -= hindered
		s.keepIfBetter(&best, false)
		s.value += hindered
		s.restore(nil)
	}
	s.restore(best.chosen)
}

// next returns the item that adds most for its cost, or -1, and its hindrance.
// A hindrance only lowers a gain, so only the item at the top of the queue is asked
// about: first roughly, and in full if it comes to the top again.
func (s *state) next() (item int32, hindrance int64) {
	const unasked, full = 0, 2
	asked := make([]uint8, len(s.Items))
	hindrances := make([]int64, len(s.Items))
	for q := s.queue(); len(q) > 0; heap.Fix(&q, 0) {
		i := q[0].item
		if asked[i] == full {
			return i, hindrances[i]
		}
		hindrances[i] = s.hindrance(i, asked[i] == unasked)
		asked[i]++
		gain, cost := s.offer(i)
		q[0].ratio = float32(gain-hindrances[i]) / float32(cost)
	}
	return -1, 0
}

// hindrance sums that of item i and of the unchosen items that it needs.
func (s *state) hindrance(i int32, rough bool) (sum int64) {
	before := slices.Clip(s.chosen)
	for j := i; j >= 0 && !s.in[j]; j = s.Items[j].Needs {
		before = slices.Insert(before, len(s.chosen), j)
	}
	for n := len(s.chosen); n < len(before); n++ {
		sum += fixedPoint(s.Hindrance(before[:n], before[n], rough))
	}
	return sum
}
