// Package match finds the sentences that say the same thing, through an index
// of their terms.
package match

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fast"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Index finds the sentences that share rare terms with a given one. It is not
// safe for concurrent use.
type Index struct {
	corpus   *corpus.Corpus
	postings sparse.Rows[int32]
	rarity   []float32 // by term
	// The sentence last asked about: its terms' rarity, by term, its row,
	// and the sum of their rarity.
	own   []float32
	terms []int32
	total float32
	hits  []uint8 // by sentence
	found []int32
}

// NewIndex indexes the given sentences. Any sentence can be looked up in it.
func NewIndex(c *corpus.Corpus, rows []int32) *Index {
	x := &Index{
		corpus: c, postings: sparse.Invert(&c.Terms, rows, c.Size()),
		rarity: make([]float32, c.Size()), own: make([]float32, c.Size()),
		hits: make([]uint8, len(c.Sentences)),
	}
	all, rarest := fast.Log(float32(len(rows)+smoothing)), fast.Log(2)
	for t := range int32(c.Size()) {
		x.rarity[t] = 1
		if holders := len(x.Holders(t)); holders > 2 {
			x.rarity[t] = max(all-fast.Log(float32(holders)), 1e-3) / (all - rarest)
		}
	}
	return x
}

// smoothing counts as so many more sentences that share nothing, so that in a
// few short articles no term looks common.
const smoothing = 40

// Holders lists the sentences that hold term t.
func (x *Index) Holders(t int32) []int32 { return x.postings.Row(t) }

// Rarity is 1 for a term that at most two sentences hold, and falls towards 0
// for one that all hold. The words of the topic itself score low.
func (x *Index) Rarity(t int32) float32 { return x.rarity[t] }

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

// Near returns the sentences that share so many terms with sentence i, or
// nearly all of i's if it has few. It follows at most effort postings, the rarest terms'
// first, which keeps the cost of a query constant. The result is valid until
// the next call.
func (x *Index) Near(i int32, terms, effort int) []int32 {
	followed := x.focus(i, effort)
	need := uint8(min(terms, max(len(followed)-1, 2), len(followed)))
	x.found = x.found[:0]
	for _, t := range followed {
		for _, j := range x.limited(t, effort) {
			if x.hits[j]++; x.hits[j] == need && j != i {
				x.found = append(x.found, j)
			}
		}
	}
	for _, t := range followed {
		for _, j := range x.limited(t, effort) {
			x.hits[j] = 0
		}
	}
	return x.found
}

func (x *Index) limited(t int32, effort int) []int32 {
	holders := x.Holders(t)
	return holders[:min(len(holders), effort)]
}

// focus makes sentence i the one asked about, and returns the terms to follow.
func (x *Index) focus(i int32, effort int) []int32 {
	for _, t := range x.terms {
		x.own[t] = 0
	}
	x.terms = append(x.terms[:0], x.corpus.Terms.Row(i)...)
	x.total = 0
	for _, t := range x.terms {
		x.own[t] = x.rarity[t]
		x.total += x.rarity[t]
	}
	const mostTerms = 64 // so that hits cannot overflow
	followed, postings := x.terms[:min(len(x.terms), mostTerms)], 0
	for _, t := range followed {
		postings += len(x.Holders(t))
	}
	for postings > effort && len(followed) > 1 { // drop the commonest
		last, commonest := len(followed)-1, 0
		for at, t := range followed {
			if x.own[t] < x.own[followed[commonest]] {
				commonest = at
			}
		}
		postings -= len(x.Holders(followed[commonest]))
		followed[commonest], followed[last] = followed[last], followed[commonest]
		followed = followed[:last]
	}
	return followed
}

// Overlap compares the sentence last given to Near with sentence j.
func (x *Index) Overlap(j int32) Overlap {
	o := Overlap{Own: x.total}
	for _, t := range x.corpus.Terms.Row(j) {
		w := x.own[t]
		o.Weight += w
		o.Other += x.rarity[t]
		if math.Float32bits(w) != 0 {
			o.Terms++
		}
	}
	return o
}
