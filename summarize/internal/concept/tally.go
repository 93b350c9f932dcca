package concept

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fast"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// TypicalWords is the length of a news sentence.
const TypicalWords = 24

// tally sums over the sentences that hold a concept.
type tally struct {
	mass, relevance, late, long, quoted, aside float32
	logMass                                    float32

	first                     int32 // the lowest position
	sentences, sources, known int32
	// The last sentence and source that were counted, plus one.
	lastSentence, lastSource int32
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
	previous := int32(-1) // the last word, if a candidate may hold it
	for _, token := range s.evidence.Corpus.Tokens.Row(i) {
		t := token.Term()
		if stem := s.stems[t]; stem != 0 {
			found = append(found, stem-1)
		} else if !token.Stop() {
			previous = -1
			continue
		}
		if previous >= 0 {
			if id := s.table.Find(key(previous, t)); id >= 0 {
				found = append(found, id)
			}
		}
		previous = t
	}
	return found
}

// count adds sentence i to the tallies of its concepts.
func (s *Set) count(i int32, concepts []int32) {
	c := s.evidence.Corpus
	sentence := &c.Sentences[i]
	if sentence.Known {
		for _, id := range concepts {
			s.tallies[id].known++
		}
		return
	}
	s.ranked++
	article := &c.Articles[sentence.Article]
	position, source, mass := i-article.First, article.Source+1, float32(s.evidence.Rank[i])
	late, long := float32(position)/float32(article.End-article.First), fast.Log(float32(sentence.Words)/TypicalWords)
	quoted, aside, relevance := flag(sentence.Flags&read.Quoted != 0), flag(sentence.Flags&read.Aside != 0), float32(0)
	if s.evidence.Relevance != nil {
		const usual = 0.35 // so that having no query counts as a usual match
		relevance = float32(s.evidence.Relevance[i]) - usual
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
