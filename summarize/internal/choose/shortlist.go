package choose

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// standing says how freely a sentence may be chosen.
type standing uint8

const (
	free standing = iota
	// lastResort sentences are chosen only to make up a number asked for.
	lastResort
	// oldNews sentences say what the reader already knows.
	oldNews
	// barred sentences are not chosen.
	barred
)

// longestChain is the most sentences that are chosen as one.
const longestChain = 3

// Pool holds the sentences that a summary is chosen from.
type Pool struct {
	// Candidates are in corpus order.
	Candidates []int32
	// NothingNew is set when known articles hold all that the others say.
	NothingNew bool

	Stages
	goal Goal
	// successor gives, for a candidate that is out of date, the one with the latest state.
	successor map[int32]int32
	standing  []standing // by sentence
	// offered holds the candidates that may be chosen for their own sake, in corpus order.
	offered []int32
}

// Shortlist finds the best-ranked sentences that may be chosen.
func Shortlist(ctx context.Context, stages Stages, goal Goal) *Pool {
	p := &Pool{Stages: stages, goal: goal, successor: map[int32]int32{}}
	p.screen()
	p.shortlist(ctx)
	return p
}

// screen sets the standing of every sentence.
func (p *Pool) screen() {
	c := p.Corpus
	p.standing = make([]standing, len(c.Sentences))
	scope := p.goal.Scope(c)
	for i := range int32(len(c.Sentences)) {
		if !scope.Holds(i) || !c.Sentences[i].Ranked() {
			p.standing[i] = barred
		} else if p.Ranking.Novelty != nil && p.Ranking.Novelty[i] == 0 {
			p.standing[i] = oldNews
		}
	}
	depth := make([]uint8, len(c.Sentences))
	for i, s := range c.Sentences {
		if s.Needs >= 0 {
			depth[i] = min(depth[s.Needs]+1, longestChain)
			switch need := p.standing[s.Needs]; need {
			case barred:
				if scope.Holds(s.Needs) {
					p.standing[i] = barred
				} else {
					p.standing[i] = max(p.standing[i], lastResort)
				}
			case lastResort:
				p.standing[i] = max(p.standing[i], lastResort)
			}
		}
		if s.Flags&read.Orphan != 0 || depth[i] == longestChain {
			p.standing[i] = max(p.standing[i], lastResort)
		}
	}
	p.NothingNew = slices.Contains(p.standing, oldNews) && slices.Min(p.standing) == oldNews
}

// listLength is how many sentences are worth weighing; more do not raise ROUGE.
func (p *Pool) listLength() int { return 30 + 6*p.goal.Expected(p.Corpus) }

func (p *Pool) offers(i int32) bool {
	_, found := slices.BinarySearch(p.offered, i)
	return found
}

// shortlist sets the candidates: the best ranked sentences, the pins, and all
// that these need. Of sentences with the same words it takes the first.
func (p *Pool) shortlist(ctx context.Context) {
	c := p.Corpus
	pool, ranks := make([]int32, 0, len(c.Sentences)), make([]float64, 0, len(c.Sentences))
	listed := make([]bool, len(c.Sentences))
	for i, s := range c.Sentences {
		if p.standing[i] == free && !listed[s.Twin] {
			listed[s.Twin] = true
			pool, ranks = append(pool, int32(i)), append(ranks, p.Ranking.Score[i])
		}
	}
	clear(listed)
	scope := p.goal.Scope(c)
	list := func(i int32) {
		for depth := 0; scope.Holds(i) && depth < longestChain; i, depth = c.Sentences[i].Needs, depth+1 {
			listed[i] = true
			if rest := p.rest(i); rest >= 0 {
				listed[rest] = true
			}
		}
	}
	offer := func(i int32) {
		list(i)
		// The latest state takes the place of an earlier one.
		by := p.Matcher.Tolls.Overtaken(ctx, i)
		if by < 0 {
			by, _ = p.Matcher.Outcome(i)
		}
		if scope.Holds(by) {
			if p.standing[i] = lastResort; p.standing[by] == free {
				p.successor[i] = by
				list(by)
			}
		}
	}
	for _, at := range sparse.Top(ranks, p.listLength()) {
		offer(pool[at])
	}
	// What follows a lead reads well after it, whatever its rank.
	const bestLeads, following = 3, 5
	leads := slices.DeleteFunc(slices.Clone(p.Ranking.Lead), func(i int32) bool { return i < 0 || !listed[i] })
	slices.SortStableFunc(leads, func(a, b int32) int { return cmp.Compare(p.Ranking.Score[b], p.Ranking.Score[a]) })
	for _, lead := range leads[:min(len(leads), bestLeads)] {
		for i := lead + 1; i < min(lead+1+following, c.ArticleOf(lead).End); i++ {
			if p.standing[i] == free && c.Sentences[i].Twin == i {
				offer(i)
			}
		}
	}
	// So does the start of a section, and a document's lead may rank below many details.
	for _, i := range p.Ranking.Lead {
		if scope.Holds(i) && p.Ranking.InDocument(i) && p.standing[i] == free {
			offer(i)
		}
	}
	for i := p.goal.Within.First; i < min(p.goal.Within.First+following, p.goal.Within.End); i++ {
		if p.standing[i] == free {
			offer(i)
		}
	}
	for i := range listed {
		if listed[i] && p.standing[i] == free {
			p.offered = append(p.offered, int32(i))
		}
	}
	for _, i := range p.goal.Pin {
		list(i)
	}
	for i := range listed {
		if listed[i] {
			p.Candidates = append(p.Candidates, int32(i))
		}
	}
}

// rest returns the second part of a sentence that clutter cut in two, or -1.
func (p *Pool) rest(i int32) int32 {
	s := p.Sentences
	if s[i].Flags&read.Interrupted != 0 && int(i+1) < len(s) && s[i+1].Needs == i {
		return i + 1
	}
	return -1
}
