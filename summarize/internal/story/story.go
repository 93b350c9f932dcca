// Package story groups articles by the event that they report.
package story

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

const (
	// cut is the likeness from which two groups are one story.
	cut = 0.132
	// leniency, from 0 to 0.5, lowers the bar for a group whose own articles
	// are varied, as those of a long-running story are.
	leniency = 0.14
	// namelessShare scales the likeness of articles that have names but share
	// none: two storms are told in much the same words. It fades in a big
	// pile, where idf has learnt those words.
	namelessShare = 0.25
	// keyTerms is how many terms stand for an article.
	keyTerms = 100
)

// Group clusters the given articles. It returns groups of their indexes, in
// the order of each group's first article.
func Group(ctx context.Context, c *corpus.Corpus, articles []int32) ([][]int32, error) {
	v := profile(ctx, c, articles)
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

// reach bounds the earlier articles that a term is followed to, and the links
// kept for an article. Up to a thousand articles it changes nothing; beyond, it
// keeps the work and the memory linear.
func reach(articles int) int { return min(max(4e6/max(articles, 1), 50), 1000) }

// similarities returns the cosines of the articles that share a key term.
func (p *profiles) similarities(ctx context.Context, size int) graph {
	// The uses of a term form a chain from its last, through earlier.
	type use struct {
		article, earlier int32
		weight           float32
	}
	n := p.terms.Len()
	most := reach(n)
	g, dot, sharesName := make(graph, n), make([]float32, n), make([]bool, n)
	last, uses := make([]int32, size), make([]use, 1, len(p.terms.Items)+1)
	var touched []int32
	for i := range int32(n) {
		if ctx.Err() != nil {
			break
		}
		touched = touched[:0]
		for at, t := range p.terms.Row(i) {
			w := p.weights.Row(i)[at]
			for u, left := last[t], most; u != 0 && left > 0; u, left = uses[u].earlier, left-1 {
				other := uses[u].article
				if dot[other] == 0 {
					touched = append(touched, other)
				}
				dot[other] += w * uses[u].weight
				sharesName[other] = sharesName[other] || p.usage[t].isName()
			}
			uses = append(uses, use{i, last[t], w})
			last[t] = int32(len(uses) - 1)
		}
		for _, j := range touched {
			if !sharesName[j] && p.named[i] && p.named[j] {
				dot[j] *= min(namelessShare+float32(n)/200, 1)
			}
			sharesName[j] = false
		}
		if len(touched) > most {
			slices.SortFunc(touched, func(a, b int32) int { return cmp.Or(cmp.Compare(dot[b], dot[a]), int(a-b)) })
		}
		for at, j := range touched {
			if at < most {
				g[i], g[j] = append(g[i], edge{j, dot[j]}), append(g[j], edge{i, dot[j]})
			}
			dot[j] = 0
		}
	}
	return g
}
