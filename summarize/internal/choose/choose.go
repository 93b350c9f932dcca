// Package choose picks the sentences of a summary and puts them in order.
//
// Every length and query has one objective: the weight of the concepts that the
// summary tells, less a price for its words and for its likely reading faults.
// The search is greedy from each of a few openings. Pins and exclusions are then
// applied to the result as edits, so that each changes as little as it can.
package choose

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

// Stages holds what the earlier stages have found, or find when asked.
type Stages struct {
	*annotate.Document
	Matcher  *match.Matcher
	Ranking  *rank.Ranking
	Composer *compose.Composer
}

// Goal says what to choose. It has one of Sentences and Words.
type Goal struct {
	Sentences, Words int
	// These hold sentence numbers: the pins sorted, and the exclusions in the order
	// in which they were made. Exclude also bars their other wordings.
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

// Select chooses among the candidates, whose concepts are given, and returns the
// summary in reading order with its notes. It stops short if the context ends.
func (p *Pool) Select(ctx context.Context, concepts *concept.Set) []compose.Line {
	d := newObjective(p, concepts).search(ctx).settle(ctx).refill(ctx).edit(ctx)
	lines := p.Composer.Annotate(ctx, d.reading())
	if p.goal.Words > 0 {
		p.Composer.Fit(lines, d.budget)
	}
	return lines
}
