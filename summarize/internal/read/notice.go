package read

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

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
