package concept

import (
	_ "embed"
	"encoding/json"
	"sync"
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
