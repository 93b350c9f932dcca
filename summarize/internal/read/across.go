package read

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// edgeSpans is how many spans at each end of an article may be boilerplate
// without a cue.
const edgeSpans = 3

// sighting is the first place where a candidate sentence was seen.
type sighting struct {
	article, span int32
	// moves is set once the sentence is seen among other neighbours.
	moves bool
}

// Across relabels boilerplate that only repetition gives away: a sentence that
// speaks to the reader and stands word for word in several articles, among
// different neighbours. A reprint repeats the neighbours too, so copies of an
// article change no label. Spans keep their places.
func Across(inputs []Input, docs []Doc) {
	if len(docs) < 2 {
		return
	}
	seen := make(map[string]sighting, edgeSpans*len(docs))
	around := func(a, i int) [2]string { return neighbours(inputs[a].Text, docs[a].Spans, i) }
	found := false
	eachCandidate(inputs, docs, func(a, i int, text string) {
		first, repeated := seen[text]
		switch {
		case !repeated:
			seen[text] = sighting{article: int32(a), span: int32(i)}
		case !first.moves && differ(around(int(first.article), int(first.span)), around(a, i)) && isPitch(docs[a], i, text):
			seen[text], found = sighting{moves: true}, true
		}
	})
	if !found {
		return
	}
	eachCandidate(inputs, docs, func(a, i int, text string) {
		if seen[text].moves {
			leaveOut(docs[a].Spans, i, clutter.Promo)
		}
	})
}

// eachCandidate visits the unquoted story sentences that have a weak cue or
// stand at an end of their article.
func eachCandidate(inputs []Input, docs []Doc, visit func(article, span int, text string)) {
	for a, doc := range docs {
		for i, s := range doc.Spans {
			atEdge := i < edgeSpans || i >= len(doc.Spans)-edgeSpans
			if s.Label == Story && s.Flags&(Quoted|Interrupted) == 0 && (atEdge || s.marks&suspect != 0) {
				visit(a, i, inputs[a].Text[s.Start:s.End])
			}
		}
	}
}

// neighbours returns the nearby story sentences on each side of span i.
func neighbours(text string, spans []Span, i int) (found [2]string) {
	const furthest = 8
	for side, step := range [...]int{-1, 1} {
		for k := i + step; 0 <= k && k < len(spans) && (k-i)*step <= furthest; k += step {
			if s := spans[k]; s.Label == Story && s.marks&suspect == 0 {
				found[side] = text[s.Start:s.End]
				break
			}
		}
	}
	return found
}

// differ reports whether two places have neighbours and share none.
func differ(a, b [2]string) bool {
	for side := range a {
		if a[side] != "" && Display(a[side]) == Display(b[side]) {
			return false
		}
	}
	return a != [2]string{} && b != [2]string{}
}

func isPitch(doc Doc, i int, text string) bool {
	quotes := strings.ContainsAny(text, "\"“”«»`")
	return doc.Spans[i].marks&suspect != 0 || !quotes && clutter.NewJudge(doc.Language).Addresses(text)
}

// leaveOut labels span i and orphans the sentences that needed it.
func leaveOut(spans []Span, i int, label Label) {
	if head := spans[i].Needs; head >= 0 && spans[head].Flags&Interrupted != 0 {
		spans[head].Flags = spans[head].Flags&^Interrupted | Orphan
	}
	spans[i] = Span{Start: spans[i].Start, End: spans[i].End, Needs: -1, Label: label}
	for k := i + 1; k < len(spans); k++ {
		s := &spans[k]
		if s.Label != Story {
			continue
		}
		if s.Needs < 0 {
			return
		}
		if s.Flags |= Orphan; int(s.Needs) == i {
			s.Needs = -1
		}
	}
}
