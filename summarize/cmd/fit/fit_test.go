package main

import (
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestFitRecoversTheWeightsThatMadeTheData(t *testing.T) {
	var examples []example
	for n := range 25 {
		x := float32(n-12) / 4
		examples = append(examples, example{[]float32{1, x}, 1 / (1 + math.Exp(float64(0.5-2*x))), 1, n % folds, "points"})
	}
	var out strings.Builder
	weights, byFold, err := (&fitter{out: &out}).validate(examples, 1e-6)
	if err != nil || math.Abs(float64(weights[0]+0.5)) > 1e-3 || math.Abs(float64(weights[1]-2)) > 1e-3 || len(byFold) != folds {
		t.Fatalf("weights %v, %d folds, error %v", weights, len(byFold), err)
	}
	if !strings.Contains(out.String(), "of 25, AUC 0.9") {
		t.Errorf("printed %q", out.String())
	}
}

func TestAFoldIsNotSeenByItsModel(t *testing.T) {
	examples := []example{{[]float32{1}, 1, 1, 0, ""}, {[]float32{1}, 0, 1, 1, ""}}
	models, err := holdOut(examples, nil, 0.1, func(e *example) int { return e.fold })
	if err != nil || models[0][0] >= 0 || models[1][0] <= 0 {
		t.Errorf("models %v, error %v", models, err)
	}
}

func TestAnUnknownModelIsRefused(t *testing.T) {
	if err := run(t.Context(), t.TempDir(), t.TempDir(), []string{"likenes"}, io.Discard); err == nil {
		t.Error("no error")
	}
}

// The other models take too long for a test. "make fit" leaves their files unchanged too.
func TestTheFitGivesTheShippedWeights(t *testing.T) {
	const data = "../../../../shared"
	if _, err := os.Stat(data); err != nil {
		t.Skip("the evaluation sets are not in ../shared")
	}
	for _, m := range models {
		if m.name != "likeness" && m.name != "faults" && m.name != "events" {
			continue
		}
		shipped := m.shipped.Weights()
		if err := run(t.Context(), data, t.TempDir(), []string{m.name}, io.Discard); err != nil {
			t.Fatal(err)
		}
		if refit := m.shipped.Weights(); !slices.EqualFunc(shipped, refit, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.02 }) {
			t.Errorf("%s ships with %v, but the fit gives %v: run make fit", m.name, shipped, refit)
		}
	}
}
