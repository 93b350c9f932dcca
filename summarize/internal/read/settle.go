package read

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// keepLists takes back the labels of runs of unpunctuated lines inside the story
// that are a list or a table, and not subheads.
func (r *reader) keepLists() {
	started := false
	for i := 0; i < len(r.spans); i++ {
		end := i
		for started && end < len(r.spans) && r.spans[end].marks&(guessed|piece) == guessed {
			end++
		}
		if run := r.spans[i:end]; end > i {
			table, list := r.isTable(run), r.isList(i, end)
			for k := range run {
				if s := &run[k]; table || list && s.Label == Heading && s.marks&unterminated != 0 {
					s.Label, s.Flags, s.marks = Story, s.Flags|Aside, s.marks&^guessed|deliberate
				}
			}
		}
		started = started || r.spans[i].Label == Story
		i = max(i, end-1)
	}
}

// isTable tells a long run of lines with figures, such as results or tour dates.
// Lists of links have few figures.
func (r *reader) isTable(run []Span) bool {
	const fewestRows = 4
	rows := 0
	for _, s := range run {
		if segment.HasDigit(r.textOf(s)) {
			rows++
		}
	}
	return rows >= fewestRows && 3*rows >= 2*len(run)
}

// isList tells whether spans[start:end] are a list in a format that marks its
// headings. Subheads do not come three in a row, or right below another. In
// plain text such lines are as often the headlines of other stories.
func (r *reader) isList(start, end int) bool {
	const fewestLines = 3
	above := r.spans[start-1]
	return r.marked != nil && (end-start >= fewestLines || above.Label == Heading && above.marks&guessed == 0)
}

// keepUnpunctuated takes back the labels that rest on shape alone when they
// would leave little or no story, as in notes or a transcript. It reports
// whether the story is then mostly without sentence punctuation.
func (r *reader) keepUnpunctuated() bool {
	// A line this short is a menu entry or a heading even among notes.
	const shortestNote = 20
	var punctuated, loose, all, furniture int32
	for _, s := range r.spans {
		switch n := s.End - s.Start; {
		case s.Label == Story && s.marks&unterminated == 0:
			punctuated += n
		case s.marks&deliberate != 0 && r.sentences > 1:
			// A list or a table that sentences introduce.
		case s.Label == Story || s.marks&guessed != 0:
			all += n
			if n >= shortestNote {
				loose += n
			}
		case s.Label != Heading:
			furniture += n
		}
	}
	if all == 0 || punctuated > loose/6 || all < furniture/4 {
		return false
	}
	for i := range r.spans {
		s := &r.spans[i]
		if s.marks&guessed != 0 && (loose == 0 || s.End-s.Start >= shortestNote) {
			s.Label = Story
		}
		if s.marks&unterminated != 0 {
			s.Flags &= OpensParagraph
			s.marks, s.Leans = s.marks&^speakerless, 0
		}
	}
	return true
}

// mendInterruptions finds sentences that furniture, such as a page footer, cuts
// in two, and ties their halves together.
func (r *reader) mendInterruptions() {
	for i := range r.spans {
		head := &r.spans[i]
		if head.marks&(unterminated|piece|deliberate) != unterminated || head.Label != Story && head.marks&guessed == 0 {
			continue
		}
		if k := r.resumption(i); k > 0 {
			head.Label, head.marks = Story, head.marks&^(guessed|unterminated)
			head.Flags = head.Flags&^Aside | Interrupted
			rest := &r.spans[k]
			rest.Label, rest.marks, rest.Leans = Story, rest.marks&^(guessed|speakerless), LeansCut
			rest.Flags &^= OpensParagraph
			for between := i + 1; between < k; between++ {
				if s := &r.spans[between]; s.marks&guessed != 0 {
					s.Label, s.marks = clutter.Footer, 0
				}
			}
		}
	}
}

// resumption returns the index of the span that goes on with unterminated span
// i after a few lines of furniture, or 0.
func (r *reader) resumption(i int) int {
	const mostBetween, shortestHalf = 4, 30
	head, paged := r.spans[i], false
	text := r.textOf(head)
	open := r.judge.Unfinished(text)
	if !open && head.Flags&OpensParagraph != 0 && len(text) < shortestHalf {
		return 0
	}
	for k := i + 1; k < len(r.spans) && k <= i+1+mostBetween; k++ {
		s := r.spans[k]
		switch lower := segment.StartsLower(r.textOf(s)); {
		case s.Label == Story || s.marks&guessed != 0 && lower:
			inParagraph := head.Flags&OpensParagraph == 0 || segment.HasLineEnd(text)
			if k > i+1 && (lower || paged && (open || inParagraph)) {
				return k
			}
			return 0
		case s.Label == clutter.Footer:
			paged = true
		}
	}
	return 0
}
