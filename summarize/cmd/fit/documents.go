package main

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

var documentSets = []string{"long-papers", "long-proposals"}

// documents fits the salience of a document's sentences, on documents whose abstracts were cut out.
func (f *fitter) documents(ctx context.Context) ([]float32, error) {
	const ridge = 1
	var examples []example
	var requests []request
	for _, set := range documentSets {
		clusters, err := f.set(set)
		if err != nil {
			return nil, err
		}
		for n, c := range clusters {
			stages, err := f.rank(ctx, c.Inputs(), "", choose.Goal{Words: c.Words}, nil)
			if err != nil {
				return nil, err
			}
			abstract := stages.Lookup(c.References[0], 0)
			stages.Ranking.Describe(0, func(i int32, features []float32) {
				examples = append(examples, example{slices.Clone(features), inAbstract(stages.Tokens.Row(i), abstract), 1, n % folds, set})
			})
			requests = append(requests, request{Cluster: c, set: set, fold: n % folds})
		}
	}
	model, byFold, err := f.validate(examples, ridge)
	if err != nil {
		return nil, err
	}
	bySet, err := holdOut(examples, model, ridge, func(e *example) string { return e.kind })
	if err != nil {
		return nil, err
	}
	for _, r := range requests {
		for n, unseen := range [][]float32{byFold[r.fold], bySet[r.set]} {
			goal := choose.Goal{Words: r.Words}
			stages, err := f.rank(ctx, r.Inputs(), "", goal, unseen)
			if err != nil {
				return nil, err
			}
			r.pool = choose.Shortlist(ctx, stages, goal)
			r.concepts = r.pool.Concepts(ctx)
			r.concepts.Weigh(concept.Model.Weights())
			f.summarize(ctx, r, heldOutSystems[n])
		}
	}
	return model, nil
}

// inAbstract returns the share of a sentence's word pairs that an abstract has. A few more
// that it lacks keep a short sentence from scoring high by chance.
func inAbstract(tokens []corpus.Token, abstract []int32) float64 {
	const smoothing = 8
	shared := 0
	for n := 1; n < len(tokens); n++ {
		for k := 1; k < len(abstract); k++ {
			if abstract[k] == tokens[n].Term() && abstract[k-1] == tokens[n-1].Term() {
				shared++
				break
			}
		}
	}
	return float64(shared) / float64(len(tokens)-1+smoothing)
}
