package read

import (
	"cmp"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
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
