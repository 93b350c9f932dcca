// Package story groups articles by the event that they report.
package story

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/tune"
)

var (
	cut      = tune.P("cut", 0.13)
	keyTerms = int(tune.P("keyterms", 60))
	prior    = tune.P("prior", 30)
	nameGain = tune.P("name", 1.5)
	leadGain = tune.P("leadgain", 1)
	tfPow    = tune.P("tfpow", 0.7)
	shortLen = tune.P("shortlen", 0)
)

// Group clusters the given articles. It returns groups of their indexes, in
// the order of each group's first article.
func Group(ctx context.Context, c *corpus.Corpus, articles []int32) ([][]int32, error) {
	v := vectors(ctx, c, articles)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var groups [][]int32
	place := map[int32]int{}
	for n, root := range cluster(ctx, v.similarities(ctx, c.Size())) {
		if _, ok := place[root]; !ok {
			place[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[root]] = append(groups[place[root]], articles[n])
	}
	return groups, ctx.Err()
}

// profiles holds each article's key terms, with weights that make a unit vector.
type profiles struct {
	terms   sparse.Rows[int32]
	weights sparse.Rows[float32]
}

// sentencesRead is how much of an article tells what it is about.
const sentencesRead = 100

// vectors weighs terms by tf-idf, with more for names and early sentences.
func vectors(ctx context.Context, c *corpus.Corpus, articles []int32) *profiles {
	all := profiles{sparse.New[int32](len(articles), 0), sparse.New[float32](len(articles), 0)}
	count, holders := make([]float32, c.Size()), make([]int32, c.Size())
	named := make([]int32, c.Size()) // uses with a capital, less those without, inside sentences
	for _, index := range articles {
		if ctx.Err() != nil {
			return nil
		}
		a, first := &c.Articles[index], len(all.terms.Items)
		add := func(t int32, weight float32) {
			if count[t] == 0 {
				all.terms.Items = append(all.terms.Items, t)
				holders[t]++
			}
			count[t] += weight
		}
		for _, t := range a.Headline {
			add(t, 1)
		}
		for i := a.First; i < min(a.End, a.First+sentencesRead); i++ {
			weight := 1 + float32(leadGain)/float32(1+i-a.First)
			for n, token := range c.Tokens.Row(i) {
				if token.Stop() {
					continue
				}
				add(token.Term(), weight)
				if !token.Capital() {
					named[token.Term()]--
				} else if n > 0 {
					named[token.Term()]++
				}
			}
		}
		for _, t := range all.terms.Items[first:] {
			all.weights.Items = append(all.weights.Items, count[t])
			count[t] = 0
		}
		all.terms.EndRow()
		all.weights.EndRow()
	}
	return all.keyTerms(func(t int32) float64 {
		idf := math.Log((float64(len(articles)) + prior) / (float64(holders[t]) + tune.P("dfadd", 1)))
		switch {
		case c.Is(t, term.Weekday|term.Month|term.Number):
			return idf * tune.P("num", 0.5)
		case named[t] > 0:
			return idf * nameGain
		}
		return idf
	})
}

// keyTerms keeps the weightiest terms of each article.
func (all *profiles) keyTerms(specificity func(t int32) float64) *profiles {
	n := all.terms.Len()
	kept := &profiles{sparse.New[int32](n, n*keyTerms), sparse.New[float32](n, n*keyTerms)}
	var weights []float64
	for i := range int32(n) {
		terms := all.terms.Row(i)
		weights = weights[:0]
		for at, count := range all.weights.Row(i) {
			weights = append(weights, math.Pow(float64(count), tfPow)*specificity(terms[at]))
		}
		top, norm := choose.Top(weights, keyTerms), 0.0
		for _, at := range top {
			norm += weights[at] * weights[at]
		}
		for _, at := range top {
			kept.terms.Items = append(kept.terms.Items, terms[at])
			kept.weights.Items = append(kept.weights.Items, float32(weights[at]/math.Sqrt(norm)))
		}
		kept.terms.EndRow()
		kept.weights.EndRow()
	}
	return kept
}

const (
	// longestPosting bounds the earlier articles that a term is followed to,
	// and mostLinks the links kept for an article. Up to about a thousand
	// articles these change nothing; beyond, they keep the work linear.
	longestPosting = 1000
	mostLinks      = 1000
)

// similarities returns the cosines of the articles that share a key term.
func (p *profiles) similarities(ctx context.Context, size int) graph {
	type posting struct {
		article int32
		weight  float32
	}
	n := p.terms.Len()
	g := make(graph, n)
	postings, dot := make([][]posting, size), make([]float32, n)
	var touched []int32
	for i := range int32(n) {
		if ctx.Err() != nil {
			break
		}
		touched = touched[:0]
		for at, t := range p.terms.Row(i) {
			w := p.weights.Row(i)[at]
			for _, other := range postings[t][max(len(postings[t])-longestPosting, 0):] {
				if dot[other.article] == 0 {
					touched = append(touched, other.article)
				}
				dot[other.article] += w * other.weight
			}
			postings[t] = append(postings[t], posting{i, w})
		}
		if len(touched) > mostLinks {
			slices.SortFunc(touched, func(a, b int32) int { return cmp.Or(cmp.Compare(dot[b], dot[a]), int(a-b)) })
		}
		for at, j := range touched {
			if at < mostLinks {
				g[i], g[j] = append(g[i], edge{j, dot[j]}), append(g[j], edge{i, dot[j]})
			}
			dot[j] = 0
		}
	}
	return g
}
