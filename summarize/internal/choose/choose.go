// Package choose picks the sentences of a summary and puts them in order.
//
// Every length and query has one objective: the weight of the concepts that the
// summary tells, less a price for its words and for its likely reading faults.
// The search is greedy from each of a few openings. Pins and exclusions are then
// applied to the result as edits, so that each changes as little as it can.
package choose

import (
	"cmp"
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
	// Within is the section of an outline to choose from, or empty for all the text.
	// More is how many sentences to add beyond the length.
	Within corpus.Range
	More   int
}

// Scope returns the sentences to choose from.
func (g *Goal) Scope(c *corpus.Corpus) corpus.Range {
	return cmp.Or(g.Within, corpus.Range{End: int32(len(c.Sentences))})
}

// Expected is about how many sentences a summary of the corpus will have.
func (g *Goal) Expected(c *corpus.Corpus) int {
	return min(g.Sentences+g.Words/concept.TypicalWords, len(c.Sentences)) + 1
}

// Concepts lists those of the candidates, not yet weighed.
func (p *Pool) Concepts(ctx context.Context) *concept.Set {
	words := p.goal.Words + concept.TypicalWords*min(p.goal.Sentences, len(p.Sentences))
	return concept.Find(ctx, p.Corpus, p.Ranking, p.Candidates, p.goal.Scope(p.Corpus), words)
}

// Select chooses among the candidates, whose concepts are given, and returns the
// summary in reading order with its notes. It stops short if the context ends.
func (p *Pool) Select(ctx context.Context, concepts *concept.Set) []compose.Line {
	d := newObjective(p, concepts).search(ctx).settle(ctx).refill(ctx).edit(ctx).extend(ctx)
	lines := p.Composer.Annotate(ctx, d.reading())
	if d.goal.Words > 0 {
		p.Composer.Fit(lines, d.budget)
	}
	return lines
}
