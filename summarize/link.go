package summarize

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// link gives each chosen sentence the best match of every other independent source
// that does not dispute it: one that confirms it, or else one on the same point.
// Nothing confirms a sentence that any source disputes.
func (r *report) link(ctx context.Context, chosen []int32) {
	c := r.corpus
	for n, i := range chosen {
		if corpus.Cancelled(ctx, n) {
			return
		}
		choice := &r.result.Summary[n]
		linked := map[int32]bool{c.SourceOf(i): true}
		for _, s := range choice.DisputedBy {
			linked[r.sourceOf(s)] = true
		}
		matches := slices.Clone(r.stages.Matcher.Matches(i))
		slices.SortFunc(matches, func(a, b match.Match) int {
			return cmp.Or(int(c.SourceOf(a.Sentence)-c.SourceOf(b.Sentence)), cmp.Compare(b.Relation, a.Relation), cmp.Compare(b.Likeness, a.Likeness), int(a.Sentence-b.Sentence))
		})
		for _, m := range matches {
			if m.Relation == match.Neither || linked[c.SourceOf(m.Sentence)] || c.Sentences[m.Sentence].Known {
				continue
			}
			linked[c.SourceOf(m.Sentence)] = true
			if other := r.sentence(r.placeOf(m.Sentence)); m.Relation == match.Confirms && !choice.Differs {
				choice.Also = append(choice.Also, other)
				choice.Sources++
			} else {
				choice.Related = append(choice.Related, other)
			}
		}
	}
}

// sourceOf returns the independent article that a sentence counts for.
func (j *job) sourceOf(s Sentence) int32 {
	article, _ := slices.BinarySearch(j.numbers, s.Article)
	return j.corpus.Articles[article].Source
}
