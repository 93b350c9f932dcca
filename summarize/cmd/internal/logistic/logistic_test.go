package logistic

import (
	"math"
	"testing"
)

func TestFitRecoversTheWeightsThatMadeTheData(t *testing.T) {
	var examples []Example
	for x := float32(-3); x <= 3; x += 0.25 {
		examples = append(examples, Example{[]float32{1, x}, 1 / (1 + math.Exp(float64(0.5-2*x))), 1})
	}
	weights, err := Fit(examples, []float32{0, 0}, 1e-6)
	if got := string(Encode([]string{"bias", "slope"}, weights)); err != nil || got != "{\n  \"bias\": -0.500,\n  \"slope\": 2.000\n}\n" {
		t.Errorf("%s%v", got, err)
	}
}
