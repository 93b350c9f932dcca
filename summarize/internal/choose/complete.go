package choose

import (
	"cmp"
	"slices"
)

// complete keeps two promises that coverage alone does not: a number of
// sentences is met if there are that many, and a summary is never empty.
func (p *Pool) complete(chosen []int32) []int32 {
	want := p.goal.Sentences - p.goal.Spent
	if p.goal.Spent == 0 {
		want = max(want, 1)
	}
	limit := lastResort
	if p.NothingNew {
		want, limit = min(want, 1), oldNews
	}
	if len(chosen) >= want {
		return chosen
	}
	c := p.Corpus
	in, said := make([]bool, len(c.Sentences)), make([]bool, len(c.Sentences)) // said is by twin
	for _, i := range chosen {
		in[i], said[c.Sentences[i].Twin] = true, true
	}
	reserve := p.reserve(limit)
	if p.NothingNew { // the main point is a lead, if there is one
		reserve = reserve[max(slices.IndexFunc(reserve, p.Ranking.Leads), 0):]
	}
	// First only sentences that have what they need, then any.
	for _, strict := range []bool{true, true, false} {
		for _, i := range reserve {
			if len(chosen) == want {
				return chosen
			}
			if s := &c.Sentences[i]; !said[s.Twin] && (!strict || s.Needs < 0 || in[s.Needs]) {
				chosen = append(chosen, i)
				in[i], said[s.Twin] = true, true
			}
		}
		slices.Sort(reserve) // a chain in this order completes in one pass
	}
	return chosen
}

// reserve lists the sentences up to a standing: those that fit a limit in
// words first, then by standing and rank.
func (p *Pool) reserve(limit standing) []int32 {
	var all, fitting []int32
	for i, s := range p.Corpus.Sentences {
		if p.standing[i] <= limit {
			all = append(all, int32(i))
			if int(s.Words) <= p.goal.Words {
				fitting = append(fitting, int32(i))
			}
		}
	}
	if len(fitting) > 0 {
		all = fitting
	}
	slices.SortFunc(all, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.standing[a], p.standing[b]), cmp.Compare(p.Ranking.Score[b], p.Ranking.Score[a]), int(a-b))
	})
	return all
}
