package sparse

import "slices"

// Top returns the indexes of the n highest values, in ascending order of
// index. Ties go to the lower index.
func Top(values []float64, n int) []int32 {
	n = min(n, len(values))
	if n == 0 {
		return nil
	}
	floor := nthHighest(slices.Clone(values), n-1)
	ties := n
	for _, v := range values {
		if v > floor {
			ties--
		}
	}
	top := make([]int32, 0, n)
	for i, v := range values {
		if v == floor && ties > 0 {
			ties--
		} else if v <= floor {
			continue
		}
		top = append(top, int32(i))
	}
	return top
}

// nthHighest is Hoare's selection. It reorders values.
func nthHighest(values []float64, n int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		a, b, c := values[low], values[(low+high)/2], values[high]
		pivot, i, j := max(min(a, b), min(max(a, b), c)), low, high
		for i <= j {
			for values[i] > pivot {
				i++
			}
			for values[j] < pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return values[n]
}
