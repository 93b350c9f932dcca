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
	// Pinned items are chosen whatever they cost.
	Pinned []int32
	// Openers, if any, are the items of which a solution starts with one.
	Openers []int32
	// Repeats lists the items that say what the given one says. Two such are
	// not chosen together.
	Repeats func(item int32) []int32
	// Rounds bounds the passes of local search.
	Rounds int
}

// Solve returns the chosen items in ascending order. It is greedy by gain per
// cost, restarted from each opener, and the best result is then improved by
// exchanging one item at a time.
func Solve(ctx context.Context, p *Problem) ([]int32, error) {
	s := newState(p)
	for _, i := range p.Pinned {
		s.add(i)
	}
	for _, i := range p.Pinned {
		if need := p.Items[i].Needs; need >= 0 && !s.in[need] {
			s.take(need)
		}
	}
	fixed := len(s.chosen)
	s.prepare(ctx)

	var best []int32
	bestValue, opened := float32(0), 0
	for _, opener := range p.Openers {
		if s.in[opener] || !s.take(opener) {
			continue
		}
		n := len(s.chosen) - fixed
		s.fill(ctx, -1)
		if value := s.value(); best == nil || value > bestValue {
			best, bestValue, opened = slices.Clone(s.chosen[fixed:]), value, n
		}
		s.truncate(fixed)
	}
	if best == nil {
		s.fill(ctx, -1)
	}
	for _, i := range best {
		s.add(i)
	}
	for range p.Rounds {
		if !s.exchange(ctx, fixed+opened) {
			break
		}
	}
	slices.Sort(s.chosen)
	return s.chosen, ctx.Err()
}

// exchange tries to drop each chosen item after the first few and to refill
// without it. It keeps every such change that gains, and reports if any did.
func (s *state) exchange(ctx context.Context, fixed int) (improved bool) {
	value := s.value()
	for _, i := range slices.Clone(s.chosen[fixed:]) {
		if !s.in[i] || s.needed(i) || ctx.Err() != nil {
			continue
		}
		s.remove(i)
		kept := len(s.chosen)
		s.fill(ctx, i)
		// The margin keeps rounding from passing for a gain.
		if now := s.value(); now > value+1e-5 && len(s.chosen) > kept {
			value, improved = now, true
			continue
		}
		s.truncate(kept)
		s.add(i)
	}
	return improved
}
