// Package cover chooses the sentences that cover the most concept weight
// within a budget.
package cover

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Item is a sentence that may be chosen.
type Item struct {
	// Cost is what it takes of the budget; at least 1.
	Cost int32
	// Needs is the earlier item that must be chosen with it, or -1.
	Needs int32
	// Penalty is taken off the weight that it covers.
	Penalty float32
	// Spare items are chosen only when they are pinned or needed.
	Spare bool
}

// Problem is a budgeted maximum coverage problem.
type Problem struct {
	Items []Item
	// Concepts has a row for each item; Weights is by concept.
	Concepts *sparse.Rows[int32]
	Weights  []float32
	Budget   int
	// Exact asks to spend the budget even on items that gain nothing.
	Exact bool
	// Pinned items are chosen whatever they cost.
	Pinned []int32
	// Openers, if any, are the items of which a solution holds at least one.
	Openers []int32
	// Repeats lists the items that say what the given one says. Two such are
	// not chosen together.
	Repeats func(item int32) []int32
	// Trials is how many of the best unchosen items local search tries to fit
	// in. With none, the choice is plainly greedy, and near linear.
	Trials int
	// Hindrance, if set, is what an item loses by coming after some others. The
	// items are then chosen in sequence, with no search. A rough answer is
	// quick, and no more than the full one.
	Hindrance func(before []int32, item int32, rough bool) float32
}

// Solve returns the chosen items in ascending order.
func Solve(ctx context.Context, p *Problem) ([]int32, error) {
	s := newState(p)
	for _, i := range p.Pinned {
		s.add(i)
	}
	for _, i := range p.Pinned {
		s.take(p.Items[i].Needs)
	}
	s.fixed = len(s.chosen)
	if p.Hindrance != nil {
		s.sequence(ctx)
	} else if p.Trials > 0 {
		s.search(ctx)
	} else {
		for _, opener := range p.Openers {
			if s.take(opener) {
				break
			}
		}
		s.lazyFill(ctx)
	}
	slices.Sort(s.chosen)
	return s.chosen, ctx.Err()
}
