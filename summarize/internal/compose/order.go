package compose

import (
	"cmp"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/entity"
)

// What it costs for a sentence to come before another that should precede it,
// against a gain of the cosine of each two neighbours.
const (
	againstNeed, againstDays, againstDepth = 0.6, 0.5, 0.08
	// mostArranged is the most runs whose order is searched for.
	mostArranged = 12
)

// order puts the best opening first. The other articles follow as far as they can
// in the order of their days, with those on one matter together.
func (k *Composer) order(chosen []int32) []int32 {
	c := k.corpus
	runs := k.runs(slices.Sorted(slices.Values(chosen)))
	if len(runs) < 2 {
		return slices.Concat(runs...)
	}
	starts := make([]int32, len(runs))
	for n, run := range runs {
		starts[n] = run[0]
	}
	first := slices.Index(starts, k.Openers(slices.Clone(starts))[0])
	opening := runs[first]
	runs = slices.Delete(runs, first, first+1)
	dated := !slices.ContainsFunc(chosen, func(i int32) bool { return c.ArticleOf(i).Day.IsZero() })
	slices.SortStableFunc(runs, func(a, b []int32) int {
		if days := c.ArticleOf(a[0]).Day.Compare(c.ArticleOf(b[0]).Day); dated && days != 0 {
			return days
		}
		return cmp.Compare(c.Position(a[0]), c.Position(b[0]))
	})
	if runs = slices.Insert(runs, 0, opening); len(runs) <= mostArranged {
		runs = k.arrange(runs, dated)
	}
	return slices.Concat(runs...)
}

// runs groups sorted sentences by article. An article's sentences share a present
// and a cast, so they read worse when parted.
func (k *Composer) runs(chosen []int32) (runs [][]int32) {
	for n, i := range chosen {
		if last := len(runs) - 1; last >= 0 && k.corpus.Sentences[chosen[n-1]].Article == k.corpus.Sentences[i].Article {
			runs[last] = chosen[n-len(runs[last]) : n+1]
		} else {
			runs = append(runs, chosen[n:n+1])
		}
	}
	return runs
}

// preceding returns, in reading order, those of some sentences that would stand
// before sentence i if their articles came in the order of their first sentences.
func (k *Composer) preceding(others []int32, i int32) []int32 {
	ordered := make([]int32, 0, len(others))
	for _, j := range others {
		ordered = slices.Insert(ordered, k.turn(ordered, j), j)
	}
	return ordered[:k.turn(ordered, i)]
}

// turn returns the place of sentence i in a reading order: among those of its article, or last.
func (k *Composer) turn(ordered []int32, i int32) int {
	place := len(ordered)
	for n, j := range ordered {
		if k.corpus.Sentences[j].Article == k.corpus.Sentences[i].Article {
			if place = n + 1; j > i {
				return n
			}
		}
	}
	return place
}

// arrange moves one run at a time, the first apart, while that lowers the cost.
func (k *Composer) arrange(runs [][]int32, dated bool) [][]int32 {
	var before, beside [mostArranged][mostArranged]float64
	order := make([]int, len(runs))
	for a := range runs {
		order[a] = a
		for b := range runs {
			if a != b {
				before[a][b], beside[a][b] = k.precedes(runs[a][0], runs[b], dated), float64(k.matcher.Cosine(runs[a][len(runs[a])-1], runs[b][0]))
			}
		}
	}
	cost := func(order []int) (sum float64) {
		for n, a := range order[1:] {
			sum -= beside[order[n]][a]
			for _, b := range order[n+2:] {
				sum += before[a][b]
			}
		}
		return sum
	}
	trial := make([]int, 0, len(order))
	for least, moved := cost(order), true; moved; {
		moved = false
		for from := 1; from < len(order); from++ {
			for to := 1; to < len(order); to++ {
				trial = slices.Insert(slices.Delete(append(trial[:0], order...), from, from+1), to, order[from])
				if c := cost(trial); c < least-1e-9 {
					least, moved = c, true
					copy(order, trial)
				}
			}
		}
	}
	arranged := make([][]int32, len(runs))
	for n, at := range order {
		arranged[n] = runs[at]
	}
	return arranged
}

// precedes is the cost of sentence i coming anywhere before a run.
func (k *Composer) precedes(i int32, run []int32, dated bool) (cost float64) {
	c, j := k.corpus, run[0]
	if dated && c.ArticleOf(i).Day.After(c.ArticleOf(j).Day) {
		cost = againstDays
	} else {
		cost = againstDepth * max(math.Log(float64(1+c.Position(i))/float64(1+c.Position(j))), 0)
	}
	introduces := func(m entity.Mention) bool {
		terms := m.Terms
		if m.Referent != nil {
			terms = m.Referent.Terms
		}
		return len(terms) > 0 && slices.Contains(c.Terms.Span(j, j+1), terms[0]) && !slices.ContainsFunc(k.finder.Mentions(j), func(own entity.Mention) bool {
			return slices.Contains(own.Terms, terms[0])
		})
	}
	if slices.ContainsFunc(k.finder.Mentions(i), introduces) {
		cost += againstNeed
	}
	return cost
}
