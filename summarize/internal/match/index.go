package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// index is a document with what a search for like sentences needs.
type index struct {
	*annotate.Document
	totals []float32 // by sentence, the sum of its terms' rarity
}

func newIndex(d *annotate.Document) *index {
	x := &index{d, make([]float32, len(d.Sentences))}
	for i := range int32(len(d.Sentences)) {
		for _, t := range d.Terms.Row(i) {
			x.totals[i] += d.Rarity(t)
		}
	}
	return x
}

// usesIn counts the sentences that hold term t in the article of sentence i.
func (x *index) usesIn(t, i int32) int {
	article := x.ArticleOf(i)
	return len(x.Between(t, article.First, article.End))
}

// overlap is what the sentence that a probe is on shares with another.
type overlap struct {
	sentence int32
	// shared sums the rarity of the shared terms. own and other are the same
	// sums over all the terms of each sentence.
	shared, own, other float32
}

// cosine is the shared weight as a share of both sentences, from 0 to 1.
func (o overlap) cosine() float32 { return o.shared / (fitted.Sqrt(o.own*o.other) + 1e-9) }

// probe finds the sentences that share rare terms with one.
type probe struct {
	*index
	sentence int32
	own      []float32 // by term, its rarity if the sentence holds it
	meetings []meeting // by sentence
	lengths  []uint64  // of a term's postings, above its place in the sentence
	trails   []trail
	found    []overlap
}

// trail is the sentences that a term is followed to.
type trail struct {
	holders []int32
	rarity  float32
}

// meeting sums up the followed terms that a sentence holds.
type meeting struct {
	rarity float32
	terms  int32
}

func (x *index) newProbe() *probe {
	return &probe{index: x, sentence: -1, own: make([]float32, x.Size())}
}

// focus puts the probe on sentence i.
func (p *probe) focus(i int32) {
	if p.sentence == i {
		return
	}
	if p.sentence >= 0 {
		for _, t := range p.Terms.Row(p.sentence) {
			p.own[t] = 0
		}
	}
	p.sentence = i
	for _, t := range p.Terms.Row(i) {
		p.own[t] = p.Rarity(t)
	}
}

func (p *probe) overlap(j int32) overlap {
	own, shared := p.own, float32(0)
	for _, t := range p.Terms.Row(j) {
		shared += own[t]
	}
	return overlap{j, shared, p.totals[p.sentence], p.totals[j]}
}

// search says where to look for sentences like one.
type search struct {
	postings *sparse.Rows[int32]
	// effort is the most postings that are followed, the rarest terms' first,
	// which keeps the cost of a search constant.
	effort int
	// least is the lowest cosine that is wanted.
	least float32
	// earlier is set when only the sentences before it are.
	earlier bool
}

// near returns the sentences that are like sentence i, and hold two of the followed terms
// or the only one. The result is valid until the next call.
func (p *probe) near(i int32, s search) []overlap {
	if p.meetings == nil {
		p.meetings = make([]meeting, len(p.Sentences))
	}
	unseen, meetings := p.follow(i, s), p.meetings
	for _, t := range p.trails {
		for _, j := range t.holders {
			meetings[j] = meeting{meetings[j].rarity + t.rarity, meetings[j].terms + 1}
		}
	}
	meetings[i], p.found = meeting{}, p.found[:0]
	enough, least := int32(min(len(p.trails), 2)), s.least*s.least*p.totals[i]
	for _, t := range p.trails {
		for _, j := range t.holders {
			m := meetings[j]
			meetings[j] = meeting{}
			if most := m.rarity + unseen; m.terms < enough || most*most < least*p.totals[j] {
				continue
			}
			o := overlap{j, m.rarity, p.totals[i], p.totals[j]}
			if unseen > 0 {
				p.focus(i)
				o = p.overlap(j)
			}
			if o.shared*o.shared >= least*o.other {
				p.found = append(p.found, o)
			}
		}
	}
	return p.found
}

// follow sets the trails to those of the rarest terms of sentence i that lead to another, within
// the effort but at least two. It returns a bound on the rarity that a sentence may share with i
// unseen, which is 0 if all the postings are followed.
func (p *probe) follow(i int32, s search) (unseen float32) {
	terms, total := p.Terms.Row(i), 0
	p.trails, p.lengths = p.trails[:0], p.lengths[:0]
	for n, t := range terms {
		if row := s.postings.Row(t); len(row) > 1 || len(row) == 1 && row[0] != i {
			p.lengths, total = append(p.lengths, uint64(len(row))<<32|uint64(n)), total+len(row)
		}
	}
	if total > s.effort {
		const rounding = 0.01
		slices.Sort(p.lengths)
		unseen = rounding
	}
	total = 0
	for _, length := range p.lengths {
		t := terms[uint32(length)]
		holders := s.postings.Row(t)
		if total += len(holders); total > s.effort && len(p.trails) >= 2 || len(holders) > s.effort {
			unseen += p.Rarity(t)
		}
		if total <= s.effort || len(p.trails) < 2 {
			holders = holders[:min(len(holders), s.effort)]
			for s.earlier && len(holders) > 0 && holders[len(holders)-1] >= i {
				holders = holders[:len(holders)-1]
			}
			p.trails = append(p.trails, trail{holders, p.Rarity(t)})
		}
	}
	return unseen
}
