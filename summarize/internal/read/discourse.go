package read

import (
	"cmp"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/segment"
)

// partFlags holds the flags of each part that has any.
var partFlags = [clutter.Closing + 1]Flags{clutter.Finding: Finding, clutter.Background: Background}

// flagSections gives the sentences without cues of their own the part that
// their heading names, and leaves out a paper's references. A heading may be run
// in, as "Results:" is in an abstract, and then holds for its paragraph.
func (r *reader) flagSections() {
	const longestRunIn = 24
	var section, runIn clutter.Part
	for i := range r.spans {
		s := &r.spans[i]
		if s.Label == Heading {
			section, runIn = r.judge.Section(r.textOf(*s)), clutter.NoPart
		}
		if s.Label != Story {
			continue
		}
		if s.Flags&OpensParagraph != 0 {
			runIn = clutter.NoPart
		}
		if s.marks&colon != 0 {
			text := r.textOf(*s)
			if name, _, found := strings.Cut(text[:min(len(text), longestRunIn)], ":"); found {
				runIn = cmp.Or(r.judge.Section(name), runIn)
			}
		}
		switch part := cmp.Or(runIn, section); {
		case part == clutter.Closing && int(s.Start) > len(r.text)/2:
			s.Label = clutter.Footer
		case s.Flags&(Finding|Background) == 0:
			s.Flags |= partFlags[part]
		}
	}
}

// labelNotice leaves out all of a short text that is a page's words about itself.
func (r *reader) labelNotice() {
	const longestNotice = 1200
	size := 0
	for _, s := range r.spans {
		if s.Label == Story {
			size += int(s.End - s.Start)
		}
	}
	if size > longestNotice {
		return
	}
	var sentences []string
	for _, s := range r.spans {
		if s.Label == Story {
			sentences = append(sentences, r.textOf(s))
		}
	}
	if !r.judge.Notice(sentences) {
		return
	}
	for i := range r.spans {
		if s := &r.spans[i]; s.Label == Story {
			s.Label = clutter.Note
		}
	}
}

// dateLine finds the first dateline, timestamp, byline or note that holds a date,
// above the story's third sentence.
func (r *reader) dateLine() segment.Range {
	const mostSentences = 2
	sentences := 0
	for _, s := range r.spans {
		switch s.Label {
		case Story:
			if sentences++; sentences > mostSentences {
				return segment.Range{}
			}
		case clutter.Dateline, clutter.Timestamp, clutter.Byline, clutter.Note:
			if r.givesDate(s) {
				return segment.Range{Start: int(s.Start), End: int(s.End)}
			}
		}
	}
	return segment.Range{}
}

// givesDate reports whether a span holds a month or a year that dates its
// article. A long note does not, nor a line such as "Born 3 May 1931", which no
// cue labelled and which has other words than those of a date and a time.
func (r *reader) givesDate(s Span) bool {
	const longestRelease, longestSuffix = 48, 2 // as in "3rd" and "p.m."
	text, dated := r.textOf(s), false
	if !segment.HasDigit(text) || s.Label == clutter.Note && len(text) > longestRelease {
		return false
	}
	for word, rest := segment.NextWord(text); word != ""; word, rest = segment.NextWord(rest) {
		class := r.lang.Class(word)
		dated = dated || class&lang.Month != 0 || len(word) == len("2000") && strings.Trim(word, "0123456789") == ""
		if s.marks&guessed != 0 && class == 0 && len(word) > longestSuffix && !segment.HasDigit(word) && !segment.AllCaps(word) {
			return false
		}
	}
	return dated
}
