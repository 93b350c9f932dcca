package main

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// example is one observation.
type example struct {
	features []float32
	// truth is from 0 to 1, and weight is how much the example counts.
	truth, weight float64
	// fold is the part that it is held out with, and kind what it is reported with.
	fold int
	kind string
}

// fit returns the logistic model of highest likelihood, searching from a start or from zero.
// The ridge pulls the weights towards zero, which settles those of features that no example shows.
func fit(examples []example, start []float32, ridge float64) ([]float32, error) {
	if len(examples) == 0 {
		return nil, errors.New("there is nothing to fit")
	}
	n := len(examples[0].features)
	if start == nil {
		start = make([]float32, n)
	}
	each := func(w []float64, visit func(e *example, chance float64)) {
		for i := range examples {
			sum := 0.0
			for k, x := range examples[i].features {
				sum += w[k] * float64(x)
			}
			visit(&examples[i], min(max(1/(1+math.Exp(-sum)), 1e-12), 1-1e-12))
		}
	}
	problem := optimize.Problem{
		Func: func(w []float64) (loss float64) {
			each(w, func(e *example, p float64) { loss -= e.weight * (e.truth*math.Log(p) + (1-e.truth)*math.Log(1-p)) })
			return loss + ridge/2*mat.Dot(mat.NewVecDense(n, w), mat.NewVecDense(n, w))
		},
		Grad: func(gradient, w []float64) {
			mat.NewVecDense(n, gradient).ScaleVec(ridge, mat.NewVecDense(n, w))
			each(w, func(e *example, p float64) {
				for k, x := range e.features {
					gradient[k] += e.weight * (p - e.truth) * float64(x)
				}
			})
		},
		Hess: func(hessian *mat.SymDense, w []float64) {
			hessian.Zero()
			row := mat.NewVecDense(n, nil)
			each(w, func(e *example, p float64) {
				for k, x := range e.features {
					row.SetVec(k, float64(x))
				}
				hessian.SymRankOne(hessian, e.weight*p*(1-p), row)
			})
			for k := range n {
				hessian.SetSym(k, k, hessian.At(k, k)+ridge)
			}
		},
	}
	// The gradient is a sum over the examples, and so is its rounding error.
	threshold := 1e-4
	for _, e := range examples {
		threshold += 1e-7 * e.weight
	}
	result, err := optimize.Minimize(problem, convert[float64](start), &optimize.Settings{GradientThreshold: threshold}, &optimize.Newton{})
	if err != nil {
		return nil, fmt.Errorf("fitting: %w", err)
	}
	return convert[float32](result.X), nil
}

func convert[To, From float32 | float64](from []From) []To {
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = To(x)
	}
	return to
}
