// Package fitted reads and applies the logistic models that `make fit` writes.
package fitted

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync"
)

// Model is a weight for each of some features.
type Model struct {
	names   []string
	weights func() []float32
}

// New reads an embedded file of weights by name, when they are first needed. A name
// that the file lacks weighs nothing, so that a new feature can be fitted.
func New(file []byte, names []string) *Model {
	return &Model{names, sync.OnceValue(func() []float32 {
		var named map[string]float32
		if err := json.Unmarshal(file, &named); err != nil {
			panic("embedded weights: " + err.Error())
		}
		weights := make([]float32, len(names))
		for i, name := range names {
			weights[i] = named[name]
		}
		return weights
	})}
}

// Weights returns them in the order of the names.
func (m *Model) Weights() []float32 { return m.weights() }

// Replace is for a fit. It gives the model other weights, and returns their file.
func (m *Model) Replace(weights []float32) []byte {
	lines := make([]string, len(m.names))
	for i, name := range m.names {
		lines[i] = fmt.Sprintf("  %q: %.3f", name, weights[i])
	}
	file := []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
	*m = *New(file, m.names)
	return file
}

// Odds weighs features into the logarithm of the odds.
func Odds(weights, features []float32) (sum float32) {
	weights = weights[:len(features)]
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

// smallLogs holds the logarithms of the counts that most features are.
var smallLogs = func() (logs [128]float32) {
	for n := range logs {
		logs[n] = float32(math.Log(float64(n)))
	}
	return logs
}()

// Log is the natural logarithm.
func Log[N int | int32 | float32 | float64](x N) float32 {
	if n := uint(x); n < uint(len(smallLogs)) && N(n) == x {
		return smallLogs[n]
	}
	return float32(math.Log(float64(x)))
}

// Sqrt is the square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
