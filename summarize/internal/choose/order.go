package choose

import (
	"cmp"
	"slices"
	"time"
)

// order puts the best lead first and the rest by date and position. A
// sentence that needs another comes right after it.
func (p *Plan) order(chosen []int32) []int32 {
	c := p.Corpus
	slices.Sort(chosen)
	var runs [][]int32 // each a sentence and those that depend on it
	for n, i := range chosen {
		last := len(runs) - 1
		if need := c.Sentences[i].Needs; need >= 0 && last >= 0 && need >= runs[last][0] {
			runs[last] = chosen[n-len(runs[last]) : n+1]
		} else {
			runs = append(runs, chosen[n:n+1])
		}
	}
	if len(runs) < 2 {
		return chosen
	}
	dated := !slices.ContainsFunc(chosen, func(i int32) bool { return p.day(i).IsZero() })
	slices.SortStableFunc(runs, func(a, b []int32) int {
		if dated && !p.day(a[0]).Equal(p.day(b[0])) {
			return p.day(a[0]).Compare(p.day(b[0]))
		}
		return cmp.Compare(c.Position(a[0]), c.Position(b[0]))
	})
	lead := 0
	for n, run := range runs {
		if p.opensBetter(run[0], runs[lead][0]) {
			lead = n
		}
	}
	ordered := append(make([]int32, 0, len(chosen)), runs[lead]...)
	for n, run := range runs {
		if n != lead {
			ordered = append(ordered, run...)
		}
	}
	return ordered
}

// day is the date of sentence i's article, as the zero time if it has none.
func (p *Plan) day(i int32) time.Time {
	return p.Corpus.Articles[p.Corpus.Sentences[i].Article].Published.Truncate(24 * time.Hour)
}

// opensBetter reports whether sentence a makes a better opening than b, which
// otherwise comes before it. Within one article, the author's order stands.
func (p *Plan) opensBetter(a, b int32) bool {
	c := p.Corpus
	switch {
	case c.Sentences[a].Article == c.Sentences[b].Article:
		return false
	case p.leads(a) != p.leads(b):
		return p.leads(a)
	case p.leads(a):
		return p.Rank[a] > p.Rank[b]
	}
	return p.Rank[a]/float64(1+c.Position(a)) > p.Rank[b]/float64(1+c.Position(b))
}
