package summarize

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// showPins flags the pinned sentences, and adds the pinned clutter to the
// summary, each piece where its article would have it.
func (r *report) showPins(chosen []int32) {
	summary := r.result.Summary
	for n, i := range chosen {
		_, summary[n].Pinned = slices.BinarySearch(r.goal.Pin, i)
	}
	if len(r.pinnedApart) == 0 {
		return
	}
	// A piece goes before the first later sentence of its article that does
	// not lean on the one before it, or else last.
	waiting := map[int32][]place{}
	for _, p := range r.pinnedApart {
		waiting[p.article] = append(waiting[p.article], p)
	}
	merged := make([]Choice, 0, cap(summary))
	emit := func(article int32, due func(place) bool) {
		for len(waiting[article]) > 0 && due(waiting[article][0]) {
			piece := r.sentence(waiting[article][0])
			merged = append(merged, Choice{Sentence: piece, Display: piece.Text, Words: term.Count(piece.Text), Sources: 1, Pinned: true})
			r.locate(&merged[len(merged)-1], waiting[article][0])
			waiting[article] = waiting[article][1:]
		}
	}
	for n, i := range chosen {
		if s := &r.corpus.Sentences[i]; s.Needs < 0 {
			emit(s.Article, func(p place) bool { return p.span < s.Span })
		}
		merged = append(merged, summary[n])
	}
	for _, p := range r.pinnedApart {
		emit(p.article, func(place) bool { return true })
	}
	r.result.Summary = merged
}
