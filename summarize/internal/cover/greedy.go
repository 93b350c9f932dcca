package cover

import (
	"container/heap"
	"context"
)

// followers is how far after an item those that need it are looked for.
const followers = 4

// lazyFill takes the item with the best gain per cost until none fits. Gains
// only fall as more is covered, so a queued ratio bounds the present one and
// only the top of the queue needs a second look (Minoux, 1978).
func (s *state) lazyFill(ctx context.Context) {
	q := s.queue()
	for step := 0; len(q) > 0 && s.spent < s.Budget; step++ {
		if step%256 == 0 && ctx.Err() != nil {
			return
		}
		top := q[0]
		ratio, ok := s.ratio(top.item)
		if ok && ratio < top.ratio {
			q[0].ratio = ratio
			heap.Fix(&q, 0)
			continue
		}
		if heap.Pop(&q); !ok {
			continue
		}
		s.addChain(top.item)
		for j := top.item + 1; j <= top.item+followers && int(j) < len(s.Items); j++ {
			if s.Items[j].Needs != top.item {
				continue
			}
			if ratio, ok := s.ratio(j); ok { // it costs less now
				heap.Push(&q, entry{ratio, j})
			}
		}
	}
}

// fill is lazyFill for few items, where a scan is faster than a queue. It
// passes over one item, or none for -1.
func (s *state) fill(skip int32) {
	if skip >= 0 {
		s.repeats[skip]++
		defer func() { s.repeats[skip]-- }()
	}
	for s.spent < s.Budget {
		best, largest, room := entry{item: -1}, entry{item: -1}, int32(min(s.Budget-s.spent, 1<<30))
		cheapest := room
		for i := range int32(len(s.Items)) {
			if s.Items[i].Cost > room {
				continue
			}
			ratio, ok := s.ratio(i)
			if !ok {
				continue
			}
			cheapest = min(cheapest, s.Items[i].Cost)
			if best.item < 0 || ratio > best.ratio {
				best = entry{ratio, i}
			}
			if gain := ratio * float32(s.Items[i].Cost); largest.item < 0 || gain > largest.ratio {
				largest = entry{gain, i}
			}
		}
		if best.item < 0 {
			return
		}
		// When nothing would fit after the best ratio, the largest gain is better.
		if room-s.Items[best.item].Cost < cheapest && !s.Exact {
			best = largest
		}
		s.addChain(best.item)
	}
}
