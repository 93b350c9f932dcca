package corpus

import (
	"math"
	"sort"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Index lists, for each term, the sentences that hold it and count as evidence.
type Index struct {
	Postings sparse.Rows[int32]
	rarity   []float32 // by term
}

// NewIndex indexes the corpus as it stands, so articles must have been left out before.
func (c *Corpus) NewIndex() *Index {
	// smoothing counts as so many more sentences that share nothing, so that in a
	// few short articles no term looks common.
	const smoothing = 40
	rows := make([]int32, 0, len(c.Sentences))
	for i := range c.Sentences {
		if c.Sentences[i].Evidence() {
			rows = append(rows, int32(i))
		}
	}
	x := &Index{Postings: sparse.Invert(&c.Terms, rows, c.Size()), rarity: make([]float32, c.Size())}
	all := fitted.Log(len(rows) + smoothing)
	for t := range int32(c.Size()) {
		x.rarity[t] = max(all-fitted.Log(max(len(x.Holders(t)), 2)), 1e-3) / (all - math.Ln2)
	}
	return x
}

// Holders lists the sentences that hold term t, in order.
func (x *Index) Holders(t int32) []int32 { return x.Postings.Row(t) }

// Between lists those of them from one sentence up to another.
func (x *Index) Between(t, from, to int32) []int32 {
	holders := x.Holders(t)
	holders = holders[sort.Search(len(holders), func(n int) bool { return holders[n] >= from }):]
	return holders[:sort.Search(len(holders), func(n int) bool { return holders[n] >= to })]
}

// Rarity is 1 for a term that at most two sentences hold, and falls towards 0
// for one that all hold. The words of the topic itself score low.
func (x *Index) Rarity(t int32) float32 { return x.rarity[t] }
