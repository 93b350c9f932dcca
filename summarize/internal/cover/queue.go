package cover

type entry struct {
	ratio float32
	item  int32
}

// before orders by ratio, and ties by position.
func (e entry) before(other entry) bool {
	return e.ratio > other.ratio || e.ratio == other.ratio && e.item < other.item
}

// queue is a binary heap. container/heap would allocate for each entry.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	h, i := *q, len(*q)-1
	for ; i > 0 && e.before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = e
}

func (q *queue) pop() {
	h, last := *q, len(*q)-1
	h[0] = h[last]
	if *q = h[:last]; last > 0 {
		q.lowerTop(h[0].ratio)
	}
}

// lowerTop gives the first entry a new ratio and moves it to its place.
func (q *queue) lowerTop(ratio float32) {
	h, i := *q, 0
	e := entry{ratio, h[0].item}
	for child := 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(e) {
			break
		}
		h[i] = h[child]
	}
	h[i] = e
}
