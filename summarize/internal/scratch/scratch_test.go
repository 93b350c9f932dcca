package scratch

import (
	"slices"
	"testing"
)

func TestSlicesAreZeroAndApart(t *testing.T) {
	for _, s := range []*Space{nil, new(Space)} {
		for round := range 4 {
			a, b, c := Room[int](s, 2), Make[int](s, 3+round), Make[byte](s, 4)
			a = append(a, 1, 2, 3) // past its room
			if slices.Max(b) != 0 || slices.Max(c) != 0 || len(b) != 3+round {
				t.Fatalf("round %d: %v, %v", round, b, c)
			}
			if b[0], c[0] = 7, 8; !slices.Equal(a, []int{1, 2, 3}) {
				t.Fatalf("round %d: %v", round, a)
			}
			if s != nil {
				s.reset()
			}
		}
	}
}

func TestFreedMemoryIsLentOnce(t *testing.T) {
	s := new(Space)
	first := append(Room[int](s, 4), 1, 2, 3, 4)
	Free(s, first[:1])
	a, b := Make[int](s, 3), Make[int](s, 2)
	if &a[0] != &first[0] || slices.Max(a) != 0 || &b[0] == &first[3] {
		t.Errorf("%p became %p, holding %v, and %p", first, a, a, b)
	}
}

func TestMemoryIsUsedAgain(t *testing.T) {
	s := new(Space)
	if n := testing.AllocsPerRun(10, func() { Make[int](s, 1000); s.reset() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
