// Package match finds the sentences that say the same thing, through an index
// of their terms.
package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Index finds the sentences that share rare terms with a given one. It is not
// safe for concurrent use.
type Index struct {
	corpus   *corpus.Corpus
	postings sparse.Rows[int32]
	scale    float32
	rarity   []float32 // by term; zero until first asked for
	totals   []float32 // by sentence; zero until first asked for
	// The sentence last asked about: its terms' rarity, by term, and its row.
	own   []float32
	terms []int32
	hits  []uint8 // by sentence
	found []int32
}

// NewIndex indexes the given sentences. Any sentence can be looked up in it.
func NewIndex(c *corpus.Corpus, rows []int32) *Index {
	return &Index{
		corpus: c, postings: sparse.Invert(&c.Terms, rows, c.Size()),
		scale:  float32(len(rows) + smoothing),
		rarity: make([]float32, c.Size()), own: make([]float32, c.Size()),
		totals: make([]float32, len(c.Sentences)), hits: make([]uint8, len(c.Sentences)),
	}
}

// smoothing counts as so many more sentences that share nothing, so that in a
// few short articles no term looks common.
const smoothing = 40

// Holders lists the sentences that hold term t.
func (x *Index) Holders(t int32) []int32 { return x.postings.Row(t) }

// Rarity is 1 for a term that at most two sentences hold, and falls towards 0
// for one that all hold. The words of the topic itself score low.
func (x *Index) Rarity(t int32) float32 {
	if x.rarity[t] == 0 {
		holders := float32(max(len(x.Holders(t)), 2))
		x.rarity[t] = float32(math.Log(float64(x.scale/holders)) / math.Log(float64(x.scale/2)))
	}
	return x.rarity[t]
}

func (x *Index) total(i int32) float32 {
	if x.totals[i] == 0 {
		for _, t := range x.corpus.Terms.Row(i) {
			x.totals[i] += x.Rarity(t)
		}
	}
	return x.totals[i]
}

// Overlap is what the sentence last given to Near shares with another.
type Overlap struct {
	Terms int
	// Weight sums the rarity of the shared terms. Own and Other are the same
	// sums over all the terms of each sentence.
	Weight, Own, Other float32
}

// Cosine is the shared weight as a share of both sentences, from 0 to 1.
func (o Overlap) Cosine() float32 {
	return o.Weight / float32(math.Sqrt(float64(o.Own*o.Other))+1e-9)
}

// Near returns the sentences that share at least two terms with sentence i.
// It follows i's terms from the rarest, and stops after effort postings, which
// keeps the cost of a query constant. The result is valid until the next call.
func (x *Index) Near(i int32, effort int) []int32 {
	x.focus(i)
	x.found = x.found[:0]
	followed := 0
	for left := effort; followed < len(x.terms) && left > 0; followed++ {
		holders := x.Holders(x.terms[followed])
		holders = holders[:min(len(holders), left)]
		left -= len(holders)
		for _, j := range holders {
			if x.hits[j] == 0 {
				x.found = append(x.found, j)
			}
			x.hits[j] = min(x.hits[j]+1, 2)
		}
	}
	need, near := uint8(min(followed, 2)), x.found[:0]
	for _, j := range x.found {
		if x.hits[j] >= need && j != i {
			near = append(near, j)
		}
		x.hits[j] = 0
	}
	return near
}

func (x *Index) focus(i int32) {
	for _, t := range x.terms {
		x.own[t] = 0
	}
	x.terms = append(x.terms[:0], x.corpus.Terms.Row(i)...)
	for _, t := range x.terms {
		x.own[t] = x.Rarity(t)
	}
	slices.SortFunc(x.terms, func(a, b int32) int { return cmp.Or(len(x.Holders(a))-len(x.Holders(b)), int(a-b)) })
}

// Overlap compares sentence i, which was last given to Near, with j.
func (x *Index) Overlap(i, j int32) Overlap {
	o := Overlap{Own: x.total(i), Other: x.total(j)}
	for _, t := range x.corpus.Terms.Row(j) {
		if w := x.own[t]; w > 0 {
			o.Terms++
			o.Weight += w
		}
	}
	return o
}
