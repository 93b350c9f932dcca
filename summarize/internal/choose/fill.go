package choose

import (
	"container/heap"
	"context"
	"math"
	"slices"
)

// fill takes the step that gains most for its cost, until none is left.
func (d *draft) fill(ctx context.Context) {
	if d.spent >= d.budget {
		return
	}
	q, steps := make(queue, 0, len(d.offered)), make([]step, len(d.offered))
	offer := func(i int32, s *step) {
		if s.last = i; d.rest(i) < 0 && d.propose(s) {
			heap.Push(&q, s)
		}
	}
	for n, i := range d.offered {
		offer(i, &steps[n])
	}
	for d.spent < d.budget && ctx.Err() == nil {
		best := d.bestStep(&q)
		if best == nil {
			return
		}
		for _, link := range slices.Backward(best.links[:best.n]) {
			d.add(link.sentence, link.cost)
		}
		if len(d.chosen)-best.n < mostJudged {
			q.forget()
		}
		if next := best.last + 1; d.offers(next) && d.Composer.Needs(next) >= 0 {
			offer(next, new(step)) // it costs less now
		}
	}
}

// propose works out a step anew, faults apart. It reports whether it can be taken.
func (d *draft) propose(s *step) bool {
	*s = step{last: s.last, round: len(d.chosen)}
	for i := s.last; i >= 0 && !d.has(i); i = d.Composer.Needs(i) {
		if d.candidates[i] == nil || !d.open(i) {
			return false
		}
		cost := d.cost(i, 0)
		s.links[s.n] = link{i, cost}
		s.n, s.cost, s.gain = s.n+1, s.cost+float32(cost), s.gain+d.gain(i)
	}
	s.ratio = s.gain / s.cost
	return s.n > 0 && d.spent+int(s.cost) <= d.budget && (s.gain > 0 || d.goal.Sentences > 0)
}

// bestStep takes the best step off the queue, or returns nil. Gains only fall as more is told,
// and faults only lower them. So a queued ratio is never too low, and only the top of the queue
// needs a closer look (Minoux, 1978).
func (d *draft) bestStep(q *queue) *step {
	var reading []int32
	judged := len(d.chosen) < mostJudged
	if judged {
		reading = d.reading()
	}
	for q.Len() > 0 && (*q)[0].ratio > ruledOut {
		switch s := (*q)[0]; {
		case s.round < len(d.chosen):
			if !d.propose(s) {
				heap.Pop(q)
			}
		case judged && s.care < closely:
			s.care++
			d.judge(s, reading)
		default:
			heap.Pop(q)
			if !slices.ContainsFunc(s.links[:s.n], func(l link) bool { return d.repeats(l.sentence) }) {
				return s
			}
		}
		heap.Fix(q, 0)
	}
	return nil
}

// ruledOut is the ratio of a step that cannot be the next.
const ruledOut = -math.MaxFloat32

// judge lowers a step's ratio by its faults among the sentences of a reading, and adds its notes to its costs.
func (d *draft) judge(s *step, reading []int32) {
	gain, cost, opens := s.gain, 0, false
	for n := s.n - 1; n >= 0; n-- {
		i := s.links[n].sentence
		at, _ := slices.BinarySearchFunc(reading, i, d.compare)
		fault, notes := d.fault(reading, at, i, s.care == roughly)
		s.links[n].cost = d.cost(i, notes)
		gain, cost, opens = gain-fault, cost+s.links[n].cost, opens || at == 0 && len(d.chosen) > 0
		if n > 0 {
			reading = slices.Insert(slices.Clone(reading), at, i)
		}
	}
	// Words that are left over do not justify a worse opening.
	spoils := d.goal.Words > 0 && gain <= 0 && opens
	if s.ratio = gain / float32(cost); spoils || d.spent+cost > d.budget {
		s.ratio = ruledOut
	}
}
