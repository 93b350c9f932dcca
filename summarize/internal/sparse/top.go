package sparse

import "math"

// Top returns the indexes of the n highest values, in ascending order of
// index. Ties go to the lower index.
func Top(values []float64, n int) []int32 {
	n = min(n, len(values))
	if n == 0 {
		return nil
	}
	floor := lowestOfTop(values, n)
	ties := n
	for _, v := range values {
		ties -= bit(v > floor)
	}
	top, kept := make([]int32, n+1), 0
	for i, v := range values {
		tie := bit(v == floor) & bit(ties > 0)
		top[kept] = int32(i)
		kept, ties = kept+bit(v > floor)+tie, ties-tie
	}
	return top[:kept]
}

// bit lets a loop count with no branch for the processor to guess wrongly.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// lowestOfTop returns the lowest of the n highest values. It holds 2n contenders
// at most, and drops the lower half whenever they fill that room.
func lowestOfTop(values []float64, n int) float64 {
	kept, floor := make([]float64, 0, 256), math.Inf(-1) // on the stack, for most calls
	for _, v := range values {
		if v <= floor && len(kept) >= n {
			continue
		}
		if kept = append(kept, v); len(kept) == 2*n {
			floor, kept = nthHighest(kept, n-1), kept[:n]
		}
	}
	return nthHighest(kept, n-1)
}

// nthHighest is quickselect, counting from 0. It moves the higher values before
// that one.
func nthHighest(values []float64, n int) float64 {
	for {
		a, b, c := values[0], values[len(values)/2], values[len(values)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		higher := gather(values, pivot)
		if n < higher {
			values = values[:higher]
			continue
		}
		// There is at least the pivot, unless that is not a number.
		reached := higher + max(gather(values[higher:], math.Nextafter(pivot, math.Inf(-1))), 1)
		if n < reached {
			return pivot
		}
		values, n = values[reached:], n-reached
	}
}

// gather moves the values above a floor to the front, and counts them.
func gather(values []float64, floor float64) (n int) {
	for i, v := range values {
		values[i], values[n] = values[n], v
		n += bit(v > floor)
	}
	return n
}
