package cover

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// state is a partial solution, with what each other item would add to it.
type state struct {
	*Problem
	chosen []int32
	fixed  int // how many of the chosen are pins, or needed by them
	spent  int
	// Weights are whole numbers here, so that undoing a choice is exact and
	// ties are real ties.
	value   int64
	weights []int64
	gains   []int64 // by item: the uncovered weight that it holds, less its penalty
	in      []bool  // by item
	repeats []int32 // by item: how many chosen items it repeats
	covers  []int32 // by concept: how many chosen items hold it
	holders sparse.Rows[int32]
}

const fixedOne = 1 << 36

func fixedPoint(x float32) int64 { return int64(float64(x) * fixedOne) }

func newState(p *Problem) *state {
	n := len(p.Items)
	s := &state{
		Problem: p, in: make([]bool, n), repeats: make([]int32, n), gains: make([]int64, n),
		covers: make([]int32, len(p.Weights)), weights: make([]int64, len(p.Weights)),
	}
	for c, w := range p.Weights {
		s.weights[c] = fixedPoint(w)
	}
	all := make([]int32, n)
	for i := range int32(n) {
		all[i], s.gains[i] = i, -fixedPoint(p.Items[i].Penalty)
		for _, c := range p.Concepts.Row(i) {
			s.gains[i] += s.weights[c]
		}
	}
	s.holders = sparse.Invert(p.Concepts, all, len(p.Weights))
	return s
}

func (s *state) add(i int32) {
	s.chosen = append(s.chosen, i)
	s.in[i] = true
	s.spent += int(s.Items[i].Cost)
	s.value += s.gains[i]
	for _, c := range s.Concepts.Row(i) {
		if s.covers[c]++; s.covers[c] == 1 {
			s.shift(c, -s.weights[c])
		}
	}
	for _, j := range s.Repeats(i) {
		s.repeats[j]++
	}
}

func (s *state) remove(i int32) {
	at := slices.Index(s.chosen, i)
	s.chosen = slices.Delete(s.chosen, at, at+1)
	s.in[i] = false
	s.spent -= int(s.Items[i].Cost)
	for _, c := range s.Concepts.Row(i) {
		if s.covers[c]--; s.covers[c] == 0 {
			s.shift(c, s.weights[c])
		}
	}
	s.value -= s.gains[i]
	for _, j := range s.Repeats(i) {
		s.repeats[j]--
	}
}

// shift changes the gain of every item that holds a concept.
func (s *state) shift(concept int32, by int64) {
	for _, i := range s.holders.Row(concept) {
		s.gains[i] += by
	}
}

// offer returns the gain and the cost of item i together with the unchosen
// items that it needs. The cost is 0 if they cannot be chosen now.
func (s *state) offer(i int32) (gain int64, cost int) {
	for ; i >= 0 && !s.in[i]; i = s.Items[i].Needs {
		if cost += int(s.Items[i].Cost); s.repeats[i] > 0 || s.spent+cost > s.Budget {
			return 0, 0
		}
		gain += s.gains[i]
	}
	return gain, cost
}

// ratio is the gain per cost of item i, and whether it is worth taking.
func (s *state) ratio(i int32) (float32, bool) {
	gain, cost := s.offer(i)
	if cost == 0 || s.Items[i].Spare || gain <= 0 && !s.Exact {
		return 0, false
	}
	return float32(gain) / float32(cost), true
}

// take chooses item i with those that it needs, if they can be chosen.
func (s *state) take(i int32) bool {
	_, cost := s.offer(i)
	if cost > 0 {
		s.addChain(i)
	}
	return cost > 0
}

func (s *state) addChain(i int32) {
	if i >= 0 && !s.in[i] {
		s.addChain(s.Items[i].Needs)
		s.add(i)
	}
}
