// Package match judges how one sentence stands to another: it confirms it, conflicts
// with it, is on the same point, or none of these.
//
// An index of terms proposes pairs. Each sentence is read into units, which are
// aligned with the other's. A fitted model says whether the two are on one point.
// Confirming and conflicting are claims, so strict rules decide those.
package match

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/toll"
)

// Matcher compares the sentences of a corpus, and remembers its answers. It is
// not safe for concurrent use.
type Matcher struct {
	*index
	// Tolls is shared with the other stages.
	Tolls *toll.Tracker

	lastDay time.Time // of the latest article

	effort  int
	probe   *probe
	pair    *pair
	claims  sparse.Memo[claim]
	matches map[int32][]Match
	best    []float32 // by article, for one search
	support map[int32]Support
	judged  map[[2]int32][2]Match
}

// New returns a matcher that is to be asked about roughly so many sentences.
func New(d *annotate.Document, queries int) *Matcher {
	x := newIndex(d)
	m := &Matcher{
		index: x, Tolls: toll.New(d), effort: effort(d.Corpus, queries), probe: x.newProbe(),
		claims: sparse.Memo[claim]{}, matches: map[int32][]Match{}, judged: map[[2]int32][2]Match{},
		best: make([]float32, len(d.Articles)), support: map[int32]Support{},
	}
	_, m.lastDay = d.Days()
	m.pair = &pair{Matcher: m, first: x.newProbe(), second: x.newProbe()}
	return m
}

// effort shares among so many queries a number of postings that grows with the corpus.
func effort(c *corpus.Corpus, queries int) int {
	return min(max((1<<19+4*len(c.Terms.Items))/max(queries, 1), 64), 1<<13)
}

// LeastCosine is the overlap below which two sentences are not compared.
const LeastCosine = 0.12

// Matches returns the sentences of any article that are on the point of sentence
// i, or echo it. The caller must not change them.
func (m *Matcher) Matches(i int32) []Match {
	matches, ok := m.matches[i]
	if !ok {
		for _, o := range m.candidates(i) {
			if match := m.Judge(i, o.sentence); match.Echoes() {
				matches = append(matches, match)
			}
		}
		m.matches[i] = matches
	}
	return matches
}

// candidates returns the sentences that are worth judging against sentence i:
// tolls, those that end alike, and those nearly as likely as their article's best. The result is
// valid until the next search.
func (m *Matcher) candidates(i int32) []overlap {
	const nearly = 0.7
	found := slices.DeleteFunc(m.near(i, LeastCosine), func(o overlap) bool { return o.estimate() < leastEstimate && !m.bothTolls(i, o.sentence) })
	for _, o := range found {
		m.best[m.Sentences[o.sentence].Article] = 0
	}
	for _, o := range found {
		article := m.Sentences[o.sentence].Article
		m.best[article] = max(m.best[article], o.estimate())
	}
	return slices.DeleteFunc(found, func(o overlap) bool {
		// One that is much like it may conflict, though another agrees.
		return o.estimate() < min(nearly*m.best[m.Sentences[o.sentence].Article], 1) && !m.bothTolls(i, o.sentence) && !m.endAlike(i, o.sentence)
	})
}

// endAlike reports whether two sentences have the same last word.
func (m *Matcher) endAlike(i, j int32) bool {
	a, b := m.Tokens.Row(i), m.Tokens.Row(j)
	return a[len(a)-1].Term() == b[len(b)-1].Term()
}

// leastEstimate is the least of [overlap.estimate] that a likeness is found for.
const leastEstimate = 0.27

// estimate is a quick guess at likeness, which grows with the share and with the amount.
func (o overlap) estimate() float32 { return o.cosine() * fitted.Sqrt(o.shared) }

// near searches all the sentences. The result is valid until the next search.
func (m *Matcher) near(i int32, least float32) []overlap {
	return m.probe.near(i, search{postings: &m.Postings, effort: m.effort, least: least})
}

// Neighbours returns the sentences whose cosine with sentence i is at least so much.
func (m *Matcher) Neighbours(i int32, least float32) []int32 {
	var found []int32
	for _, o := range m.near(i, least) {
		found = append(found, o.sentence)
	}
	return found
}

// Cosine is the share of their terms, by rarity, that two sentences have in common.
func (m *Matcher) Cosine(i, j int32) float32 {
	m.probe.focus(i)
	return m.probe.overlap(j).cosine()
}

// Wordings returns the other sentences that state the fact of sentence i. One
// that shows any sign of conflict with it is not among them.
func (m *Matcher) Wordings(i int32) []int32 {
	var wordings []int32
	for _, other := range m.Matches(i) {
		if other.Rewords() {
			wordings = append(wordings, other.Sentence)
		}
	}
	return wordings
}

// Observe shows a fit each sentence that i is compared with, and the pair's features.
func (m *Matcher) Observe(i int32, visit func(j int32, features Vector)) {
	for _, o := range m.candidates(i) {
		visit(o.sentence, m.align(min(i, o.sentence), max(i, o.sentence)).features())
	}
}

// Support counts the other sources that say much what a sentence says, each from 0
// to 1 by its overlap. A story's main events are told again and again, and its side
// events once.
type Support struct {
	// Anywhere goes by each source's closest sentence, and Opening by its first.
	Anywhere, Opening float32
}

// Support returns that of sentence i.
func (m *Matcher) Support(i int32) Support {
	const fullCosine = 0.4
	support, ok := m.support[i]
	if ok {
		return support
	}
	found := m.near(i, LeastCosine)
	for _, o := range found {
		m.best[m.SourceOf(o.sentence)] = 0
	}
	for _, o := range found {
		source, share := m.SourceOf(o.sentence), min((o.cosine()-LeastCosine)/(fullCosine-LeastCosine), 1)
		if source == m.SourceOf(i) {
			continue
		}
		if m.Position(o.sentence) == 0 {
			support.Opening += share * share // two leads that share only the topic are not the same news
		}
		support.Anywhere += max(share-m.best[source], 0)
		m.best[source] = max(share, m.best[source])
	}
	m.support[i] = support
	return support
}
