package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Match is a sentence that says what another says.
type Match struct {
	Sentence int32
	// Strength is the cosine of the two.
	Strength float32
	// Whole is set when the two make the same main point. Otherwise they
	// share one clause.
	Whole bool
}

// Same returns the sentences that say what sentence i says, from any article.
func (x *Index) Same(i int32, effort int) []Match {
	var matches []Match
	for _, j := range x.Near(i, effort) {
		o := x.Overlap(i, j)
		if cos := o.Cosine(); cos >= 0.5 || cos >= 0.3 && o.Weight >= 6 {
			matches = append(matches, Match{j, cos, true})
		}
	}
	return matches
}

// knownShare is how much of a sentence, by weight, a known one must hold.
const knownShare = 0.7

// Known reports whether a sentence of a known article holds most of what
// sentence i says, and all its numbers.
func (x *Index) Known(i int32, effort int) bool {
	c := x.corpus
	for _, j := range x.Near(i, effort) {
		if !c.Sentences[j].Known {
			continue
		}
		newNumber := func(t int32) bool { return c.Is(t, term.Number) && !slices.Contains(c.Terms.Row(j), t) }
		if o := x.Overlap(i, j); o.Weight >= knownShare*o.Own && !slices.ContainsFunc(c.Terms.Row(i), newNumber) {
			return true
		}
	}
	return false
}
