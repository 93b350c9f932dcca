package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// example is a ranked cluster, with the truth about its concepts.
type example struct {
	set, index int
	plan       *choose.Plan
	features   []concept.Vector
	// shares is, by concept, the share of the references that hold it.
	shares []float32
	// weight makes sets count by the square root of their references, so that
	// the largest does not decide alone.
	weight float64
}

func prepare(ctx context.Context, sets []eval.Set) ([]*example, error) {
	cache := term.NewCache(1 << 18)
	var examples []*example
	for s, set := range sets {
		concepts, first := 0, len(examples)
		for i := range set.Clusters {
			e, err := newExample(ctx, &set.Clusters[i], cache)
			if err != nil {
				return nil, fmt.Errorf("%s, cluster %s: %w", set.Name, set.Clusters[i].ID, err)
			}
			e.set, e.index = s, i
			examples = append(examples, e)
			concepts += len(e.shares)
		}
		for _, e := range examples[first:] {
			e.weight = math.Sqrt(float64(len(set.Clusters)*len(set.Clusters[0].References))) / float64(concepts)
		}
	}
	return examples, nil
}

func newExample(ctx context.Context, cluster *eval.Cluster, cache *term.Cache) (*example, error) {
	inputs := make([]corpus.Input, len(cluster.Articles))
	for i, a := range cluster.Articles {
		inputs[i] = corpus.Input{Input: read.Input{Text: a.Text, Title: a.Title, Language: cluster.Options.Language}, Published: a.Published, Known: a.Known}
	}
	c, err := corpus.Build(ctx, inputs, cache)
	if err != nil {
		return nil, err
	}
	plan, err := choose.Prepare(ctx, c, choose.Goal{Words: cluster.Options.Words, Query: cluster.Options.Query})
	if err != nil {
		return nil, err
	}
	concepts := plan.Concepts
	e := &example{plan: plan, features: make([]concept.Vector, concepts.Len()), shares: make([]float32, concepts.Len())}
	holders := map[[2]int32]int{}
	for _, reference := range cluster.References {
		held := map[[2]int32]bool{}
		terms, _ := c.Lookup(reference, 0)
		for i, t := range terms {
			held[[2]int32{t, -1}] = true
			if i > 0 && t >= 0 {
				held[[2]int32{terms[i-1], t}] = true
			}
		}
		for pair := range held {
			holders[pair]++
		}
	}
	for id := range int32(concepts.Len()) {
		first, second := concepts.Terms(id)
		concepts.Features(id, &e.features[id])
		e.shares[id] = float32(holders[[2]int32{first, second}]) / float32(len(cluster.References))
	}
	return e, nil
}

func (e *example) summarize(ctx context.Context, model *concept.Vector) (string, error) {
	chosen, err := e.plan.Choose(ctx, e.plan.Concepts.Chances(model))
	sentences := make([]string, len(chosen))
	for n, i := range chosen {
		text, _ := e.plan.Corpus.Text(i)
		sentences[n] = read.Display(text)
	}
	return strings.Join(sentences, " "), err
}
