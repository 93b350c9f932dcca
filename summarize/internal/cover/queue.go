package cover

import "container/heap"

type entry struct {
	ratio float32
	item  int32
}

// queue is a heap with the best ratio on top. Ties go to the earlier item.
type queue []entry

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].ratio > q[j].ratio || q[i].ratio == q[j].ratio && q[i].item < q[j].item
}
func (q *queue) Push(e any) { *q = append(*q, e.(entry)) }

// Pop returns nothing: callers read the top before they pop it.
func (q *queue) Pop() any { *q = (*q)[:len(*q)-1]; return nil }

// queue holds the items that are worth taking.
func (s *state) queue() queue {
	q := make(queue, 0, len(s.Items))
	for i := range int32(len(s.Items)) {
		if ratio, ok := s.ratio(i); ok {
			q = append(q, entry{ratio, i})
		}
	}
	heap.Init(&q)
	return q
}
