package cover

import (
	"context"
	"slices"
)

// state is a partial solution.
type state struct {
	*Problem
	chosen  []int32
	spent   int
	in      []bool    // by item
	told    []int32   // by item, how many chosen items it repeats
	holders []int32   // by concept, how many chosen items hold it
	left    []float32 // by concept, its weight while it is uncovered, else zero
	start   queue     // every item by its gain when only the pins are chosen
	queue   queue
	bundle  []int32
}

func newState(p *Problem) *state {
	return &state{
		Problem: p, in: make([]bool, len(p.Items)), told: make([]int32, len(p.Items)),
		holders: make([]int32, len(p.Weights)), left: slices.Clone(p.Weights),
	}
}

func (s *state) add(i int32) {
	s.chosen = append(s.chosen, i)
	s.in[i] = true
	s.spent += int(s.Items[i].Cost)
	for _, c := range s.Concepts.Row(i) {
		s.holders[c]++
		s.left[c] = 0
	}
	for _, j := range s.Repeats(i) {
		s.told[j]++
	}
}

func (s *state) remove(i int32) {
	s.chosen = slices.DeleteFunc(s.chosen, func(j int32) bool { return j == i })
	s.release(i)
}

// truncate undoes all but the first n choices.
func (s *state) truncate(n int) {
	for _, i := range s.chosen[n:] {
		s.release(i)
	}
	s.chosen = s.chosen[:n]
}

func (s *state) release(i int32) {
	s.in[i] = false
	s.spent -= int(s.Items[i].Cost)
	for _, c := range s.Concepts.Row(i) {
		if s.holders[c]--; s.holders[c] == 0 {
			s.left[c] = s.Weights[c]
		}
	}
	for _, j := range s.Repeats(i) {
		s.told[j]--
	}
}

func (s *state) needed(i int32) bool {
	return slices.ContainsFunc(s.chosen, func(j int32) bool { return s.Items[j].Needs == i })
}

// value is the weight covered, less the penalties.
func (s *state) value() (total float32) {
	for _, i := range s.chosen {
		total -= s.Items[i].Penalty
		for _, c := range s.Concepts.Row(i) {
			total += s.Weights[c] / float32(s.holders[c])
		}
	}
	return total
}

// gather sets bundle to item i and the unchosen items that it needs. It
// returns their cost, and whether they may be chosen now.
func (s *state) gather(i int32) (cost int, ok bool) {
	s.bundle = s.bundle[:0]
	for ; i >= 0 && !s.in[i]; i = s.Items[i].Needs {
		if cost += int(s.Items[i].Cost); s.told[i] > 0 || s.spent+cost > s.Budget {
			return 0, false
		}
		s.bundle = append(s.bundle, i)
	}
	return cost, cost > 0
}

// take chooses item i with those that it needs, if they may be chosen.
func (s *state) take(i int32) bool {
	_, ok := s.gather(i)
	if ok {
		for _, j := range slices.Backward(s.bundle) {
			s.add(j)
		}
	}
	return ok
}

// ratio is the gain per cost of taking item i, and whether it may be taken.
func (s *state) ratio(i int32) (float32, bool) {
	cost, ok := s.gather(i)
	if !ok {
		return 0, false
	}
	var gain float32
	for n, j := range s.bundle {
		gain -= s.Items[j].Penalty
		row := s.Concepts.Row(j)
		for _, c := range row {
			gain += s.left[c]
		}
		if n < len(s.bundle)-1 { // so that the rest of the bundle does not gain them again
			for _, c := range row {
				s.left[c] = 0
			}
		}
	}
	for _, j := range s.bundle[:len(s.bundle)-1] {
		for _, c := range s.Concepts.Row(j) {
			if s.holders[c] == 0 {
				s.left[c] = s.Weights[c]
			}
		}
	}
	return gain / float32(cost), true
}

// prepare orders the items once for all later fills.
func (s *state) prepare(ctx context.Context) {
	s.start = make(queue, 0, len(s.Items))
	for i := range int32(len(s.Items)) {
		if i%1024 == 0 && ctx.Err() != nil {
			return
		}
		if ratio, ok := s.ratio(i); ok && !s.Items[i].Spare {
			s.start.push(entry{ratio, i})
		}
	}
}

// followers is how far after an item those that need it are looked for.
const followers = 4

// fill takes the best item, other than the one to skip, until none fits.
// Gains only fall as more is covered, so an old gain bounds the present one
// and only the top of the queue is computed again (Minoux, 1978).
func (s *state) fill(ctx context.Context, skip int32) {
	s.queue = append(s.queue[:0], s.start...)
	for _, i := range s.chosen {
		s.offerFollowers(i)
	}
	for step := 0; len(s.queue) > 0 && s.spent < s.Budget; step++ {
		if step%1024 == 0 && ctx.Err() != nil {
			return
		}
		top := s.queue[0]
		ratio, ok := s.ratio(top.item)
		if ok && ratio < top.ratio {
			s.queue.lowerTop(ratio)
			continue
		}
		s.queue.pop()
		if ok && !slices.Contains(s.bundle, skip) {
			s.take(top.item)
			s.offerFollowers(top.item)
		}
	}
}

// offerFollowers queues again the items that need i, which cost less now.
func (s *state) offerFollowers(i int32) {
	for j := i + 1; j <= i+followers && int(j) < len(s.Items); j++ {
		if s.Items[j].Needs == i && !s.Items[j].Spare {
			if ratio, ok := s.ratio(j); ok {
				s.queue.push(entry{ratio, j})
			}
		}
	}
}
