// Package choose picks and orders the sentences of a summary.
package choose

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// Goal says what to choose. It has one of Sentences and Words.
type Goal struct {
	Sentences, Words int
	Query            string
	// Pin and Exclude hold sentence numbers.
	Pin, Exclude []int32
	// Spent is how much of the length pinned clutter has used.
	Spent int
}

// Plan is a corpus that is ranked and ready to be chosen from.
type Plan struct {
	concept.Evidence
	Index *match.Index
	// Concepts are those of the candidates.
	Concepts *concept.Set
	// NothingNew is set when known articles hold all that the others say.
	NothingNew bool

	goal       Goal
	candidates []int32   // in corpus order
	ownMatch   []float64 // by sentence: its match with the query, neighbours apart
	novelty    []float32 // by sentence; nil without known articles
	earned     []float64 // by sentence: the part of its rank that came along edges
	lead       []int32   // by article, or -1
	inLeads    []int32   // by term: how many leads hold it
	affinity   []float32 // by source
	standing   []standing
	matches    map[int32][]match.Match
}

// Prepare ranks the sentences, and collects the concepts of the best.
func Prepare(ctx context.Context, c *corpus.Corpus, goal Goal) (p *Plan, err error) {
	distinct := make([]int32, 0, len(c.Sentences))
	for i := range c.Sentences {
		if !c.Sentences[i].Repeat {
			distinct = append(distinct, int32(i))
		}
	}
	p = &Plan{Evidence: concept.Evidence{Corpus: c}, Index: match.NewIndex(c, distinct), goal: goal, matches: map[int32][]match.Match{}}
	p.Words = goal.Words + concept.TypicalWords*min(goal.Sentences, len(c.Sentences))
	p.focus()
	p.screen(ctx)
	if err = p.rank(ctx); err != nil {
		return nil, err
	}
	p.findLeads()
	p.shortlist()
	p.Concepts, err = concept.Collect(ctx, p.Evidence, p.candidates)
	return p, err
}

// Choose returns the summary's sentences in reading order, given the chance of
// each concept.
func (p *Plan) Choose(ctx context.Context, chances []float32) ([]int32, error) {
	chosen, err := p.cover(ctx, chances)
	if err != nil {
		return nil, err
	}
	return p.order(p.complete(chosen)), nil
}

// Same returns the sentences that say what sentence i says.
func (p *Plan) Same(i int32) []match.Match {
	matches, ok := p.matches[i]
	if !ok {
		matches = p.Index.Same(i, effort(p.expected()))
		p.matches[i] = matches
	}
	return matches
}

// effort shares a fixed number of postings among so many queries, within bounds.
func effort(queries int) int { return min(max(1<<19/max(queries, 1), 64), 1<<13) }

// expected is about how many sentences the summary will have.
func (p *Plan) expected() int {
	return min(p.goal.Sentences, len(p.Corpus.Sentences)) + min(p.goal.Words/concept.TypicalWords, len(p.Corpus.Sentences)) + 1
}
