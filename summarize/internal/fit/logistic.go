package main

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
)

const (
	n = concept.Count
	// ridge pulls weights towards zero, which settles those of features that
	// the examples never show.
	ridge     = 1e-3
	converged = 1e-2
	maxSteps  = 50
)

// fit finds the logistic model with the highest likelihood, by Newton's method.
func fit(examples []*example, model concept.Vector) concept.Vector {
	for range maxSteps {
		step, largest := newtonStep(examples, &model), 0.0
		for _, x := range step {
			largest = max(largest, math.Abs(x))
		}
		for i, x := range step {
			model[i] += float32(x / max(largest, 1)) // a full step from afar can overshoot
		}
		if largest < converged {
			break
		}
	}
	return model
}

func newtonStep(examples []*example, model *concept.Vector) [n]float64 {
	var gradient [n]float64
	var hessian [n][n]float64
	for _, e := range examples {
		for id := range e.features {
			f := &e.features[id]
			p := float64(model.Chance(f))
			for i, x := range f {
				if x == 0 {
					continue
				}
				gradient[i] += e.weight * (float64(e.shares[id]) - p) * float64(x)
				curvature := e.weight * p * (1 - p) * float64(x)
				for j, y := range f[:i+1] {
					hessian[i][j] += curvature * float64(y)
				}
			}
		}
	}
	for i := range n {
		gradient[i] -= ridge * float64(model[i])
		hessian[i][i] += ridge
		for j := range i {
			hessian[j][i] = hessian[i][j]
		}
	}
	return solve(&hessian, gradient)
}

// solve returns x with a·x = b. a is positive definite, so it needs no pivots.
func solve(a *[n][n]float64, b [n]float64) [n]float64 {
	for i := range n {
		for row := range n {
			if row == i {
				continue
			}
			factor := a[row][i] / a[i][i]
			for j := range n {
				a[row][j] -= factor * a[i][j]
			}
			b[row] -= factor * b[i]
		}
	}
	for i := range n {
		b[i] /= a[i][i]
	}
	return b
}
