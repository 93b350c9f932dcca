package cover

import (
	"container/heap"
	"context"
	"slices"
)

// solution is a remembered choice, without the fixed items.
type solution struct {
	chosen []int32
	spent  int
	value  int64
	found  bool
}

// searchRounds bounds the passes of local search; few gain after the second.
const searchRounds = 3

// search fills greedily from each opener, then improves the best result: it
// drops each chosen item in turn, forces in each promising unchosen one, and
// refills.
func (s *state) search(ctx context.Context) {
	promising := s.promising()
	var best solution
	for _, opener := range s.Openers {
		if s.take(opener) {
			s.fill(-1)
			s.keepIfBetter(&best, false)
			s.restore(nil)
		}
	}
	opens := best.found
	if !opens {
		s.fill(-1)
		s.keepIfBetter(&best, false)
	}
	for round, before := 0, int64(-1); round < searchRounds && before != best.value && ctx.Err() == nil; round++ {
		before = best.value
		for _, i := range slices.Clone(best.chosen) {
			if s.restore(best.chosen); s.in[i] && !s.needed(i) {
				s.remove(i)
				s.fill(i)
				s.keepIfBetter(&best, opens)
			}
		}
		for _, i := range promising {
			if ctx.Err() != nil {
				return
			}
			for _, out := range slices.Clone(best.chosen) {
				if s.restore(best.chosen); s.in[out] && !s.in[i] && !s.needed(out) && s.replace(out, i, opens) {
					s.fill(-1)
					s.keepIfBetter(&best, opens)
				}
			}
		}
	}
	s.restore(best.chosen)
}

// promising lists the items with the best gain per cost.
func (s *state) promising() []int32 {
	q := s.queue()
	var items []int32
	for ; len(q) > 0 && len(items) < s.Trials && !s.Exact; heap.Pop(&q) {
		items = append(items, q[0].item)
	}
	return items
}

// replace drops one item, and then the weakest others until another fits.
func (s *state) replace(out, in int32, opens bool) bool {
	s.remove(out)
	for !s.take(in) {
		weakest := int32(-1)
		for _, i := range s.chosen[s.fixed:] {
			if !s.needed(i) && (!opens || !slices.Contains(s.Openers, i)) && (weakest < 0 || s.loss(i) < s.loss(weakest)) {
				weakest = i
			}
		}
		if weakest < 0 || s.repeats[in] > 0 {
			return false
		}
		s.remove(weakest)
	}
	return true
}

// loss is the weight per cost that only chosen item i covers.
func (s *state) loss(i int32) int64 {
	loss := -fixedPoint(s.Items[i].Penalty)
	for _, c := range s.Concepts.Row(i) {
		if s.covers[c] == 1 {
			loss += s.weights[c]
		}
	}
	return loss / int64(s.Items[i].Cost)
}

func (s *state) needed(i int32) bool {
	return slices.ContainsFunc(s.chosen, func(j int32) bool { return s.Items[j].Needs == i })
}

func (s *state) keepIfBetter(best *solution, needsOpener bool) {
	better := s.value > best.value
	if s.Exact && s.spent != best.spent {
		better = s.spent > best.spent
	}
	if needsOpener && !slices.ContainsFunc(s.Openers, func(i int32) bool { return s.in[i] }) {
		return
	}
	if better || !best.found {
		*best = solution{append(best.chosen[:0], s.chosen[s.fixed:]...), s.spent, s.value, true}
	}
}

// restore makes the choice, beyond the fixed items, the given one.
func (s *state) restore(chosen []int32) {
	for n := len(s.chosen) - 1; n >= s.fixed; n-- {
		if !slices.Contains(chosen, s.chosen[n]) {
			s.remove(s.chosen[n])
		}
	}
	for _, i := range chosen {
		if !s.in[i] {
			s.add(i)
		}
	}
}
