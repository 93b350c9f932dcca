package timeline

import (
	_ "embed"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// names lists the features from which a fitted model tells whether a sentence is
// no event of the date that it would be given, in the order of [Describe].
var names = []string{"bias", "article length", "own date", "relative date", "weekday", "speech", "state", "another time"}

//go:embed weights.json
var weights []byte

// Model gives the chance of that.
var Model = fitted.New(weights, names)

// Describe returns the features of sentence i as an entry.
func Describe(d *annotate.Document, i int32) []float32 {
	e := dated(d, i)
	return e.features(d.Corpus)
}

func (e *event) features(c *corpus.Corpus) []float32 {
	a, holds := c.ArticleOf(e.Sentence), c.Sentences[e.Sentence].Holds
	// A long article is more often a feature than a report.
	length := math.Log(float64(min(max(a.End-a.First, 10), 100)))
	state := !e.when.Spoken && a.Doc.Language.HasTenses && (e.setting.Tense == date.Unknown || !e.setting.Acts)
	return []float32{
		1, float32(length), fitted.Flag(e.ByText), fitted.Flag(e.ByText && e.when.Form == date.Relative),
		fitted.Flag(holds&term.Weekday != 0), fitted.Flag(holds&term.Speech != 0), fitted.Flag(state), fitted.Flag(e.elsewhen()),
	}
}

// elsewhen reports whether the sentence points to another time than its entry's.
func (e *event) elsewhen() bool {
	return e.setting.Undated || slices.ContainsFunc(e.setting.Dates, func(d date.Date) bool { return d.Precision <= date.Week && d.Period != e.Period })
}
