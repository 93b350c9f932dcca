package choose

import (
	"cmp"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
)

// mostJudged is how many sentences are judged for how they read together. Any
// more come to a reader who has met the story's people and things.
const mostJudged = 24

// draft is a summary in the making.
type draft struct {
	*objective
	// chosen is in the order of choice, so the least needed come last.
	chosen []int32
	// costs holds what each chosen sentence takes of the budget.
	costs         map[int32]int
	budget, spent int
	// told holds, by concept, the best credit among the chosen that tell it.
	told  []float32
	parts parts
	// said holds the twins of the chosen, and barred those that may not be chosen.
	said, barred map[int32]bool
	// opening is the article that is read first, or -1 until there is one.
	opening int32
	// standsFor gives, for a sentence that has taken another's place, that other.
	standsFor map[int32]int32
}

func (o *objective) newDraft() *draft {
	return &draft{
		objective: o, budget: o.goal.Sentences + o.goal.Words, told: make([]float32, len(o.weights)), opening: -1,
		costs: map[int32]int{}, said: map[int32]bool{}, barred: map[int32]bool{}, standsFor: map[int32]int32{},
	}
}

func (d *draft) has(i int32) bool {
	_, has := d.costs[i]
	return has
}

// cost is what sentence i takes of the budget, with so many words of notes.
func (d *draft) cost(i int32, notes int) int {
	if d.goal.Sentences > 0 {
		return 1
	}
	return int(d.Sentences[i].Words) + notes
}

func (d *draft) add(i int32, cost int) {
	if d.opening < 0 {
		d.opening = d.Sentences[i].Article
	}
	d.chosen, d.costs[i], d.spent = append(d.chosen, i), cost, d.spent+cost
	d.said[d.Sentences[i].Twin] = true
	if c := d.candidates[i]; c != nil { // one that only makes up the number is none
		for part, gain := range c.parts {
			d.parts[part] = max(d.parts[part], gain)
		}
		for _, id := range c.concepts {
			d.told[id] = max(d.told[id], c.credit)
		}
	}
}

// without returns the draft less some sentences.
func (d *draft) without(gone func(int32) bool) *draft {
	rest := d.newDraft()
	rest.budget, rest.barred, rest.opening, rest.standsFor = d.budget, d.barred, d.opening, d.standsFor
	for _, i := range d.chosen {
		if !gone(i) {
			rest.add(i, d.costs[i])
		}
	}
	return rest
}

// withLeaners widens a test for sentences to those that cannot be shown without them.
func (d *draft) withLeaners(gone func(int32) bool) func(int32) bool {
	return func(i int32) bool {
		if rest := d.rest(i); rest >= 0 && d.has(rest) {
			i = rest
		}
		for ; i >= 0 && d.has(i); i = d.Composer.Needs(i) {
			if gone(i) {
				return true
			}
		}
		return false
	}
}

// gain is what sentence i would add to the objective if it read without fault.
func (d *draft) gain(i int32) float32 {
	c := d.candidates[i]
	gain := -c.price
	for part, own := range c.parts {
		gain += max(own-d.parts[part], 0)
	}
	told, weights, credit := d.told, d.weights[:len(d.told)], c.credit
	for _, id := range c.concepts {
		if more := credit - told[id]; more > 0 {
			gain += weights[id] * more
		}
	}
	return gain
}

// value is the objective.
func (d *draft) value() float32 {
	value := d.parts[mainEvent] + d.parts[latestState]
	for id, credit := range d.told {
		value += d.weights[id] * credit
	}
	reading := d.reading()
	for n, i := range reading {
		fault, _ := d.fault(reading[:n], n, i, false)
		value -= d.candidates[i].price + fault
	}
	return value
}

// fault is the price of the likely faults of sentence i at a place among others,
// and the words of the notes that it needs there.
func (d *draft) fault(others []int32, at int, i int32, rough bool) (price float32, notes int) {
	chance, notes := d.Composer.FaultChance(others, at, i, rough)
	switch query := d.Ranking.Focus != nil; {
	case at == 0 && query: // an answer need not tell the news
		chance = 1 - d.Composer.Alone(i)
	case at == 0 && d.goal.Within.Len() > 0: // nor need a section
		return openingPrice * (1 - d.Composer.Alone(i)), notes
	case at == 0 && d.Ranking.InDocument(i): // it should say what the document is or finds
		return openingPrice * (1 - d.Composer.Alone(i)*d.Ranking.Introduces(i)), notes
	case at == 0 && d.Ranking.Recency != nil:
		return runningOpeningPrice*chance + lateStartPrice*d.Ranking.Recency[d.Sentences[i].Article], notes
	case at == 0:
		return openingPrice * chance, notes
	case !query && (d.predates(i) || !rough && d.foretells(i)):
		chance += untimelyChance
	}
	return d.faultPrice * chance, notes
}

// reading returns the chosen in reading order.
func (d *draft) reading() []int32 { return slices.SortedFunc(slices.Values(d.chosen), d.compare) }

// compare puts the opening's article first and the others by their days, any
// without one last. An article's sentences stay together and in order, because
// they share a present and a cast.
func (d *draft) compare(i, j int32) int {
	turn := func(i int32) int64 {
		switch day := d.ArticleOf(i).Day; {
		case d.Sentences[i].Article == d.opening:
			return math.MinInt64
		case day.IsZero():
			return math.MaxInt64
		default:
			return day.Unix()
		}
	}
	x, y := d.place(i), d.place(j)
	return cmp.Or(cmp.Compare(turn(x), turn(y)), cmp.Compare(x, y), cmp.Compare(i, j))
}

// place returns the sentence whose place sentence i has, which is mostly itself.
func (d *draft) place(i int32) int32 {
	if other, found := d.standsFor[i]; found {
		return other
	}
	return i
}

// predates reports whether sentence i is from an earlier day of a running story than the opening.
func (d *draft) predates(i int32) bool {
	recency := d.Ranking.Recency
	return recency != nil && d.opening >= 0 && recency[d.Sentences[i].Article] < recency[d.opening]
}

// open reports whether nothing keeps sentence i out of the draft.
func (d *draft) open(i int32) bool {
	twin := d.Sentences[i].Twin
	return !d.said[twin] && !d.barred[twin]
}

// foretells reports whether sentence i looks ahead from a day that is not a running story's last.
func (p *Pool) foretells(i int32) bool {
	recency := p.Ranking.Recency
	return recency != nil && recency[p.Sentences[i].Article] < 1 && p.Time(i).Tense == date.Future
}
