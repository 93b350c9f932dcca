package choose

import (
	"container/heap"
	"context"
	"slices"
)

// step is a sentence with the unchosen ones that it needs, and what they would bring.
type step struct {
	sentences []int32
	costs     []int
	cost      int
	gain      float32
}

func (s *step) ratio() float32 { return s.gain / float32(s.cost) }

// propose sets s to the step that takes sentence i, faults apart. It reports whether that can be taken.
func (d *draft) propose(i int32, s *step) bool {
	*s = step{sentences: s.sentences[:0], costs: s.costs[:0]}
	for ; i >= 0 && !d.has(i); i = d.Composer.Needs(i) {
		if d.candidates[i] == nil || !d.open(i) {
			return false
		}
		s.sentences, s.costs = slices.Insert(s.sentences, 0, i), slices.Insert(s.costs, 0, d.cost(i, 0))
		s.cost, s.gain = s.cost+s.costs[0], s.gain+d.gain(i)
	}
	return s.cost > 0 && d.spent+s.cost <= d.budget && (s.gain > 0 || d.goal.Sentences > 0)
}

// judge returns a step less its faults among the sentences of a reading.
func (d *draft) judge(s step, reading []int32, rough bool) step {
	for n, i := range s.sentences {
		at, _ := slices.BinarySearchFunc(reading, i, d.compare)
		fault, notes := d.fault(reading[:at], i, rough)
		if s.gain -= fault; !rough {
			s.cost += d.cost(i, notes) - s.costs[n]
			s.costs[n] = d.cost(i, notes)
		}
		if n+1 < len(s.sentences) {
			reading = slices.Insert(slices.Clone(reading), at, i)
		}
	}
	return s
}

// fill takes the step that gains most for its cost, until none is left.
func (d *draft) fill(ctx context.Context) {
	var q queue
	var s step
	offer := func(i int32) {
		if d.offers(i) && d.rest(i) < 0 && d.propose(i, &s) {
			heap.Push(&q, entry{s.ratio(), i})
		}
	}
	for _, i := range d.offered {
		offer(i)
	}
	for d.spent < d.budget && ctx.Err() == nil {
		best := d.bestStep(&q)
		if best.cost == 0 {
			return
		}
		for n, i := range best.sentences {
			d.add(i, best.costs[n])
		}
		if next := slices.Max(best.sentences) + 1; d.candidates[next] != nil && d.Composer.Needs(next) >= 0 {
			offer(next) // it costs less now
		}
	}
}

// bestStep returns the best of the queued steps, or one that costs nothing. Gains
// only fall as more is told, and faults only lower them, so a queued ratio bounds the
// present one and only the top of the queue needs a look (Minoux, 1978).
func (d *draft) bestStep(q *queue) (best step) {
	var reading []int32
	judged := len(d.chosen) < mostJudged
	if judged {
		reading = d.reading()
	}
	beats := func(ratio float32) bool { return best.cost == 0 || ratio > best.ratio() }
	var passed []entry
	for s := (step{}); q.Len() > 0 && beats((*q)[0].ratio); {
		top := heap.Pop(q).(entry)
		if !d.propose(top.sentence, &s) {
			continue
		}
		if s.ratio() < top.ratio {
			heap.Push(q, entry{s.ratio(), top.sentence})
			continue
		}
		if judged {
			if rough := d.judge(s, reading, true); !beats(rough.ratio()) {
				passed = append(passed, top)
				continue
			}
			s = d.judge(s, reading, false)
		}
		// Words that are left over do not justify a worse opening.
		spoils := d.goal.Words > 0 && s.gain <= 0 && len(reading) > 0 && d.compare(s.sentences[0], reading[0]) < 0
		if spoils || !beats(s.ratio()) || d.spent+s.cost > d.budget {
			passed = append(passed, top)
		} else if !slices.ContainsFunc(s.sentences, d.repeats) {
			best, s, passed = s, step{}, append(passed, top)
		}
	}
	for _, e := range passed {
		heap.Push(q, e)
	}
	return best
}
