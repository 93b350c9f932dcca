// Package logistic fits the library's logistic models.
package logistic

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// Example is one observation.
type Example struct {
	Features []float32
	// Truth is from 0 to 1, and Weight is how much the example counts.
	Truth, Weight float64
}

// Fit returns the weights of highest likelihood, searching from start. The ridge
// pulls them towards zero, which settles those of features that no example shows.
func Fit(examples []Example, start []float32, ridge float64) ([]float32, error) {
	n := len(start)
	each := func(w []float64, visit func(e *Example, chance float64)) {
		for i := range examples {
			sum := 0.0
			for k, x := range examples[i].Features {
				sum += w[k] * float64(x)
			}
			visit(&examples[i], min(max(1/(1+math.Exp(-sum)), 1e-12), 1-1e-12))
		}
	}
	problem := optimize.Problem{
		Func: func(w []float64) (loss float64) {
			each(w, func(e *Example, p float64) { loss -= e.Weight * (e.Truth*math.Log(p) + (1-e.Truth)*math.Log(1-p)) })
			return loss + ridge/2*mat.Dot(mat.NewVecDense(n, w), mat.NewVecDense(n, w))
		},
		Grad: func(gradient, w []float64) {
			mat.NewVecDense(n, gradient).ScaleVec(ridge, mat.NewVecDense(n, w))
			each(w, func(e *Example, p float64) {
				for k, x := range e.Features {
					gradient[k] += e.Weight * (p - e.Truth) * float64(x)
				}
			})
		},
		Hess: func(hessian *mat.SymDense, w []float64) {
			hessian.Zero()
			row := mat.NewVecDense(n, nil)
			each(w, func(e *Example, p float64) {
				for k, x := range e.Features {
					row.SetVec(k, float64(x))
				}
				hessian.SymRankOne(hessian, e.Weight*p*(1-p), row)
			})
			for k := range n {
				hessian.SetSym(k, k, hessian.At(k, k)+ridge)
			}
		},
	}
	result, err := optimize.Minimize(problem, convert[float64](start), &optimize.Settings{GradientThreshold: 1e-4}, &optimize.Newton{})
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

// Encode writes weights as a JSON object, in the order of their names.
func Encode(names []string, weights []float32) []byte {
	lines := make([]string, len(names))
	for i, name := range names {
		lines[i] = fmt.Sprintf("  %q: %.3f", name, weights[i])
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
