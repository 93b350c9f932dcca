package choose

type entry struct {
	ratio    float32
	sentence int32
}

// queue is a heap with the best ratio on top. Ties go to the earlier sentence.
type queue []entry

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].ratio > q[j].ratio || q[i].ratio == q[j].ratio && q[i].sentence < q[j].sentence
}
func (q *queue) Push(e any) { *q = append(*q, e.(entry)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
