package fitted

import (
	"math"
	"slices"
	"testing"
)

func TestWeightsFollowTheNames(t *testing.T) {
	got := New([]byte(`{"gone": 9, "b": 2, "a": -1}`), []string{"a", "new", "b"}).Weights()
	if !slices.Equal(got, []float32{-1, 0, 2}) {
		t.Error(got)
	}
}

func TestChanceIsLogistic(t *testing.T) {
	if got := Chance([]float32{float32(math.Log(3)), 5}, []float32{1, 0}); math.Abs(float64(got)-0.75) > 1e-6 {
		t.Error(got)
	}
}

func TestReplacedWeightsAreThoseOfTheirFile(t *testing.T) {
	m := New([]byte("{}"), []string{"bias", "slope"})
	if file := m.Replace([]float32{-0.50004, 2}); string(file) != "{\n  \"bias\": -0.500,\n  \"slope\": 2.000\n}\n" || !slices.Equal(m.Weights(), []float32{-0.5, 2}) {
		t.Errorf("file %s, weights %v", file, m.Weights())
	}
}
