package summarize

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// confirm finds, for each chosen sentence, the best match in every other
// independent source. A quotation with no speaker of its own comes last.
func (r *report) confirm(ctx context.Context, chosen []int32) {
	c := r.corpus
	leans := func(m match.Match) int {
		if s := &c.Sentences[m.Sentence]; s.Flags&read.Quoted != 0 && (s.Needs >= 0 || s.Flags&read.Orphan != 0) {
			return 1
		}
		return 0
	}
	for n, i := range chosen {
		if corpus.Cancelled(ctx, n) {
			return
		}
		matches := slices.Clone(r.stages.Matcher.Related(i))
		slices.SortFunc(matches, func(a, b match.Match) int {
			return cmp.Or(int(c.SourceOf(a.Sentence)-c.SourceOf(b.Sentence)), leans(a)-leans(b), cmp.Compare(b.Likeness, a.Likeness), int(a.Sentence-b.Sentence))
		})
		choice, last := &r.result.Summary[n], int32(-1)
		for _, m := range matches {
			source := c.SourceOf(m.Sentence)
			if m.Relation != match.Same || source == last || source == c.SourceOf(i) || c.Sentences[m.Sentence].Known {
				continue
			}
			last = source
			choice.Also = append(choice.Also, r.sentence(r.placeOf(m.Sentence)))
			choice.Sources++
		}
	}
}

// relate gives each chosen sentence the closest sentence on its point from every
// source that neither confirms nor disputes it.
func (r *report) relate(chosen []int32) {
	c := r.corpus
	for n, i := range chosen {
		choice := &r.result.Summary[n]
		linked := map[int]bool{r.numbers[c.SourceOf(i)]: true}
		for _, s := range slices.Concat(choice.Also, choice.DisputedBy) {
			article, _ := slices.BinarySearch(r.numbers, s.Article)
			linked[r.numbers[c.Articles[article].Source]] = true
		}
		matches := slices.Clone(r.stages.Matcher.Related(i))
		slices.SortStableFunc(matches, func(a, b match.Match) int { return cmp.Compare(b.Likeness, a.Likeness) })
		for _, m := range matches {
			if source := r.numbers[c.SourceOf(m.Sentence)]; m.Likeness >= 0.5 && !linked[source] && !c.Sentences[m.Sentence].Known {
				linked[source], choice.Related = true, append(choice.Related, r.sentence(r.placeOf(m.Sentence)))
			}
		}
		slices.SortFunc(choice.Related, func(a, b Sentence) int { return a.Article - b.Article })
	}
}
