// Package corpustest builds the corpora that the stages' tests run on.
package corpustest

import (
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// New reads English articles, and marks their names. A text may start with "known|", and then with a
// date such as "2024-03-04|".
func New(tb testing.TB, texts ...string) *corpus.Corpus {
	tb.Helper()
	inputs := make([]corpus.Input, len(texts))
	for i, text := range texts {
		text, inputs[i].Known = strings.CutPrefix(text, "known|")
		date, rest, _ := strings.Cut(text, "|")
		if day, err := time.Parse(time.DateOnly, date); err == nil {
			text, inputs[i].Published = rest, day
		}
		inputs[i].Input = read.Input{Text: text, Language: "en"}
	}
	c, err := annotate.Read(tb.Context(), inputs, term.NewCache(1024))
	if err != nil {
		tb.Fatal(err)
	}
	return c
}
