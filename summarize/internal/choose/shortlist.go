package choose

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// standing says how freely a sentence may be chosen.
type standing uint8

const (
	free standing = iota
	// lastResort sentences are chosen only to make up a number asked for.
	lastResort
	// told sentences say what the reader already knows.
	told
	// barred sentences are not chosen.
	barred
)

// longestChain is the most sentences that are chosen as one.
const longestChain = 3

// screen sets the standing of every sentence.
func (p *Plan) screen(ctx context.Context) {
	c := p.Corpus
	p.standing = make([]standing, len(c.Sentences))
	for _, i := range p.goal.Exclude {
		p.standing[c.Sentences[i].Twin] = barred
	}
	for i := int32(len(c.Sentences)) - 1; i >= 0; i-- { // twins come first, so they are read last
		if s := &c.Sentences[i]; !s.Ranked() || p.standing[s.Twin] == barred {
			p.standing[i] = barred
		}
	}
	p.screenKnown(ctx)
	depth := make([]uint8, len(c.Sentences))
	for i, s := range c.Sentences {
		if s.Needs >= 0 {
			depth[i] = min(depth[s.Needs]+1, longestChain)
			switch need := p.standing[s.Needs]; need {
			case barred:
				p.standing[i] = barred
			case lastResort:
				p.standing[i] = max(p.standing[i], lastResort)
			}
		}
		if s.Flags&read.Orphan != 0 || depth[i] == longestChain {
			p.standing[i] = max(p.standing[i], lastResort)
		}
	}
	p.NothingNew = slices.Contains(p.standing, told) && slices.Min(p.standing) == told
}

// screenKnown measures how new each sentence is, and marks those that a known
// article has told.
func (p *Plan) screenKnown(ctx context.Context) {
	c := p.Corpus
	if !slices.ContainsFunc(c.Articles, func(a corpus.Article) bool { return a.Known }) {
		return
	}
	known := make([]bool, len(c.Sentences)) // by twin
	for _, s := range c.Sentences {
		known[s.Twin] = known[s.Twin] || s.Known
	}
	p.novelty = make([]float32, len(c.Sentences))
	for i := range int32(len(c.Sentences)) {
		if corpus.Cancelled(ctx, i) {
			return
		}
		if !c.Sentences[i].Ranked() {
			continue
		}
		if !known[c.Sentences[i].Twin] {
			p.novelty[i] = p.Index.Novelty(i, effort(len(c.Sentences)))
		}
		if p.novelty[i] == 0 {
			p.standing[i] = max(p.standing[i], told)
		}
	}
}

// listLength is how many sentences are worth weighing; more do not raise ROUGE.
// A budget in words needs more, since a short sentence of low rank may fill it best.
func (p *Plan) listLength() int {
	if p.goal.Sentences > 0 {
		return 15 + 5*p.expected()
	}
	return 40 + 8*p.expected()
}

// shortlist sets the candidates: the best ranked sentences, the pins, and all
// that these need. Of sentences with the same words it takes the first.
func (p *Plan) shortlist() {
	c := p.Corpus
	pool, ranks := make([]int32, 0, len(c.Sentences)), make([]float64, 0, len(c.Sentences))
	listed := make([]bool, len(c.Sentences))
	for i, s := range c.Sentences {
		if p.standing[i] == free && !listed[s.Twin] {
			listed[s.Twin] = true
			pool, ranks = append(pool, int32(i)), append(ranks, p.Rank[i])
		}
	}
	clear(listed)
	list := func(i int32) {
		for depth := 0; i >= 0 && depth < longestChain; i, depth = c.Sentences[i].Needs, depth+1 {
			listed[i] = true
			if rest := p.rest(i); rest >= 0 {
				listed[rest] = true
			}
		}
	}
	for _, at := range sparse.Top(ranks, p.listLength()) {
		list(pool[at])
	}
	for _, i := range p.goal.Pin {
		list(i)
	}
	for i := range listed {
		if listed[i] {
			p.candidates = append(p.candidates, int32(i))
		}
	}
}

// rest returns the second part of a sentence that clutter cut in two, or -1.
func (p *Plan) rest(i int32) int32 {
	s := p.Corpus.Sentences
	if s[i].Flags&read.Interrupted != 0 && int(i+1) < len(s) && s[i+1].Needs == i {
		return i + 1
	}
	return -1
}
