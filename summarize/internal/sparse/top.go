package sparse

import (
	"math"
	"slices"
)

// Top returns the indexes of the n highest values, in ascending order of
// index. Ties go to the lower index.
func Top(values []float64, n int) []int32 {
	if n = min(n, len(values)); n == 0 {
		return nil
	}
	floor, ties := lowestOfTop(values, n), n
	for _, v := range values {
		if v > floor {
			ties--
		}
	}
	top := make([]int32, 0, n)
	for i, v := range values {
		if v == floor {
			ties--
		}
		if v > floor || v == floor && ties >= 0 {
			top = append(top, int32(i))
		}
	}
	return top
}

// lowestOfTop returns the lowest of the n highest values. It holds 3n contenders
// at most, and keeps the highest whenever they fill that room.
func lowestOfTop(values []float64, n int) float64 {
	kept, floor := make([]float64, 0, 3*n), math.Inf(-1)
	for _, v := range values {
		if v <= floor && len(kept) >= n {
			continue
		}
		if kept = append(kept, v); len(kept) == 3*n {
			slices.Sort(kept)
			floor, kept = kept[2*n], append(kept[:0], kept[2*n:]...)
		}
	}
	slices.Sort(kept)
	return kept[len(kept)-n]
}
