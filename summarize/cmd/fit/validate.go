package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

const folds = 5

// holdOut returns, for each part of the examples, a model that is fitted on all the others.
func holdOut[Part comparable](examples []example, start []float32, ridge float64, part func(*example) Part) (map[Part][]float32, error) {
	models := map[Part][]float32{}
	for n := range examples {
		own := part(&examples[n])
		if models[own] != nil {
			continue
		}
		var err error
		others := slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return part(&e) == own })
		if models[own], err = fit(others, start, ridge); err != nil {
			return nil, err
		}
	}
	return models, nil
}

// validate fits a model on all the examples, and one without each fold. It prints, for each kind
// of example, how often those rate a true one above a false one of the fold that they did not see.
func (f *fitter) validate(examples []example, ridge float64) (model []float32, byFold map[int][]float32, err error) {
	if model, err = fit(examples, nil, ridge); err != nil {
		return nil, nil, err
	}
	if byFold, err = holdOut(examples, model, ridge, func(e *example) int { return e.fold }); err != nil {
		return nil, nil, err
	}
	type rated struct{ odds, truth float64 }
	byKind := map[string][]rated{}
	for _, e := range examples {
		byKind[e.kind] = append(byKind[e.kind], rated{float64(fitted.Odds(byFold[e.fold], e.features)), e.truth})
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		slices.SortFunc(byKind[kind], func(a, b rated) int { return cmp.Compare(a.odds, b.odds) })
		var negative, positive, right float64
		for _, r := range byKind[kind] {
			right, positive, negative = right+r.truth*negative, positive+r.truth, negative+1-r.truth
		}
		f.printf("%s: %.0f of %d, AUC %.3f cross-validated\n", kind, positive, len(byKind[kind]), right/(negative*positive))
	}
	return model, byFold, nil
}
