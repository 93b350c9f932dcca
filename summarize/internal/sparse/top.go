package sparse

// Top returns the indexes of the n highest values, in ascending order of
// index. Ties go to the lower index.
func Top(values []float64, n int) []int32 {
	if n = min(n, len(values)); n == 0 {
		return nil
	}
	var room [256]float64 // for a copy, which mostly fits on the stack
	floor, ties := nthHighest(append(room[:0], values...), n-1), n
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

// nthHighest is Hoare's quickselect, counting from 0. It reorders the values.
func nthHighest(values []float64, n int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[(low+high)/2], low, high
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
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			return values[n]
		}
	}
	return values[n]
}
