// Package choose picks the sentences of a summary.
package choose

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/history"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
)

// Stages holds what the earlier stages have found, or find when asked.
type Stages struct {
	Corpus   *corpus.Corpus
	Matcher  *match.Matcher
	Ranking  *rank.Ranking
	Composer *compose.Composer
	Tracker  *history.Tracker
}

// Goal says what to choose. It has one of Sentences and Words.
type Goal struct {
	Sentences, Words int
	// These hold sentence numbers. Exclude also bars their other wordings.
	Pin, Exclude, ExcludeWording []int32
	// Spent is how much of the length pinned clutter has used.
	Spent int
}

// Expected is about how many sentences a summary of the corpus will have.
func (g *Goal) Expected(c *corpus.Corpus) int {
	return min(g.Sentences+g.Words/concept.TypicalWords, len(c.Sentences)) + 1
}

// ExpectedWords is about how many words it will have.
func (g *Goal) ExpectedWords(c *corpus.Corpus) int {
	return g.Words + concept.TypicalWords*min(g.Sentences, len(c.Sentences))
}
