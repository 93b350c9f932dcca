// Package concept turns sentence ranks into weights for concepts: stems, and
// pairs of neighbouring stems. A concept's weight estimates the chance that a
// person's summary would hold it.
package concept

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/tune"
)

// Evidence is what concepts are weighed by.
type Evidence struct {
	Corpus *corpus.Corpus
	// Rank is each sentence's TextRank score; the scores sum to 1.
	Rank []float64
	// Query holds the query's terms, and Relevance how well each sentence
	// matches them, from 0 to 1. Both are nil without a query.
	Query     []int32
	Relevance []float64
}

// Set holds the concepts of the candidate sentences.
type Set struct {
	// Rows lists each candidate's distinct concepts.
	Rows sparse.Rows[int32]

	evidence Evidence
	table    *corpus.Table
	stems    []int32 // by term, its concept plus one, or zero
	tallies  []tally
	marks    []uint8 // by term
	ranked   int     // sentences in the graph
}

const (
	inQuery = 1 << iota
	inHeadline
)

// tally sums over the sentences that hold a concept.
type tally struct {
	mass      float32
	relevance float32
	early     float32 // the sum of 1/(1+position)
	first     int32   // the lowest position
	sentences int32
	sources   int32
	quoted    int32
	known     int32
	// The last sentence and source that were counted, plus one.
	lastSentence, lastSource int32
}

var bothStop = tune.P("bothstop", 0) > 0

// Key packs the terms of a concept. A stem is its term paired with none.
func key(first, second int32) uint64 { return uint64(first+1)<<32 | uint64(second+1) }

// Terms returns the terms of a concept. The second is -1 for a lone stem.
func (s *Set) Terms(concept int32) (first, second int32) {
	k := s.table.Keys[concept]
	return int32(k>>32) - 1, int32(uint32(k)) - 1
}

// Len counts the concepts.
func (s *Set) Len() int { return len(s.table.Keys) }

// Collect lists the concepts of the candidates, and tallies them over the
// whole corpus. Concepts that no candidate holds cannot be covered, so they
// are never stored.
func Collect(ctx context.Context, e Evidence, candidates []int32) (*Set, error) {
	c, tokens := e.Corpus, 0
	for _, i := range candidates {
		tokens += len(c.Tokens.Row(i))
	}
	s := &Set{
		Rows: sparse.New[int32](len(candidates), tokens*3/2), evidence: e,
		table: corpus.NewTable(min(tokens, 1<<18)), stems: make([]int32, c.Size()), marks: make([]uint8, c.Size()),
	}
	lastRow := make([]int32, 0, tokens)
	for row, i := range candidates {
		if corpus.Cancelled(ctx, row) {
			return nil, ctx.Err()
		}
		lastRow = s.addRow(i, lastRow)
	}
	s.tallies = make([]tally, s.Len())
	s.tallyAll(ctx, candidates)
	for _, t := range e.Query {
		s.marks[t] |= inQuery
	}
	for i := range c.Articles {
		if a := &c.Articles[i]; !a.Known && a.Source == int32(i) {
			for _, t := range a.Headline {
				s.marks[t] |= inHeadline
			}
		}
	}
	return s, ctx.Err()
}

// addRow lists the concepts of sentence i. lastIn holds, by concept, the last
// sentence that listed it.
func (s *Set) addRow(i int32, lastIn []int32) []int32 {
	c := s.evidence.Corpus
	for _, t := range c.Terms.Row(i) {
		if s.stems[t] == 0 {
			s.stems[t] = s.table.Add(key(t, -1)) + 1
			lastIn = append(lastIn, i)
		}
		s.Rows.Items = append(s.Rows.Items, s.stems[t]-1)
	}
	tokens := c.Tokens.Row(i)
	for j := 1; j < len(tokens); j++ {
		if tokens[j-1].Stop() && tokens[j].Stop() && !bothStop {
			continue
		}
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

// tallyAll passes over the corpus once. The candidates are in corpus order.
func (s *Set) tallyAll(ctx context.Context, candidates []int32) {
	c, row := s.evidence.Corpus, int32(0)
	var found []int32
	for i := range int32(len(c.Sentences)) {
		if corpus.Cancelled(ctx, i) {
			return
		}
		switch {
		case int(row) < len(candidates) && candidates[row] == i:
			s.count(i, s.Rows.Row(row))
			row++
		case !c.Sentences[i].Repeat:
			found = s.find(i, found[:0])
			s.count(i, found)
		}
	}
}

// find appends those concepts of sentence i that some candidate holds.
func (s *Set) find(i int32, found []int32) []int32 {
	tokens := s.evidence.Corpus.Tokens.Row(i)
	lastUsable := false
	for j, t := range tokens {
		stem := s.stems[t.Term()]
		if stem != 0 {
			found = append(found, stem-1)
		}
		usable := stem != 0 || t.Stop()
		if usable && lastUsable && (stem != 0 || !tokens[j-1].Stop() || bothStop) {
			if id := s.table.Find(key(tokens[j-1].Term(), t.Term())); id >= 0 {
				found = append(found, id)
			}
		}
		lastUsable = usable
	}
	return found
}

func (s *Set) count(i int32, concepts []int32) {
	c := s.evidence.Corpus
	if c.Sentences[i].Known {
		for _, id := range concepts {
			s.tallies[id].known++
		}
		return
	}
	s.ranked++
	position, source, mass := c.Position(i), c.SourceOf(i)+1, float32(s.evidence.Rank[i])
	early, quoted, relevance := 1/float32(1+position), int32(0), float32(0)
	if c.Sentences[i].Flags&read.Quoted != 0 {
		quoted = 1
	}
	if s.evidence.Relevance != nil {
		relevance = float32(s.evidence.Relevance[i])
	}
	for _, id := range concepts {
		t := &s.tallies[id]
		if t.lastSentence == i+1 {
			continue
		}
		if t.sentences == 0 || position < t.first {
			t.first = position
		}
		if t.lastSource != source {
			t.sources++
		}
		t.lastSentence, t.lastSource = i+1, source
		t.mass += mass
		t.early += early
		t.relevance += relevance
		t.quoted += quoted
		t.sentences++
	}
}

// Sentences counts the ranked sentences that hold a concept.
func (s *Set) Sentences(concept int32) int { return int(s.tallies[concept].sentences) }
