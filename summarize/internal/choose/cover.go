package choose

import (
	"cmp"
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/cover"
)

const (
	// searchLimit is the longest summary, in sentences, that gets local search,
	// which is cubic in that length. Longer ones gain little from it.
	searchLimit = 16
	// longestRevised is the longest that is chosen again once it has been composed.
	longestRevised = 200
	trials         = 20
	// The most times that a short and a long summary are chosen.
	shortRounds, longRounds = 5, 3
)

// Cover chooses the candidates that cover the most weight of their concepts, and
// composes them. How a sentence reads, and what its notes cost, depends on the
// others. A few sentences are chosen one by one, each as it reads after the rest.
// Any other choice is composed, priced by its flaws and its notes, and made again.
func (p *Pool) Cover(ctx context.Context, concepts *concept.Set) ([]compose.Line, error) {
	problem, worth := p.problem(concepts)
	repeats := p.newRepeats(problem.Trials > 0)
	problem.Repeats = repeats.of
	rounds := longRounds
	if problem.Trials > 0 && problem.Exact {
		rounds, problem.Hindrance = 1, p.hindrance(worth, repeats)
	} else if problem.Trials > 0 {
		rounds = shortRounds
	}
	priced := make([]float32, len(p.Candidates))
	if p.goal.Expected(p.Corpus) > longestRevised {
		rounds = 1
	}
	for round := 1; ; round++ {
		chosen, err := cover.Solve(ctx, problem)
		if err != nil {
			return nil, err
		}
		lines := p.Composer.Compose(ctx, p.complete(p.sentences(chosen)))
		repriced := round < rounds && p.reprice(problem, lines, worth, priced)
		if problem.Hindrance == nil && repeats.learn(lines) || repriced {
			continue
		}
		if p.goal.Words > 0 {
			p.Composer.Fit(lines, p.goal.Words-p.goal.Spent)
		}
		return lines, ctx.Err()
	}
}

func (p *Pool) sentences(items []int32) []int32 {
	sentences := make([]int32, len(items))
	for n, item := range items {
		sentences[n] = p.Candidates[item]
	}
	return sentences
}

// hindrance prices the flaws of a candidate where it would stand. A sure flaw
// costs all its worth and more, so that a minor sentence that reads well wins.
func (p *Pool) hindrance(worth []float32, repeats *repeats) func([]int32, int32, bool) float32 {
	const mostAlone, usualLength = 4, 5 // sentences
	top := slices.Max(append(worth, 0))
	// A long summary is wanted for its breadth.
	beyond, alone := 1.5*top*(usualLength/float32(max(p.goal.Sentences, usualLength))), 0.4*top
	if p.Ranking.Focus != nil { // answers lie far apart
		beyond /= 5
	} else if p.Corpus.Sources == 1 { // it would be little but the article's opening
		beyond /= 2
	}
	return func(before []int32, item int32, rough bool) float32 {
		others, i := p.sentences(before), p.Candidates[item]
		var price float32
		// One article reads best, but a merged summary draws on a second if it can.
		if len(others) >= mostAlone && !slices.ContainsFunc(others, func(j int32) bool { return p.Corpus.SourceOf(j) != p.Corpus.SourceOf(i) }) &&
			p.Composer.HasKin(i) {
			price = alone
		}
		sure := 0.7*worth[item] + beyond
		switch {
		case len(others) > 0:
		case p.Ranking.Focus != nil: // an answer need not tell the news
			return sure * (1 - p.Composer.Alone(i))
		default: // a bad opening spoils the rest
			sure *= 2
		}
		price += sure * p.Composer.Flaw(others, i, rough)
		if !rough && slices.ContainsFunc(others, func(j int32) bool { return repeats.between(i, j) }) {
			return 3 * (top + beyond) // only to make up the number
		}
		return price
	}
}

// reprice raises the prices of the chosen by their flaws, and their costs by their
// notes, and reports whether any rose. A limit in words asks for the most that
// fits, so only grave flaws count here.
func (p *Pool) reprice(problem *cover.Problem, lines []compose.Line, worth, priced []float32) (rose bool) {
	const graveShare, least = 0.4, 0.1 // of a sentence's worth
	for _, line := range lines {
		item := p.item(line.Sentence)
		if item < 0 {
			continue
		}
		it := &problem.Items[item]
		if price := graveShare * line.Grave; price > priced[item]+least {
			it.Penalty += (price - priced[item]) * worth[item]
			priced[item], rose = price, true
		}
		if p.goal.Words > 0 && int32(line.Words) > it.Cost {
			it.Cost, rose = int32(line.Words), true
		}
	}
	return rose
}

// problem prices the candidates. It also returns what each is worth alone.
func (p *Pool) problem(concepts *concept.Set) (*cover.Problem, []float32) {
	problem := &cover.Problem{
		Concepts: &concepts.Rows, Weights: weights(concepts),
		Budget: p.goal.Sentences + p.goal.Words - p.goal.Spent, Exact: p.goal.Sentences > 0,
	}
	worth := make([]float32, len(p.Candidates))
	for item := range worth {
		for _, concept := range problem.Concepts.Row(int32(item)) {
			worth[item] += problem.Weights[concept]
		}
	}
	problem.Items, worth = p.items(worth)
	for _, i := range p.goal.Pin {
		problem.Pinned = append(problem.Pinned, p.item(i))
	}
	problem.Openers = p.openers(problem, worth)
	if p.goal.Expected(p.Corpus)+len(p.goal.Pin) <= searchLimit {
		problem.Trials = trials
	}
	return problem, worth
}

// item returns sentence i's place among the candidates, or -1.
func (p *Pool) item(i int32) int32 {
	if at, found := slices.BinarySearch(p.Candidates, i); found {
		return int32(at)
	}
	return -1
}

// openers returns the best few first sentences of articles, one of which is to
// open the summary. There are none when the user has asked for something else.
func (p *Pool) openers(problem *cover.Problem, worth []float32) []int32 {
	if p.Ranking.Focus != nil || slices.ContainsFunc(p.goal.Pin, p.Ranking.Leads) {
		return nil
	}
	// A report's first sentence may only be a standfirst or a caption.
	const mostBeforeNews, most = 3, 12
	var sentences []int32
	for item, i := range p.Candidates {
		s := &p.Corpus.Sentences[i]
		early := problem.Exact && p.Corpus.Position(i) <= mostBeforeNews && s.Needs < 0 && !p.Ranking.Argued[s.Article]
		if it := problem.Items[item]; (early || p.Ranking.Leads(i)) && !it.Spare && int(it.Cost) <= problem.Budget {
			sentences = append(sentences, i)
		}
	}
	if problem.Exact {
		sentences = p.Composer.Openers(sentences)
	} else if len(sentences) > 0 {
		score := p.Ranking.Score
		slices.SortStableFunc(sentences, func(i, j int32) int { return cmp.Compare(score[j], score[i]) })
		best := score[sentences[0]]
		sentences = slices.DeleteFunc(sentences, func(i int32) bool { return score[i] < best/2 }) // on a side angle
		value := func(i int32) float64 { return float64(worth[p.item(i)]) / float64(problem.Items[p.item(i)].Cost) }
		slices.SortStableFunc(sentences, func(i, j int32) int { return cmp.Compare(value(j), value(i)) })
	}
	var items []int32
	for _, i := range sentences[:min(len(sentences), most)] {
		items = append(items, p.item(i))
	}
	return items
}
