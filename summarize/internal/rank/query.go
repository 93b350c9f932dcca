package rank

import (
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

const (
	// repeatedGain is the weight of a term that the query uses more than once.
	repeatedGain = 2
	// neighbourGain is the share of a sentence's match that the ones on either
	// side of it get, for they go on with its subject without naming it.
	neighbourGain = 0.4
	shortQuery    = 4 // terms
	// nearTopic is how far a sentence with any word of the query answers it.
	nearTopic = 0.3
)

// Focus is how the sentences match a query.
type Focus struct {
	// Terms are those of the query that some sentence holds.
	Terms []int32
	// Relevance is by sentence, from 0 to 1, with a share of its neighbours'.
	Relevance []float64

	own []float64 // the same, neighbours apart
}

// Query matches the sentences with a query. It returns nil if none matches.
func Query(c *annotate.Document, query string) *Focus {
	terms := c.QueryTerms(query)
	if len(terms) == 0 {
		return nil
	}
	f, own := new(Focus), make([]float64, len(c.Sentences))
	headed := headedBy(c.Corpus, terms)
	for n, t := range terms {
		if n > 0 && t == terms[n-1] {
			continue
		}
		weight, matched := float64(c.Rarity(t)), false
		if n+1 < len(terms) && t == terms[n+1] {
			weight *= repeatedGain
		}
		for _, i := range c.Holders(t) {
			if c.Sentences[i].Ranked() {
				own[i], matched = own[i]+weight, true
			}
		}
		for _, section := range headed[t] {
			for i := section.First; i < section.End; i++ {
				if c.Sentences[i].Ranked() {
					own[i], matched = own[i]+weight*section.gain/math.Sqrt(float64(1+i-section.First)), true
				}
			}
		}
		if matched {
			f.Terms = append(f.Terms, t)
		}
	}
	if f.Terms == nil {
		return nil
	}
	f.own, f.Relevance = own, slices.Clone(own)
	for i := 1; i < len(own); i++ {
		if c.Sentences[i].Article == c.Sentences[i-1].Article {
			f.Relevance[i] += neighbourGain * own[i-1]
			f.Relevance[i-1] += neighbourGain * own[i]
		}
	}
	top, topOwn := slices.Max(f.Relevance), slices.Max(own)
	for i := range f.Relevance {
		f.Relevance[i] /= top
		own[i] /= topOwn
	}
	return f
}

// answer is a section whose heading has a term of the query. Its first sentence gains so much
// of the term's weight, and later ones less.
type answer struct {
	corpus.Range
	gain float64
}

// headedBy lists such sections for each of some sorted terms. A heading that is all query gains most.
func headedBy(c *corpus.Corpus, terms []int32) map[int32][]answer {
	headed := map[int32][]answer{}
	for _, a := range c.Articles {
		for n := 1; n < len(a.Sections) && a.Main != nil; n++ {
			s := a.Sections[n]
			asked := slices.DeleteFunc(slices.Clone(s.Terms), func(t int32) bool { _, found := slices.BinarySearch(terms, t); return !found })
			if s.Len() == 0 && n+1 < len(a.Sections) && a.Sections[n+1].Level > s.Level { // its text is its first subsection's
				s.Range = a.Sections[n+1].Range
			}
			for _, t := range asked {
				headed[t] = append(headed[t], answer{s.Range, 1 + float64(len(asked))/float64(len(s.Terms))})
			}
		}
	}
	return headed
}

// Answers says how far sentence i answers the query, from 0 to 1.
func (f *Focus) Answers(i int32) float64 {
	if f.own[i] == 0 {
		return min(f.Relevance[i], nearTopic) / 2
	}
	// An answer holds all of a short query, but only a part of a long one.
	if len(f.Terms) <= shortQuery {
		return max(f.own[i]*f.own[i], nearTopic)
	}
	return min(f.Relevance[i]/max(2.5/float64(len(f.Terms)), nearTopic), 1)
}

// OffTopicShare is the share of its value that a sentence keeps when it does not
// match the query. A query that most of the text answers only names the topic,
// and steers little. One that few sentences answer is what the user came for.
func (f *Focus) OffTopicShare(c *corpus.Corpus) float64 {
	var all, answering float64
	for i := range int32(len(f.Relevance)) {
		if c.Sentences[i].Ranked() {
			weight := 1 / math.Sqrt(float64(1+c.Position(i)))
			all += weight
			answering += weight * f.Answers(i)
		}
	}
	if len(f.Terms) > shortQuery { // it describes a topic, and the ranking has followed it already
		return min(max(4*answering/all-0.4, 0.05), 1)
	}
	return min(max(1.5*answering/all-0.1, 0.05), 0.85)
}
