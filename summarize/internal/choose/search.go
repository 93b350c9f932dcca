package choose

import (
	"cmp"
	"container/heap"
	"context"
)

// search fills a draft from each of the best openings, and returns the best draft.
func (o *objective) search(ctx context.Context) *draft {
	var best *draft
	var bestValue float32
	for _, i := range o.newDraft().openings() {
		d := o.newDraft()
		_, notes := d.fault(nil, 0, i, false)
		d.add(i, d.cost(i, notes))
		if d.fill(ctx); len(d.chosen) > mostJudged { // the opening hardly changes so long a summary
			return cmp.Or(best, d)
		}
		if value := d.value(); best == nil || cmp.Or(d.compareCounts(best), cmp.Compare(value, bestValue)) > 0 {
			best, bestValue = d, value
		}
	}
	if best == nil {
		best = o.newDraft()
		best.fill(ctx)
	}
	return best
}

// compareCounts prefers the draft that comes nearer to a number of sentences asked for.
func (d *draft) compareCounts(other *draft) int {
	if d.goal.Sentences == 0 {
		return 0
	}
	return cmp.Compare(d.spent, other.spent)
}

// openings returns the few sentences that might best open the draft, the best first.
// The answer to a query needs no such opening.
func (d *draft) openings() []int32 {
	const most = 3
	if d.Ranking.Focus != nil {
		return nil
	}
	value := func(i int32, rough bool) float32 {
		fault, _ := d.fault(nil, 0, i, rough)
		return d.gain(i) - d.candidates[i].parts[latestState] - fault
	}
	var q queue
	for _, i := range d.offered {
		s := &d.Sentences[i]
		early := (d.InOpening(i) || d.Ranking.InDocument(i) || d.goal.Within.Holds(i)) && s.Needs < 0
		fits := d.open(i) && d.rest(i) < 0 && d.spent+d.cost(i, 0) <= d.budget
		if (early || d.Ranking.Leads(i)) && fits && !d.repeats(i) {
			q = append(q, &step{last: i, ratio: value(i, true)})
		}
	}
	// A rough value is never too low, so only the best need a close look.
	heap.Init(&q)
	var openings []int32
	for len(openings) < most && q.Len() > 0 {
		if s := q[0]; s.care == closely {
			openings = append(openings, heap.Pop(&q).(*step).last)
		} else {
			s.ratio, s.care = value(s.last, false), closely
			heap.Fix(&q, 0)
		}
	}
	return openings
}
