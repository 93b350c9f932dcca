// Package concept turns sentence ranks into weights for concepts: stems, and
// pairs of neighbouring stems. A concept's weight estimates the chance that a
// person's summary would hold it.
package concept

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Set holds the concepts of the candidate sentences.
type Set struct {
	// Rows lists each candidate's distinct concepts.
	Rows sparse.Rows[int32]
	// Chances holds each concept's estimated chance of being in a summary, once they are weighed.
	Chances []float32

	corpus  *corpus.Corpus
	ranking *rank.Ranking
	table   *sparse.Table
	tallies []tally
	words   []word // by term
	ranked  int    // sentences in the graph
	scales  [scaleCount]float32
}

// word is what the concepts need of one term.
type word struct {
	stem int32 // its concept plus one, or zero
	// log is that of a stop word's uses per hundred words, or of any other's mass.
	log   float32
	roles term.Role
	// held is set if a candidate holds it.
	held, inHeadline, inQuery bool
}

// key packs the terms of a concept. A stem is its term paired with none.
func key(first, second int32) uint64 { return uint64(first+1)<<32 | uint64(second+1) }

// Terms returns the terms of a concept. The second is -1 for a lone stem.
func (s *Set) Terms(concept int32) (first, second int32) {
	k := s.table.Keys[concept]
	return int32(k>>32) - 1, int32(uint32(k)) - 1
}

// Len counts the concepts.
func (s *Set) Len() int { return len(s.table.Keys) }

// Find lists the concepts of the candidates, and describes them by the sentences in scope
// for a summary of about so many words. Concepts that no candidate holds cannot
// be covered, so they are never stored. It stops short if the context ends.
func Find(ctx context.Context, c *corpus.Corpus, r *rank.Ranking, candidates []int32, scope corpus.Range, words int) *Set {
	tokens := 0
	for _, i := range candidates {
		tokens += len(c.Tokens.Row(i))
	}
	s := &Set{
		Rows: sparse.New[int32](len(candidates), tokens*3/2), corpus: c, ranking: r,
		table: sparse.NewTable(min(tokens*3/2, 1<<18)), words: make([]word, c.Size()),
	}
	lastRow := make([]int32, 0, min(tokens*3/2, 1<<18))
	for row, i := range candidates {
		if corpus.Cancelled(ctx, row) {
			break
		}
		lastRow = s.addRow(i, lastRow)
	}
	s.tallies = make([]tally, s.Len())
	s.tallyAll(ctx, candidates, scope)
	s.takeLogs()
	s.scales = scalesOf(c.Sources, s.ranked, words)
	return s
}

// addRow lists the concepts of sentence i. lastIn holds, by concept, the last
// sentence that listed it.
func (s *Set) addRow(i int32, lastIn []int32) []int32 {
	c := s.corpus
	for _, t := range c.Terms.Row(i) {
		w := &s.words[t]
		if w.stem == 0 {
			w.stem, lastIn = s.table.Add(key(t, -1))+1, append(lastIn, i)
		}
		s.Rows.Items = append(s.Rows.Items, w.stem-1)
	}
	tokens := c.Tokens.Row(i)
	for j := 1; j < len(tokens); j++ {
		s.words[tokens[j-1].Term()].held, s.words[tokens[j].Term()].held = true, true
		id := s.table.Add(key(tokens[j-1].Term(), tokens[j].Term()))
		if int(id) == len(lastIn) {
			lastIn = append(lastIn, -1)
		}
		if lastIn[id] != i {
			lastIn[id] = i
			s.Rows.Items = append(s.Rows.Items, id)
		}
	}
	s.Rows.EndRow()
	return lastIn
}

// Sentences counts the ranked sentences that hold a concept.
func (s *Set) Sentences(concept int32) int { return int(s.tallies[concept].sentences) }
