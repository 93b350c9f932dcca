package date

import (
	"strings"
	"time"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// FromDatelines gives a day to each article that has none, if a full date stands
// in its dateline, or else on a line of its own above the story.
func FromDatelines(c *corpus.Corpus) {
	for n := range int32(len(c.Articles)) {
		a := &c.Articles[n]
		for _, label := range []clutter.Label{clutter.Dateline, clutter.Timestamp} {
			if a.Day.IsZero() {
				a.Day = dayAbove(c, n, label)
			}
		}
	}
}

// dayAbove returns the day that the spans with a label give above an article's
// story. It is zero if they give none, or several.
func dayAbove(c *corpus.Corpus, article int32, label clutter.Label) (day time.Time) {
	const mostAbove = 12 // spans
	a := &c.Articles[article]
	for n, span := range a.Doc.Spans[:min(len(a.Doc.Spans), mostAbove)] {
		if span.Label == clutter.Story {
			break
		}
		text := a.Text[span.Start:span.End]
		if span.Label != label || !strings.ContainsFunc(text, unicode.IsDigit) {
			continue
		}
		s := sentence{View: new(c.ViewSpan(article, int32(n))), today: a.Day}
		for _, d := range s.dates() {
			if d.From.IsZero() || d.Precision != Day || d.Form == Relative {
				continue
			}
			if !day.IsZero() && !day.Equal(d.From) {
				return time.Time{}
			}
			day = d.From
		}
	}
	return day
}
