package choose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/cover"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/tune"
)

var (
	power         = tune.P("power", 0.9)
	noRepeat      = tune.P("norepeat", 0)
	stemWeight    = float32(tune.P("stem", 0.1))
	quotePenalty  = float32(tune.P("quote", 0.1))
	asidePenalty  = float32(tune.P("aside", 0.4))
	shortWords    = int32(tune.P("short", 8))
	shortPenalty  = float32(tune.P("shortp", 0.5))
	wordPrice     = float32(tune.P("price", 0.5))
	openers       = int(tune.P("openers", 6))
	soloPrice     = tune.P("solop", 1)
	trials        = int(tune.P("trials", 12))
	sentencePrice = float32(tune.P("sprice", 0))
	onTopic       = tune.P("ontopic", 0.3)
	stray         = tune.P("stray", -1.5)
	openerDepth   = int32(tune.P("openerdepth", 0))
)

// searchLimit is the longest summary, in sentences, that gets restarts and
// exchanges. Beyond it the greedy choice is as good, and they are quadratic.
const searchLimit = 20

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

func (p *Plan) weights(chances []float32) []float32 {
	weights := slices.Clone(chances)
	for concept := range weights {
		if power != 1 {
			weights[concept] = float32(math.Pow(float64(weights[concept]), power))
		}
		if _, second := p.Concepts.Terms(int32(concept)); second < 0 {
			weights[concept] *= stemWeight
		}
	}
	return weights
}

// items prices the candidates, given the weight that each covers alone.
func (p *Plan) items(worth []float32) []cover.Item {
	c := p.Corpus
	items := make([]cover.Item, len(p.candidates))
	price := p.wordPrice(worth)
	stray := stray
	if p.Relevance != nil && stray < 0 {
		var all, on float64
		for i, r := range p.Relevance {
			if p.Corpus.Sentences[i].Ranked() {
				w := 1 / math.Sqrt(float64(1+c.Position(int32(i))))
				all += w
				on += w * min(r/onTopic, 1)
			}
		}
		stray = min(max(-stray*on/all-0.1, 0.05), 0.85)
	}
	for item, i := range p.candidates {
		s := &c.Sentences[i]
		it := cover.Item{Cost: s.Words, Needs: -1, Spare: p.standing[i] != free || p.rest(i) >= 0}
		if s.Needs >= 0 && p.standing[s.Needs] != barred {
			it.Needs = p.item(s.Needs)
		}
		keep := float32(1)
		if s.Flags&read.Quoted != 0 {
			keep *= 1 - quotePenalty
		}
		if s.Flags&read.Aside != 0 {
			keep *= 1 - asidePenalty
		}
		if s.Words < shortWords {
			keep *= 1 - shortPenalty
		}
		if p.Relevance != nil {
			keep *= float32(stray + (1-stray)*min(p.Relevance[i]/onTopic, 1))
		}
		it.Penalty = (1-keep)*worth[item] + sentencePrice*price
		if p.goal.Words > 0 {
			it.Penalty += float32(p.blend(soloPrice, 0)) * price * float32(s.Words)
		}
		if p.goal.Sentences > 0 {
			it.Cost = 1
			it.Penalty += price * float32(max(s.Words, concept.TypicalWords/2))
		}
		items[item] = it
	}
	return items
}

// wordPrice is what a word costs under a budget in sentences, which would
// otherwise go to the longest ones. It follows the weight per word of the
// candidates, so that a longer sentence must bring its share.
func (p *Plan) wordPrice(worth []float32) float32 {
	var weight, words float32
	for item, i := range p.candidates {
		weight += worth[item]
		words += float32(p.Corpus.Sentences[i].Words)
	}
	return wordPrice * weight / max(words, 1)
}

// openers returns the best few first sentences of articles, one of which is to
// open the summary. There are none when the user has asked for something else.
func (p *Plan) openers(problem *cover.Problem, worth []float32) []int32 {
	if p.Query != nil || slices.ContainsFunc(p.goal.Pin, p.leads) {
		return nil
	}
	var items []int32
	for item, i := range p.candidates {
		if p.leads(i) && !problem.Items[item].Spare && int(problem.Items[item].Cost) <= problem.Budget {
			items = append(items, int32(item))
		}
	}
	merit := func(item int32) float32 {
		return (worth[item] - problem.Items[item].Penalty) / float32(problem.Items[item].Cost)
	}
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(merit(b), merit(a)) })
	return items[:min(len(items), openers)]
}

// leads reports whether sentence i is its article's statement of the news.
func (p *Plan) leads(i int32) bool {
	s := &p.Corpus.Sentences[i]
	return p.Corpus.Position(i) <= openerDepth && s.Needs < 0 && s.Words >= shortWords && s.Flags&(read.Quoted|read.Aside|read.Orphan) == 0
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
			if other := p.item(m.Sentence); m.Whole && noRepeat == 0 && other >= 0 {
				list = append(list, other)
			}
		}
		lists[item] = list
		return list
	}
}
