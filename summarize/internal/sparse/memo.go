package sparse

// Memo remembers what has been worked out for some sentences. It is not safe for concurrent use.
type Memo[T any] map[int32]*T

// Get returns the value for sentence i, which build works out if it is not remembered.
func (m Memo[T]) Get(i int32, build func(int32) *T) *T {
	const mostKept = 4096 // bounds the memory of a very long summary
	value := m[i]
	if value == nil {
		if len(m) == mostKept {
			clear(m)
		}
		value = build(i)
		m[i] = value
	}
	return value
}
