package concept

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// TypicalWords is the length of a news sentence.
const TypicalWords = 24

// tally sums over the sentences that hold a concept.
type tally struct {
	mass, logMass, relevance, late, long, quoted, aside float32

	first                     int32 // the lowest position
	sentences, sources, known int32
	// The last sentence and source that were counted, plus one.
	lastSentence, lastSource int32
}

// tallyAll passes over the scope once. The candidates are in it, in order.
func (s *Set) tallyAll(ctx context.Context, candidates []int32, scope corpus.Range) {
	c, row := s.corpus, int32(0)
	var found []int32
	for i := scope.First; i < scope.End; i++ {
		if corpus.Cancelled(ctx, i) {
			return
		}
		switch {
		case int(row) < len(candidates) && candidates[row] == i:
			s.count(i, s.Rows.Row(row))
			row++
		case c.Sentences[i].Evidence():
			found = s.find(i, found)
			s.count(i, found)
		}
	}
}

// find returns, in the memory of found, those concepts of sentence i that some
// candidate holds.
func (s *Set) find(i int32, found []int32) []int32 {
	tokens := s.corpus.Tokens.Row(i)
	found = found[:0]
	for j, token := range tokens {
		w := &s.words[token.Term()]
		if w.stem != 0 {
			found = append(found, w.stem-1)
		}
		if j > 0 && w.held && s.words[tokens[j-1].Term()].held {
			if id := s.table.Find(key(tokens[j-1].Term(), token.Term())); id >= 0 {
				found = append(found, id)
			}
		}
	}
	return found
}

// count adds sentence i to the tallies of its concepts.
func (s *Set) count(i int32, concepts []int32) {
	c := s.corpus
	sentence := &c.Sentences[i]
	if sentence.Known {
		for _, id := range concepts {
			s.tallies[id].known++
		}
		return
	}
	s.ranked++
	article := &c.Articles[sentence.Article]
	position, source, mass := i-article.First, article.Source+1, float32(s.ranking.Score[i])
	late, long := float32(position)/float32(article.Len()), fitted.Log(sentence.Words)-fitted.Log(TypicalWords)
	quoted, aside, relevance := fitted.Flag(sentence.Flags&read.Quoted != 0), fitted.Flag(sentence.Flags&read.Aside != 0), float32(0)
	if s.ranking.Focus != nil {
		const usual = 0.35 // so that having no query counts as a usual match
		relevance = float32(s.ranking.Focus.Relevance[i]) - usual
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
		t.sentences++
		t.mass += mass
		t.relevance += relevance
		t.late += late
		t.long += long
		t.quoted += quoted
		t.aside += aside
	}
}
