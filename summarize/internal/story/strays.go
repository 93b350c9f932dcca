package story

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

// sampled is how many articles, evenly spread, show whether most of a greater
// number tell one story.
const sampled = 32

// Strays returns the articles outside the story that more than half tell, if
// there is one. It also reports whether they tell several.
func Strays(ctx context.Context, c *corpus.Corpus, articles []int32) (strays []int32, several bool) {
	if len(articles) < 2 {
		return nil, false
	}
	if len(articles) > 2*sampled {
		sample := make([]int32, sampled)
		for n := range sample {
			sample[n] = articles[n*len(articles)/sampled]
		}
		if strays, several := Strays(ctx, c, sample); several && strays == nil {
			return nil, true
		}
	}
	p := New(ctx, c, articles, nil)
	// Someone gave these as one story, so lower odds than Likely will do, and lower
	// yet unless a story has two thirds of them.
	for _, step := range []struct {
		odds  float32
		least int
	}{{0.2, (2*len(articles) + 2) / 3}, {-1.05, len(articles)/2 + 1}} {
		p.Join(ctx, step.odds)
		groups := p.Groups()
		if main := slices.IndexFunc(groups, func(g []int32) bool { return len(g) >= step.least }); main >= 0 {
			return slices.Concat(slices.Delete(groups, main, main+1)...), len(groups) > 1
		}
	}
	return nil, true
}

// Matches holds, by article, the number of a query's terms that it has, as a share
// of the most that any has.
type Matches []float32

// Match matches the articles that are not known with a query. It returns nil if
// none has any of its terms.
func Match(c *corpus.Corpus, query string) Matches {
	if query == "" {
		return nil
	}
	last := make([]int, c.Size()) // by term of the query: the last article with it, plus two
	for _, t := range c.QueryTerms(query) {
		last[t] = 1
	}
	// An article and its reprints match alike, for a reprint may add what is asked for.
	matches, bySource := make(Matches, len(c.Articles)), make([]float32, len(c.Articles))
	for i := range c.Articles {
		a := &c.Articles[i]
		if a.Known || a.Words == 0 {
			continue
		}
		for _, terms := range [][]int32{a.Headline, c.Terms.Span(a.First, a.End)} {
			for _, t := range terms {
				if last[t] != 0 && last[t] != i+2 {
					last[t] = i + 2
					matches[i]++
				}
			}
		}
		bySource[a.Source] = max(bySource[a.Source], matches[i])
	}
	most := slices.Max(matches)
	if most == 0 {
		return nil
	}
	for i := range matches {
		matches[i] = bySource[c.Articles[i].Source] / most
	}
	return matches
}

// Story reports whether the articles of a story match the query together: one
// of them has more than half as many of its terms as the best of any story.
func (m Matches) Story(articles []int32) bool {
	return slices.ContainsFunc(articles, func(i int32) bool { return m[i] > 0.5 })
}

// OffQuery returns the articles that have no term of the query, or whose story
// does not match it. It also reports whether the others tell stories of which
// none has more than half of them.
func OffQuery(ctx context.Context, c *corpus.Corpus, articles []int32, m Matches) (off []int32, several bool) {
	p := New(ctx, c, articles, nil)
	p.Join(ctx, Likely)
	largest := 0
	for _, group := range p.Groups() {
		matches, kept := m.Story(group), 0
		for _, i := range group {
			if matches && m[i] > 0 {
				kept++
			} else {
				off = append(off, i)
			}
		}
		largest = max(largest, kept)
	}
	return off, 2*largest <= len(articles)-len(off)
}
