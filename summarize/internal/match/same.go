package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Match is a sentence that shares much with another.
type Match struct {
	Sentence int32
	// Strength is the cosine of the two.
	Strength float32
	// Confirms is set when it reports the other's point or one of its clauses.
	Confirms bool
	// Overlaps is set when a reader would feel a repeat, which takes less.
	Overlaps bool
}

// The cosines from which two sentences are a match at all, and a repeat.
const leastStrength, overlapCosine = 0.25, 0.33

// sureCosine is that of a close paraphrase.
const sureCosine = 0.62

// Same returns the sentences that say some of what sentence i says, from any
// article.
func (x *Index) Same(i int32, effort int) []Match {
	var matches []Match
	for _, j := range x.Near(i, 3, effort) {
		o := x.Overlap(j)
		m := Match{Sentence: j, Strength: o.Cosine()}
		whole := x.samePoint(o, j) || x.corpus.Sentences[i].Twin == x.corpus.Sentences[j].Twin
		m.Confirms = (whole && (m.Strength >= sureCosine || !x.strangers(i, j)) || x.sameEnding(o, i, j)) && !x.swaps(i, j)
		m.Overlaps = whole || m.Strength >= overlapCosine && x.facts(j) >= 1
		if (m.Confirms || m.Strength >= leastStrength) && !x.denies(i, j) {
			matches = append(matches, m)
		}
	}
	return matches
}

// samePoint reports whether sentence j makes the point of the one compared
// with it. The less of the two is shared, the more facts must be.
func (x *Index) samePoint(o Overlap, j int32) bool {
	const (
		leastCosine = 0.3
		leastFacts  = 2
		factWorth   = 0.06
		bar         = 0.585
	)
	cosine := o.Cosine()
	if cosine < leastCosine || o.Terms < 3 {
		return false
	}
	facts := x.facts(j)
	return cosine >= sureCosine && facts > 0 || facts >= leastFacts && cosine+factWorth*facts >= bar
}

// facts sums the rarity of the shared words of sentence j that are not names
// or days. Those tell the topic; the rest tell what is said about it.
func (x *Index) facts(j int32) (weight float32) {
	tokens := x.corpus.Tokens.Row(j)
	for n, token := range tokens {
		t := token.Term()
		name := token.Capital() && (n > 0 || len(tokens) > 1 && tokens[1].Capital())
		if x.own[t] > 0 && !name && !x.corpus.Is(t, term.Weekday) &&
			!slices.ContainsFunc(tokens[:n], func(earlier corpus.Token) bool { return earlier.Term() == t }) {
			weight += x.own[t]
		}
	}
	return weight
}

// sameEnding reports whether two sentences with something else in common end
// in the same phrase. The end of a sentence is its news, where the start is
// its topic. A name is no news, nor is a phrase that some source uses twice.
func (x *Index) sameEnding(o Overlap, i, j int32) bool {
	const leastTerms = 3
	if o.Terms <= leastTerms {
		return false
	}
	phrase := sharedEnding(x.corpus.Tokens.Row(i), x.corpus.Tokens.Row(j))
	if len(phrase) < leastTerms || phrase[0].Capital() || o.Terms <= len(phrase) {
		return false
	}
	rarest := slices.MinFunc(phrase, func(a, b corpus.Token) int { return len(x.Holders(a.Term())) - len(x.Holders(b.Term())) })
	const commonest = 64 // sentences
	holders, lastSource := x.Holders(rarest.Term()), int32(-1)
	for _, k := range holders[:min(len(holders), commonest)] {
		if !slices.ContainsFunc(phrase, func(t corpus.Token) bool { return !slices.Contains(x.corpus.Terms.Row(k), t.Term()) }) {
			if x.corpus.SourceOf(k) == lastSource {
				return false
			}
			lastSource = x.corpus.SourceOf(k)
		}
	}
	return !x.strangers(i, j) && !slices.ContainsFunc(x.corpus.Tokens.Row(i)[max(len(x.corpus.Tokens.Row(i))-2*len(phrase), 0):], func(t corpus.Token) bool {
		return x.corpus.Is(t.Term(), term.Speech) // an attribution
	})
}

// sharedEnding returns the words, stop words apart, that both end in, the last
// first.
func sharedEnding(a, b []corpus.Token) (phrase []corpus.Token) {
	for len(a) > 0 && len(b) > 0 {
		switch p, q := a[len(a)-1], b[len(b)-1]; {
		case p.Stop():
			a = a[:len(a)-1]
		case q.Stop():
			b = b[:len(b)-1]
		case p.Term() == q.Term():
			a, b, phrase = a[:len(a)-1], b[:len(b)-1], append(phrase, p)
		default:
			return phrase
		}
	}
	return phrase
}
