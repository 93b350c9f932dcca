package choose

import (
	"cmp"
	"context"
	"slices"
)

// refill spends what is left of the budget.
func (d *draft) refill(ctx context.Context) *draft {
	d.fill(ctx)
	d.complete()
	return d
}

// extend adds the sentences that are wanted beyond the length. The first few come one by one,
// so that asking for another leaves those before it.
func (d *draft) extend(ctx context.Context) *draft {
	if d.goal.More == 0 {
		return d
	}
	for i := range d.costs {
		d.costs[i] = 1
	}
	d.goal.Words, d.goal.Sentences, d.spent = 0, len(d.chosen)+1, len(d.chosen)
	want := d.spent + min(d.goal.More, len(d.Sentences))
	for d.budget = d.spent; d.budget < want && ctx.Err() == nil; d.refill(ctx) {
		if d.budget++; d.budget > mostJudged {
			d.budget = want
		}
	}
	return d
}

// settle counts a draft's words as they are shown, and makes it fit. A sentence was
// priced with the notes that it needed when chosen, or in a long summary with none.
func (d *draft) settle(ctx context.Context) *draft {
	if d.goal.Words == 0 {
		return d
	}
	for _, line := range d.Composer.Annotate(ctx, d.reading()) {
		d.spent += line.Words - d.costs[line.Sentence]
		d.costs[line.Sentence] = line.Words
	}
	none := func(int32) bool { return false }
	return d.trim(none, none)
}

// complete keeps two promises that the objective alone does not: a number of
// sentences is met if there are that many, and a summary is never empty.
func (d *draft) complete() {
	want, limit := d.budget, lastResort
	if d.goal.Words > 0 || d.NothingNew {
		want = min(want, 1)
		if d.budget < d.goal.Words+d.goal.Sentences { // pinned clutter is shown
			want = 0
		}
	}
	if d.NothingNew {
		limit = oldNews
	}
	if len(d.chosen) >= want {
		return
	}
	reserve := d.reserve(limit)
	if d.NothingNew { // the main point is a lead, if there is one
		reserve = reserve[max(slices.IndexFunc(reserve, d.Ranking.Leads), 0):]
	}
	// First only sentences that have what they need, then any.
	for _, strict := range []bool{true, true, false} {
		for _, i := range reserve {
			need := d.Sentences[i].Needs
			if len(d.chosen) < want && d.open(i) && (need < 0 || d.has(need) || !strict && !d.barred[d.Sentences[need].Twin]) {
				d.add(i, d.cost(i, 0))
			}
		}
		slices.Sort(reserve) // a chain in this order completes in one pass
	}
}

// reserve lists the open sentences up to a standing: those that fit a limit in
// words if any do, by standing and rank.
func (d *draft) reserve(limit standing) []int32 {
	var all, fitting []int32
	for i := range int32(len(d.standing)) {
		if d.standing[i] <= limit && d.open(i) {
			all = append(all, i)
			if int(d.Sentences[i].Words) <= d.goal.Words {
				fitting = append(fitting, i)
			}
		}
	}
	if len(fitting) > 0 {
		all = fitting
	}
	slices.SortFunc(all, func(a, b int32) int {
		return cmp.Or(cmp.Compare(d.standing[a], d.standing[b]), cmp.Compare(d.Ranking.Score[b], d.Ranking.Score[a]), int(a-b))
	})
	return all
}
