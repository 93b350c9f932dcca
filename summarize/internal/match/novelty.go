package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// A known sentence has told another when it holds toldShare of it by weight,
// or makes the same point and holds pointShare.
const toldShare, pointShare = 0.75, 0.45

// Novelty is one less the highest cosine of sentence i with a known sentence,
// or 0 if one has told it. A new number or date, a denial or a changed word is
// always news.
func (x *Index) Novelty(i int32, effort int) float32 {
	c, novelty := x.corpus, float32(1)
	for _, j := range x.Near(i, 2, effort) {
		if !c.Sentences[j].Known {
			continue
		}
		newNumber := func(t int32) bool { return c.Is(t, term.Number|term.Calendar) && !slices.Contains(c.Terms.Row(j), t) }
		if slices.ContainsFunc(c.Terms.Row(i), newNumber) || x.denies(i, j) || x.swaps(i, j) {
			continue
		}
		o := x.Overlap(j)
		if o.Weight >= toldShare*o.Own || o.Weight >= pointShare*o.Own && x.samePoint(o, j) {
			return 0
		}
		novelty = min(novelty, 1-o.Cosine())
	}
	return novelty
}
