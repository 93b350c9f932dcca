package main

import (
	"context"
	"encoding/json"
	"math"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

var newsSets = []string{"basse-es", "cnndm", "duc2003", "duc2006-query", "duc2007-update", "multiling-en", "multiling-fr", "multinews", "norsumm-no"}

// heldOutSystems name the summaries by a model that has not seen their fold, and their set.
var heldOutSystems = [...]string{"unseen-clusters", "unseen-set"}

// request is a cluster on its way to a summary.
type request struct {
	dataset.Cluster
	set      string
	fold     int
	pool     *choose.Pool
	concepts *concept.Set
}

// family is a set's name up to a hyphen. The MultiLing sets share one, because they are translations of each other.
func family(set string) string { return strings.Split(set, "-")[0] }

// concepts fits the chance that a person's summary holds a concept.
func (f *fitter) concepts(ctx context.Context) ([]float32, error) {
	const ridge = 1e-3
	var examples []example
	var requests []request
	for _, set := range newsSets {
		own, err := f.requests(ctx, set)
		if err != nil {
			return nil, err
		}
		first := len(examples)
		for _, r := range own {
			for id, share := range r.concepts.Shares(r.References) {
				examples = append(examples, example{features: r.concepts.Features(int32(id)), truth: min(float64(share), 1), fold: r.fold, kind: family(set)})
			}
		}
		// A set counts by the square root of its references, so that the largest does not decide alone.
		for n := first; n < len(examples); n++ {
			examples[n].weight = math.Sqrt(float64(len(own)*len(own[0].References))) / float64(len(examples)-first)
		}
		requests = append(requests, own...)
	}
	model, byFold, err := f.validate(examples, ridge)
	if err != nil {
		return nil, err
	}
	byFamily, err := holdOut(examples, model, ridge, func(e *example) string { return e.kind })
	if err != nil {
		return nil, err
	}
	for _, r := range requests {
		for n, unseen := range [][]float32{byFold[r.fold], byFamily[family(r.set)]} {
			r.concepts.Weigh(unseen)
			f.summarize(ctx, r, heldOutSystems[n])
		}
	}
	return model, nil
}

// requests takes each cluster of a set as far as its concepts.
func (f *fitter) requests(ctx context.Context, set string) ([]request, error) {
	clusters, err := f.set(set)
	requests := make([]request, len(clusters))
	for n, c := range clusters {
		goal := choose.Goal{Words: c.Words}
		stages, err := f.rank(ctx, c.Inputs(), c.Query, goal, rank.Model.Weights())
		if err != nil {
			return nil, err
		}
		pool := choose.Shortlist(ctx, stages, goal)
		requests[n] = request{c, set, n % folds, pool, pool.Concepts(ctx)}
	}
	return requests, err
}

// summarize adds a request's summary to those that are held out.
func (f *fitter) summarize(ctx context.Context, r request, system string) {
	var sentences []string
	for _, line := range r.pool.Select(ctx, r.concepts) {
		sentences = append(sentences, line.Display)
	}
	line, _ := json.Marshal(map[string]any{"set": r.set, "id": r.ID, "system": system, "summary": strings.Join(sentences, " ")}) // strings always encode
	f.heldOut = append(append(f.heldOut, line...), '\n')
}
