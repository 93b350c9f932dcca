package summarize

import (
	"context"
	"slices"
)

// differ lists what sources disagree on, and gives each chosen sentence one
// sentence of every source that disputes it.
func (r *report) differ(ctx context.Context, chosen []int32) {
	c := r.corpus
	choices := make(map[int32]*Choice, len(chosen))
	for n, i := range chosen {
		choices[i] = &r.result.Summary[n]
	}
	for _, found := range r.stages.Matcher.Disputes(ctx, chosen) {
		d := Difference{Kind: found.Kind, Update: found.Update}
		for side, words := range found.Sides {
			d.Sides[side] = r.claim(words.Sentence, words.Start, words.End)
		}
		r.result.Differences = append(r.result.Differences, d)
		for side, words := range found.Sides {
			choice, other := choices[words.Sentence], d.Sides[1-side].Sentence
			fromOther := func(s Sentence) bool {
				return r.sourceOf(s) == c.SourceOf(found.Sides[1-side].Sentence)
			}
			if choice == nil || slices.ContainsFunc(choice.DisputedBy, fromOther) {
				continue
			}
			choice.Differs, choice.DisputedBy = true, append(choice.DisputedBy, other)
		}
	}
	for _, choice := range choices {
		slices.SortFunc(choice.DisputedBy, func(a, b Sentence) int { return a.Article - b.Article })
	}
}
