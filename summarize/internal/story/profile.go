package story

import (
	"context"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fast"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// profiles holds each article's terms with their weights.
type profiles struct {
	terms   sparse.Rows[int32]
	weights sparse.Rows[float32]
	usage   []usage // by term
	named   []bool  // by article: it has several names
}

// usage is how the articles use a term.
type usage struct {
	count       float32 // in the article being read
	holders     int32
	uses        int32
	named       int32 // uses with a capital inside a sentence, less those with none
	specificity float32
}

func (u *usage) isName() bool { return u.named > 0 }

const (
	// sentencesRead is how much of an article tells what it is about.
	sentencesRead = 60
	// leadGain is the extra weight of the first sentence; it falls with position.
	leadGain = 3
	// countPower damps repetition, so that one name does not make a story.
	countPower = 0.44
	nameGain   = 1.2
	// figureGain is low because unrelated news shares its dates and numbers.
	figureGain = 0.3
)

// profile weighs each article's terms by tf-idf, and keeps the weightiest as a
// unit vector.
func profile(ctx context.Context, c *corpus.Corpus, articles []int32) *profiles {
	n, terms := len(articles), make([]usage, c.Size())
	kept := &profiles{sparse.New[int32](n, n*keyTerms), sparse.New[float32](n, n*keyTerms), terms, make([]bool, n)}
	all := count(ctx, c, articles, terms)
	var weights []float64
	for i := range int32(all.terms.Len()) {
		if ctx.Err() != nil {
			break
		}
		row := all.terms.Row(i)
		weights = weights[:0]
		for at, count := range all.weights.Row(i) {
			u := &terms[row[at]]
			if u.specificity == 0 {
				u.specificity = u.weigh(c.Flags(row[at]), n)
			}
			weights = append(weights, float64(fast.Exp(countPower*fast.Log(count))*u.specificity))
		}
		top, norm := sparse.Top(weights, keyTerms), 0.0
		names := 0
		for _, at := range top {
			if norm += weights[at] * weights[at]; terms[row[at]].isName() {
				names++
			}
		}
		kept.named[i] = names >= 3
		for _, at := range top {
			kept.terms.Items = append(kept.terms.Items, row[at])
			kept.weights.Items = append(kept.weights.Items, float32(weights[at]/math.Sqrt(norm)))
		}
		kept.terms.EndRow()
		kept.weights.EndRow()
	}
	return kept
}

// count tallies the terms of each article, early ones counting for more.
func count(ctx context.Context, c *corpus.Corpus, articles []int32, terms []usage) *profiles {
	n := len(articles)
	all := &profiles{terms: sparse.New[int32](n, 2*n*keyTerms), weights: sparse.New[float32](n, 2*n*keyTerms)}
	add := func(t int32, weight float32) *usage {
		u := &terms[t]
		if u.count == 0 {
			all.terms.Items = append(all.terms.Items, t)
			u.holders++
		}
		u.count += weight
		u.uses++
		return u
	}
	for _, index := range articles {
		if ctx.Err() != nil {
			break
		}
		a, first := &c.Articles[index], len(all.terms.Items)
		for _, t := range a.Headline {
			add(t, 1)
		}
		for i := a.First; i < min(a.End, a.First+sentencesRead); i++ {
			weight := 1 + leadGain/float32(1+i-a.First)
			for at, token := range c.Tokens.Row(i) {
				if token.Stop() {
					continue
				}
				if u := add(token.Term(), weight); !token.Capital() {
					u.named--
				} else if at > 0 {
					u.named++
				}
			}
		}
		for _, t := range all.terms.Items[first:] {
			all.weights.Items = append(all.weights.Items, terms[t].count)
			terms[t].count = 0
		}
		all.terms.EndRow()
		all.weights.EndRow()
	}
	return all
}

// weigh says how well a term tells stories apart. The fewer the articles, the
// flatter the idf: among ten reports of one event, a term that all hold is the
// event's name and not a common word.
func (u *usage) weigh(flags term.Key, articles int) float32 {
	n := float32(articles)
	smoothing := 1 + 100/n
	idf := fast.Log((n + 30*smoothing) / (float32(u.holders) + smoothing))
	// A term that articles repeat once they use it is a topic's (Church and Gale, 1995).
	burst := fast.Exp(fast.Log(float32(u.uses+2)/float32(u.holders+1)) / 8)
	switch {
	case flags&(term.Calendar|term.Number) != 0:
		idf, u.named = idf*figureGain, 0
	case u.isName():
		idf *= nameGain
	}
	return idf * burst
}
