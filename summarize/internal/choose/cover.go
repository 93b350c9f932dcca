package choose

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/cover"
)

const (
	// searchLimit is the longest summary, in sentences, that gets local search,
	// which is cubic in that length. Longer ones gain little from it.
	searchLimit = 16
	trials      = 20
	openers     = 12
)

// cover chooses among the candidates.
func (p *Plan) cover(ctx context.Context, chances []float32) ([]int32, error) {
	problem := &cover.Problem{
		Concepts: &p.Concepts.Rows, Weights: p.weights(chances),
		Budget: p.goal.Sentences + p.goal.Words - p.goal.Spent, Exact: p.goal.Sentences > 0, Repeats: p.repeats(),
	}
	worth := make([]float32, len(p.candidates))
	for item := range worth {
		for _, concept := range problem.Concepts.Row(int32(item)) {
			worth[item] += problem.Weights[concept]
		}
	}
	problem.Items = p.items(worth)
	for _, i := range p.goal.Pin {
		problem.Pinned = append(problem.Pinned, p.item(i))
	}
	problem.Openers = p.openers(problem, worth)
	if p.expected()+len(p.goal.Pin) <= searchLimit {
		problem.Trials = trials
	}
	chosen, err := cover.Solve(ctx, problem)
	for n, item := range chosen {
		chosen[n] = p.candidates[item]
	}
	return chosen, err
}

// item returns sentence i's place among the candidates, or -1.
func (p *Plan) item(i int32) int32 {
	if at, found := slices.BinarySearch(p.candidates, i); found {
		return int32(at)
	}
	return -1
}

// openers returns the best few first sentences of articles, one of which is to
// open the summary. There are none when the user has asked for something else.
func (p *Plan) openers(problem *cover.Problem, worth []float32) []int32 {
	if p.Query != nil || slices.ContainsFunc(p.goal.Pin, p.leads) {
		return nil
	}
	var top float64 // a lead far below the best is on a side angle
	for _, i := range p.candidates {
		if p.leads(i) {
			top = max(top, p.Rank[i])
		}
	}
	var items []int32
	for item, i := range p.candidates {
		if it := problem.Items[item]; p.leads(i) && p.Rank[i] >= 0.5*top && !it.Spare && int(it.Cost) <= problem.Budget {
			items = append(items, int32(item))
		}
	}
	merit := func(item int32) float32 {
		return (worth[item] - problem.Items[item].Penalty) / float32(problem.Items[item].Cost)
	}
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(merit(b), merit(a)) })
	return items[:min(len(items), openers)]
}

// repeats returns a function that lists the candidates that say what a given
// one says.
func (p *Plan) repeats() func(int32) []int32 {
	c := p.Corpus
	lists := make([][]int32, len(p.candidates))
	twins := make(map[int32][]int32)
	for item, i := range p.candidates {
		if twin := c.Sentences[i].Twin; twin != i {
			twins[twin] = append(twins[twin], int32(item))
		}
	}
	return func(item int32) []int32 {
		if lists[item] != nil {
			return lists[item]
		}
		i := p.candidates[item]
		list := append([]int32{item}, twins[c.Sentences[i].Twin]...)
		if first := p.item(c.Sentences[i].Twin); first >= 0 {
			list = append(list, first)
		}
		for _, m := range p.Same(i) {
			if other := p.item(m.Sentence); other >= 0 && (m.Overlaps || p.leads(i) && p.leads(m.Sentence)) {
				list = append(list, other)
			}
		}
		lists[item] = list
		return list
	}
}
