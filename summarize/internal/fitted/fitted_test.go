package fitted

import (
	"math"
	"slices"
	"testing"
)

func TestWeightsFollowTheNames(t *testing.T) {
	got := Weights([]byte(`{"gone": 9, "b": 2, "a": -1}`), []string{"a", "new", "b"})
	if !slices.Equal(got, []float32{-1, 0, 2}) {
		t.Error(got)
	}
}

func TestChanceIsLogistic(t *testing.T) {
	if got := Chance([]float32{float32(math.Log(3)), 5}, []float32{1, 0}); math.Abs(float64(got)-0.75) > 1e-6 {
		t.Error(got)
	}
}
