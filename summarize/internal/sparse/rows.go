// Package sparse holds the containers that the stages share.
package sparse

// Rows holds many short lists in two flat arrays. Build it by appending a row's items to Items and
// calling EndRow.
type Rows[T any] struct {
	Items  []T
	starts []int32
}

// New returns empty rows with room for the given numbers of rows and items.
func New[T any](rows, items int) Rows[T] {
	return Rows[T]{Items: make([]T, 0, items), starts: make([]int32, 1, rows+1)}
}

// EndRow makes a row of the items appended since the last one.
func (r *Rows[T]) EndRow() { r.starts = append(r.starts, int32(len(r.Items))) }

// Len counts the rows.
func (r *Rows[T]) Len() int { return len(r.starts) - 1 }

// Row returns row i.
func (r *Rows[T]) Row(i int32) []T { return r.Items[r.starts[i]:r.starts[i+1]] }

// Invert returns, for each item below size, those of the given rows that hold
// it, in the order given.
func Invert(r *Rows[int32], rows []int32, size int) Rows[int32] {
	starts := make([]int32, size+2)
	for _, i := range rows {
		for _, item := range r.Row(i) {
			starts[item+2]++
		}
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]int32, int(starts[size+1]))
	for _, i := range rows {
		for _, item := range r.Row(i) {
			items[starts[item+1]] = i
			starts[item+1]++
		}
	}
	return Rows[int32]{Items: items, starts: starts[:size+1]}
}

// Span returns the items of the rows from first up to end.
func (r *Rows[T]) Span(first, end int32) []T { return r.Items[r.starts[first]:r.starts[end]] }
