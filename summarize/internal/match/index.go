package match

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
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
	touched  []int32
	lengths  []uint64 // of a term's postings, above its place in the sentence
	followed []int32
	found    []overlap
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
	o := overlap{sentence: j, own: p.totals[p.sentence], other: p.totals[j]}
	for _, t := range p.Terms.Row(j) {
		o.shared += p.own[t]
	}
	return o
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

// near returns the sentences that are like sentence i. The result is valid until
// the next call.
func (p *probe) near(i int32, s search) []overlap {
	unseen := p.follow(i, s)
	own, least := p.totals[i], s.least*s.least*p.totals[i]
	p.found = p.found[:0]
	for _, j := range p.meet(i, s) {
		o := overlap{j, p.meetings[j].rarity, own, p.totals[j]}
		p.meetings[j] = meeting{}
		if most := o.shared + unseen; most*most < least*o.other || j == i {
			continue
		}
		if unseen > 0 {
			p.focus(i)
			o = p.overlap(j)
		}
		if o.shared*o.shared >= least*o.other {
			p.found = append(p.found, o)
		}
	}
	return p.found
}

// meet returns the sentences that hold two of the followed terms, or the only one.
// The caller must clear their meetings.
func (p *probe) meet(i int32, s search) []int32 {
	end := int32(len(p.Sentences))
	if p.meetings == nil {
		p.meetings, p.touched = make([]meeting, int(end)), make([]int32, int(end)+1)
	}
	if s.earlier {
		end = i
	}
	meetings, touched, n := p.meetings, p.touched, 0
	for _, t := range p.followed {
		holders, rarity := s.postings.Row(t), p.Rarity(t)
		for _, j := range holders[:min(len(holders), s.effort)] {
			if j >= end {
				break
			}
			m := &meetings[j]
			touched[n] = j
			n += corpus.Bit(m.terms == 0)
			m.rarity, m.terms = m.rarity+rarity, m.terms+1
		}
	}
	kept, enough := 0, int32(min(len(p.followed), 2))
	for _, j := range touched[:n] {
		m := &meetings[j]
		keep := corpus.Bit(m.terms >= enough)
		touched[kept] = j
		kept += keep
		m.rarity, m.terms = m.rarity*float32(keep), 0
	}
	return touched[:kept]
}

// follow picks the rarest terms of sentence i that lead to another, within the
// effort but at least two. It returns a bound on the rarity that a sentence may
// share with i unseen, which is 0 if all the postings are followed.
func (p *probe) follow(i int32, s search) (unseen float32) {
	terms := p.Terms.Row(i)
	p.followed, p.lengths = p.followed[:0], p.lengths[:0]
	total := 0
	for n, t := range terms {
		if row := s.postings.Row(t); len(row) > 1 || len(row) == 1 && row[0] != i {
			p.followed, p.lengths = append(p.followed, t), append(p.lengths, uint64(len(row))<<32|uint64(n))
			total, unseen = total+len(row), unseen+p.Rarity(t)
		}
	}
	if total <= s.effort {
		return 0
	}
	// Only the first few are wanted, so they are picked and not sorted.
	p.followed, total = p.followed[:0], 0
	for from := uint64(0); len(p.followed) < len(p.lengths); from++ {
		step := uint64(math.MaxUint64)
		for _, length := range p.lengths {
			step = min(step, length-from) // one that was picked wraps round
		}
		from += step
		t, length := terms[uint32(from)], int(from>>32)
		if total += length; total > s.effort && len(p.followed) >= 2 {
			break
		}
		if p.followed = append(p.followed, t); length <= s.effort {
			unseen -= p.Rarity(t)
		}
	}
	const rounding = 0.01
	return unseen + rounding
}
