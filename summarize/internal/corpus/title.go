package corpus

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// longestTitle is in bytes. The rest of a longer title is not read.
const longestTitle = 1000

// Title returns an article's given title, or else the first heading above its
// story text, or else "".
func (c *Corpus) Title(article int32) string {
	a := &c.Articles[article]
	if title := strings.TrimSpace(a.Title); title != "" {
		return strings.ToValidUTF8(title[:min(len(title), longestTitle)], "")
	}
	for _, span := range a.Doc.Spans {
		switch span.Label {
		case read.Story:
			return ""
		case read.Heading:
			return read.Display(a.Text[span.Start:span.End])
		}
	}
	return ""
}
