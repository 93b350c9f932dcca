package concept

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fast"
)

// weights are the coefficients of a logistic model, by feature name.
// `make fit` writes the file.
//
//go:embed weights.json
var weights []byte

// Fitted returns the model that ships.
var Fitted = sync.OnceValue(func() Vector {
	var named map[string]float32
	if err := json.Unmarshal(weights, &named); err != nil {
		panic("concept: embedded weights: " + err.Error())
	}
	var model Vector
	for i, name := range Names {
		model[i] = named[name]
	}
	return model
})

// Chances returns each concept's estimated chance of being in a summary.
func (s *Set) Chances(model *Vector) []float32 {
	chances := make([]float32, s.Len())
	var f Vector
	for id := range chances {
		s.Features(int32(id), &f)
		chances[id] = model.Chance(&f)
	}
	return chances
}

// Chance applies a model to a concept's features.
func (model *Vector) Chance(f *Vector) float32 {
	var a, b, c float32 // separate sums, so that each addition need not wait for the last
	for i := 0; i < Count; i += 3 {
		a, b, c = a+model[i]*f[i], b+model[i+1]*f[i+1], c+model[i+2]*f[i+2]
	}
	return 1 / (1 + fast.Exp(-a-b-c))
}
