package choose

import "container/heap"

// step is a sentence with the unchosen ones that it needs, and what they would bring.
type step struct {
	last int32
	// links holds the n sentences, from the last to the first.
	links [longestChain]link
	n     int
	// gain is what they would add to the objective, and cost what they take without their notes.
	gain, cost float32
	// ratio is the gain for the cost, less the faults that have been looked for.
	ratio float32
	// round is the number of sentences that had been chosen when the gain was found.
	round int
	care  care
}

// link is a sentence of a step, with what it takes of the budget.
type link struct {
	sentence int32
	cost     int
}

// care is how closely a step's faults have been looked for.
type care uint8

const (
	unjudged care = iota
	roughly
	closely
)

// queue is a heap with the best ratio on top. Ties go to the earlier sentence.
type queue []*step

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].ratio > q[j].ratio || q[i].ratio == q[j].ratio && q[i].last < q[j].last
}
func (q *queue) Push(s any) { *q = append(*q, s.(*step)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// forget takes the faults off every step, for they change with what is chosen.
func (q *queue) forget() {
	for _, s := range *q {
		s.ratio, s.care = s.gain/s.cost, unjudged
	}
	heap.Init(q)
}
