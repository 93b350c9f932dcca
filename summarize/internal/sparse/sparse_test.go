package sparse

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTopAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		values, order := make([]float64, random.IntN(30)), []int32{}
		for i := range values {
			values[i], order = float64(random.IntN(8)), append(order, int32(i))
		}
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(values[b], values[a]) })
		n := random.IntN(35)
		if got, want := Top(values, n), slices.Sorted(slices.Values(order[:min(n, len(order))])); !slices.Equal(got, want) {
			t.Fatalf("Top(%v, %d) = %v, want %v", values, n, got, want)
		}
	}
}

func TestInvertListsTheGivenRowsOfEachItem(t *testing.T) {
	rows := New[int32](0, 0)
	for _, row := range [][]int32{{2, 0}, {2}, {}, {2, 1}} {
		rows.Items = append(rows.Items, row...)
		rows.EndRow()
	}
	inverse := Invert(&rows, []int32{0, 2, 3}, 4)
	for item, want := range [][]int32{{0}, {3}, {0, 3}, {}} {
		if got := inverse.Row(int32(item)); !slices.Equal(got, want) {
			t.Errorf("item %d is in %v, want %v", item, got, want)
		}
	}
}

func TestATableNumbersKeysByFirstUse(t *testing.T) {
	table := NewTable(0) // so that it grows on the way
	var keys []uint64
	var want []int32
	for i := range int32(300) {
		keys, want = append(keys, uint64(i*i), uint64(i/2*(i/2))), append(want, i, i/2)
	}
	for n, key := range keys {
		if added, found := table.Add(key), table.Find(key); added != want[n] || found != want[n] {
			t.Fatalf("key %d is added as %d and found as %d", n, added, found)
		}
	}
}
