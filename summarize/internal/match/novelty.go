package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// A known sentence has told another when it holds toldShare of it by weight,
// or is a paraphrase with a cosine of toldCosine.
const toldShare, toldCosine = 0.75, 0.65

// Novelty is one less the highest cosine of sentence i with a known sentence,
// or 0 if one has told it. A new number or a denial is always news.
func (x *Index) Novelty(i int32, effort int) float32 {
	c, novelty := x.corpus, float32(1)
	for _, j := range x.Near(i, 2, effort) {
		if !c.Sentences[j].Known {
			continue
		}
		newNumber := func(t int32) bool { return c.Is(t, term.Number) && !slices.Contains(c.Terms.Row(j), t) }
		if slices.ContainsFunc(c.Terms.Row(i), newNumber) || x.denies(i, j) || x.denies(j, i) {
			continue
		}
		o := x.Overlap(j)
		if o.Weight >= toldShare*o.Own || o.Cosine() >= toldCosine {
			return 0
		}
		novelty = min(novelty, 1-o.Cosine())
	}
	return novelty
}
