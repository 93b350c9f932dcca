// Package fitted reads and applies the logistic models that `make fit` writes.
package fitted

import (
	"encoding/json"
	"math"
)

// Weights reads an embedded file of weights by name, in the order of names. A
// name that the file lacks weighs nothing, so a new feature can be fitted.
func Weights(file []byte, names []string) []float32 {
	var named map[string]float32
	if err := json.Unmarshal(file, &named); err != nil {
		panic("embedded weights: " + err.Error())
	}
	weights := make([]float32, len(names))
	for i, name := range names {
		weights[i] = named[name]
	}
	return weights
}

// Odds weighs features into the logarithm of the odds.
func Odds(weights, features []float32) (sum float32) {
	for i, x := range features {
		sum += weights[i] * x
	}
	return sum
}

// Chance weighs features into a probability.
func Chance(weights, features []float32) float32 {
	return float32(1 / (1 + math.Exp(float64(-Odds(weights, features)))))
}

// Flag is the value of a feature that holds or does not.
func Flag(holds bool) float32 {
	var bit int // compiles to no branch
	if holds {
		bit = 1
	}
	return float32(bit)
}
