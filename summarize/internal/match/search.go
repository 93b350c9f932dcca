package match

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// mostDisputes is the most that are listed, and mostAligned the most pairs that are searched for
// them, apart from those of the summary and of reprints. A thousand real articles have 500 such pairs.
const mostDisputes, mostAligned = 100, 1000

// Disputes lists the conflicts between articles. Those of the summary come first,
// with a sentence of every article that disputes one. Any other point is listed once.
func (m *Matcher) Disputes(ctx context.Context, summary []int32) []Dispute {
	c := m.Corpus
	if len(c.Articles) < 2 {
		return nil
	}
	var own, others []Dispute
	chosen := make([]bool, len(c.Sentences))
	for n, i := range summary {
		if corpus.Cancelled(ctx, n) {
			return nil
		}
		for _, match := range m.Matches(i) {
			if !chosen[match.Sentence] {
				own = append(own, match.disputes...)
			}
		}
		chosen[i] = true
	}
	listed := map[point]bool{}
	for _, d := range own {
		listed[d.point] = true
	}
	const effort, leastDepth, depthShared = 64, 2, 100
	depth := int32(max(depthShared/len(c.Articles), leastDepth))
	searched := func(i int32) bool {
		return c.Sentences[i].Holds&term.Number != 0 || c.Sentences[i].Repeat || c.Position(i) < depth
	}
	for i, aligned := int32(0), 0; int(i) < len(c.Sentences) && !corpus.Cancelled(ctx, i); i++ {
		s := &c.Sentences[i]
		enough := len(others) >= mostDisputes || aligned >= mostAligned
		if s.Twin != i || s.LeftOut || !searched(i) || (enough || chosen[i]) && !s.Repeat {
			continue
		}
		// A pair is met from its later sentence, unless one is a reprint's, which the index lacks.
		among := search{postings: &m.Postings, effort: effort, least: conflictCosine - 0.01, earlier: !s.Repeat}
		if m.bothTolls(i, i) {
			among.least = LeastCosine
		}
		for _, o := range m.probe.near(i, among) {
			j := o.sentence
			if !s.Repeat && (chosen[j] || !searched(j)) || s.Known && c.Sentences[j].Known || !m.mayConflict(i, o, depth) {
				continue
			}
			p := m.align(min(i, j), max(i, j))
			if aligned++; len(p.clashes()) == 0 {
				continue
			}
			for _, d := range p.judge()[0].disputes {
				if chosen[j] {
					own = append(own, d)
				} else if !listed[d.point] {
					others = append(others, d)
				}
				listed[d.point] = true
			}
		}
	}
	return slices.Concat(own, others[:min(len(others), mostDisputes)])
}

// conflictCosine is the overlap below which only tolls are searched for conflicts.
const conflictCosine = 0.3

// mayConflict is a quick test of whether a pair is worth judging.
func (m *Matcher) mayConflict(i int32, o overlap, depth int32) bool {
	c, j := m.Corpus, o.sentence
	switch {
	case c.Sentences[i].Article == c.Sentences[j].Article:
		return false
	case o.cosine() >= 0.6 && (c.Sentences[i].Repeat || max(c.Position(i), c.Position(j)) < depth), o.cosine() >= conflictCosine && c.Position(i)+c.Position(j) == 0:
		return true
	}
	alike := o.cosine() >= conflictCosine && o.estimate() >= 0.6
	tolls := m.bothTolls(i, j) && (o.cosine() >= 0.2 || c.InOpening(i) && c.InOpening(j))
	return (alike || tolls) && m.ownNumber(i, j) && m.ownNumber(j, i)
}

func (m *Matcher) bothTolls(i, j int32) bool {
	const toll = term.Number | term.Casualty
	return m.Sentences[i].Holds&m.Sentences[j].Holds&toll == toll
}

// ownNumber reports whether sentence i has a number that j lacks.
func (m *Matcher) ownNumber(i, j int32) bool {
	own := func(t corpus.Token) bool { return t.Is(term.Number) && !slices.Contains(m.Terms.Row(j), t.Term()) }
	return m.Sentences[i].Holds&term.Number != 0 && slices.ContainsFunc(m.Tokens.Row(i), own)
}
