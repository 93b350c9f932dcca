package timeline

import (
	_ "embed"
	"math"
	"slices"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Names lists the features from which a fitted model tells whether a sentence is
// no event of the date that it would be given, in the order of [Describe].
var Names = []string{"bias", "article length", "own date", "relative date", "weekday", "speech", "state", "another time"}

// weights is written by summarize/cmd/fit-reading.
//
//go:embed weights.json
var weights []byte

var model = sync.OnceValue(func() []float32 { return fitted.Weights(weights, Names) })

// Describe returns the features of sentence i as an entry.
func Describe(c *corpus.Corpus, i int32) []float32 {
	e := dated(c, i)
	return e.features(c)
}

func (e *event) features(c *corpus.Corpus) []float32 {
	a, holds := c.ArticleOf(e.Sentence), c.Sentences[e.Sentence].Holds
	// A long article is more often a feature than a report.
	length := math.Log(float64(min(max(a.End-a.First, 10), 100)))
	state := !e.when.Spoken && date.HasTenses(a.Doc.Language) && (e.setting.Tense == date.Unknown || len(e.setting.Verbs) == 0)
	return []float32{
		1, float32(length), fitted.Flag(e.ByText), fitted.Flag(e.ByText && e.when.Form == date.Relative),
		fitted.Flag(holds&term.Weekday != 0), fitted.Flag(holds&term.Speech != 0), fitted.Flag(state), fitted.Flag(e.elsewhen()),
	}
}

// elsewhen reports whether the sentence points to another time than its entry's.
func (e *event) elsewhen() bool {
	return slices.ContainsFunc(e.setting.Dates, func(d date.Date) bool {
		return d.Precision <= date.Week && d.Period != e.Period || !d.Aside && d.From.IsZero()
	})
}
