package summarize

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
)

// showPins flags the pinned sentences, and adds the pinned clutter to the
// summary, each piece where its article would have it.
func (j *job) showPins(goal choose.Goal, chosen []int32) {
	summary := j.result.Summary
	for n, i := range chosen {
		_, summary[n].Pinned = slices.BinarySearch(goal.Pin, i)
	}
	if len(j.pinnedApart) == 0 {
		return
	}
	// A piece goes before the first later sentence of its article that does
	// not lean on the one before it, or else last.
	waiting := map[int32][]place{}
	for _, p := range j.pinnedApart {
		waiting[p.article] = append(waiting[p.article], p)
	}
	merged := make([]Choice, 0, cap(summary))
	emit := func(article int32, due func(place) bool) {
		for len(waiting[article]) > 0 && due(waiting[article][0]) {
			merged = append(merged, Choice{Sentence: j.sentence(waiting[article][0]), Sources: 1, Pinned: true})
			waiting[article] = waiting[article][1:]
		}
	}
	for n, i := range chosen {
		if s := &j.corpus.Sentences[i]; s.Needs < 0 {
			emit(s.Article, func(p place) bool { return p.span < s.Span })
		}
		merged = append(merged, summary[n])
	}
	for _, p := range j.pinnedApart {
		emit(p.article, func(place) bool { return true })
	}
	j.result.Summary = merged
}
