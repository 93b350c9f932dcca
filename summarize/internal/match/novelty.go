package match

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// toldShare is how much of a sentence, by weight, a known one on the same fact
// must hold to have told it.
const toldShare = 0.5

// Novelty says how new each ranked sentence is: one less its highest cosine with
// a known sentence, or 0 if one has told it. A new figure or date, a clash, and
// the outcome of a forecast are always news. It is nil without known articles.
func (m *Matcher) Novelty(ctx context.Context) []float32 {
	c := m.Corpus
	if !slices.ContainsFunc(c.Articles, func(a corpus.Article) bool { return a.Known }) {
		return nil
	}
	var known []int32
	told, queries := make([]bool, len(c.Sentences)), 0 // by twin
	for i := range c.Sentences {
		s := &c.Sentences[i]
		if told[s.Twin] = told[s.Twin] || s.Known; s.Known && s.Evidence() {
			known = append(known, int32(i))
		} else {
			queries++
		}
	}
	postings, novelty := sparse.Invert(&c.Terms, known, c.Size()), make([]float32, len(c.Sentences))
	for i := int32(0); int(i) < len(novelty) && !corpus.Cancelled(ctx, i); i++ {
		if s := &c.Sentences[i]; s.Ranked() && !told[s.Twin] {
			novelty[i] = m.novelty(i, m.probe.near(i, search{postings: &postings, effort: effort(c, queries)}))
		}
	}
	return novelty
}

// novelty judges sentence i against the few known sentences that are most like it.
func (m *Matcher) novelty(i int32, known []overlap) float32 {
	const mostJudged = 4
	novelty := float32(1)
	for range min(len(known), mostJudged) {
		best := 0
		for n := range known {
			if known[n].cosine() > known[best].cosine() {
				best = n
			}
		}
		o := known[best]
		if known[best].shared = 0; o.estimate() < leastEstimate {
			return min(novelty, 1-o.cosine())
		}
		p := m.align(min(i, o.sentence), max(i, o.sentence))
		match, own := p.judge()[0], &p.a
		if own.sentence != i {
			own = own.other
		}
		switch {
		case match.contrary || own.owns(func(u *unit) bool { return u.kind >= amount }) || p.foretold(own):
		case match.Relation != Neither && own.retold():
			return 0
		default:
			novelty = min(novelty, 1-o.cosine())
		}
	}
	return novelty
}

// foretold reports whether the other side only expects or suspects what this one reports.
func (p *pair) foretold(s *side) bool {
	ahead := func(s *side) bool { return s.hedged || p.Time(s.sentence).Tense == date.Future }
	return ahead(s.other) && !ahead(s)
}

// retold reports whether the other side has all but a word or two of this one, or its
// verb and much of the rest.
func (s *side) retold() bool {
	const fewWords = 2
	shared, own := s.count()
	return own <= fewWords && shared >= 2*own || s.shares(s.mainVerb()) && s.share() >= toldShare
}

// share is the part of the side's weight that the other sentence holds. The pair
// must have been judged.
func (s *side) share() float32 {
	var shared, total float32
	for x := range s.units {
		if u := &s.units[x]; u.tells() {
			total += u.weight
			shared += u.weight * fitted.Flag(s.links[x] != alone)
		}
	}
	return shared / (total + 1e-6)
}
