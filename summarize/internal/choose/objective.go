package choose

import (
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// The parts of a story that a summary should have.
const (
	mainEvent   = iota // what the reports lead with
	latestState        // where a running story stands
	partCount
)

// parts holds a gain for each. A summary earns that of the sentence that tells the part best.
type parts [partCount]float32

// candidate is what a sentence can bring to a summary.
type candidate struct {
	concepts []int32
	// credit scales the weight of the concepts that it tells.
	credit float32
	parts  parts
	// price is what its words take off the objective.
	price float32
}

// objective values the summaries of a pool. Its unit is the weight that the best
// candidate tells alone.
type objective struct {
	*Pool
	candidates []*candidate // by sentence; nil for one that is none
	weights    []float32    // by concept
	// faultPrice is that of a sure reading fault after the first sentence.
	faultPrice float32
}

func newObjective(p *Pool, concepts *concept.Set) *objective {
	o := &objective{Pool: p, candidates: make([]*candidate, len(p.Sentences)), weights: weights(concepts), faultPrice: p.faultPrice()}
	all := make([]candidate, len(p.Candidates))
	for row, i := range p.Candidates {
		all[row] = candidate{concepts: concepts.Rows.Row(int32(row)), credit: p.credit(i)}
		o.candidates[i] = &all[row]
	}
	for i, by := range p.successor {
		o.candidates[by].credit = max(o.candidates[by].credit, p.credit(i))
	}
	o.steer()
	best, sum, words := float32(1e-9), float32(0), float32(1)
	for _, i := range p.offered {
		alone := o.alone(i)
		best, sum, words = max(best, alone), sum+alone, words+float32(p.Sentences[i].Words)
	}
	price := o.wordPrice(words) * sum / best / words
	for row, i := range p.Candidates {
		all[row].credit /= best
		all[row].price = price * float32(max(p.Sentences[i].Words, fewestPriced))
	}
	o.findParts()
	return o
}

func weights(concepts *concept.Set) []float32 {
	weights := make([]float32, len(concepts.Chances))
	for id, chance := range concepts.Chances {
		weights[id] = chance * (1 - damping*chance)
		if _, second := concepts.Terms(int32(id)); second < 0 {
			weights[id] *= stemShare
		}
	}
	return weights
}

// alone is the weight that candidate i tells in an empty summary.
func (o *objective) alone(i int32) (sum float32) {
	c := o.candidates[i]
	for _, id := range c.concepts {
		sum += o.weights[id]
	}
	return sum * c.credit
}

// credit is high for a sentence that states a main fact, and low for one that only
// has its words.
func (p *Pool) credit(i int32) float32 {
	s, r := &p.Sentences[i], p.Ranking
	credit := pow(r.Salience(i), saliencePower)
	if p.goal.Within.Len() > 0 {
		credit *= p.heads(i)
	}
	teases := i < r.Lead[s.Article] && !r.InDocument(i) && r.Focus == nil
	if s.Flags&read.Aside != 0 && !r.InDocument(i) || teases { // salience has weighed a document's asides
		credit *= asideShare
	}
	if s.Words < rank.ShortWords {
		credit *= shortShare
	}
	if r.Focus != nil {
		return credit
	}
	credit *= pow(1+p.Matcher.Support(i).Anywhere, supportPower)
	if r.Recency == nil {
		return credit
	}
	credit *= 1 + lateGain*r.Recency[s.Article]
	if r.Leads(i) {
		credit *= 1 + leadGain
	}
	return credit
}

// heads is high for a sentence that tells what its section is about: it comes early, in the words of the heading.
func (p *Pool) heads(i int32) float32 {
	within, a := p.goal.Within, p.ArticleOf(i)
	share := pow(float32(1+max(i-within.First, 0)), -sectionDecay)
	if at := slices.IndexFunc(a.Main, func(s corpus.Section) bool { return s.Range == within }); at >= 0 {
		for _, t := range a.Main[at].Terms {
			share *= 1 + fitted.Flag(slices.Contains(p.Terms.Row(i), t))/float32(len(a.Main[at].Terms))
		}
	}
	return share
}

// findParts rates the candidates as each part. The latest state stands high in a late
// article, and tells much. The answer to a query has no such parts, nor has a section.
func (o *objective) findParts() {
	r := o.Ranking
	if r.Focus != nil || o.goal.Within.Len() > 0 {
		return
	}
	// The reports that open with it, after the first.
	leading := func(i int32) float32 { return max(o.Matcher.Support(i).Opening+fitted.Flag(r.Leads(i))-1, 0) }
	mostSupport := float32(0.5)
	for _, i := range o.offered {
		mostSupport = max(mostSupport, leading(i))
	}
	for _, i := range o.offered {
		parts, article := &o.candidates[i].parts, o.Sentences[i].Article
		parts[mainEvent] = mainGain * pow(leading(i)/mostSupport, 2)
		if r.InDocument(i) {
			parts[mainEvent] = mainGain * pow(r.Introduces(i), 2)
		} else if r.Recency != nil {
			parts[mainEvent] *= runningMainShare
			depth := max(i-max(r.Lead[article], o.Articles[article].First), 0)
			parts[latestState] = latestGain * r.Recency[article] * r.Recency[article] * pow(o.alone(i), 0.5) / float32(1+depth)
		}
	}
}

func (p *Pool) faultPrice() float32 {
	var price float32
	switch {
	case p.Ranking.Focus != nil:
		price = queryPrice
	case !slices.ContainsFunc(p.offered, func(i int32) bool { return !p.Ranking.InDocument(i) }):
		price = documentPrice
	case p.Sources == 1:
		price = soloPrice
	case p.Ranking.Recency == nil:
		price = oneDayPrice
	default:
		price = runningPrice
	}
	return price * pow(usualLength/float32(max(p.goal.Expected(p.Corpus), usualLength)), 3)
}

// wordPrice is what a word must bring to be worth printing, as a share of what the
// candidates' words bring on average. A number of sentences would otherwise go to
// the longest ones, and a short summary of one article would be padded to its limit.
func (o *objective) wordPrice(words float32) float32 {
	if o.goal.Sentences > 0 {
		return wordShare
	}
	if o.Ranking.Focus != nil {
		return 0
	}
	return float32(rank.Blend(o.Corpus, soloWordShare, 0)) * max(1-float32(o.goal.Words)/(plentyShare*words), 0)
}

// steer lowers the credit of the candidates that do not answer the query. The
// answer may lie in a minor sentence, so the others are measured against the
// best answer and not against the lead.
func (o *objective) steer() {
	focus := o.Ranking.Focus
	if focus == nil {
		return
	}
	var best, bestAnswer float32
	for _, i := range o.offered {
		if best = max(best, o.alone(i)); focus.Answers(i) == 1 {
			bestAnswer = max(bestAnswer, o.alone(i))
		}
	}
	offTopic, scale := float32(focus.OffTopicShare(o.Corpus)), float32(1)
	if bestAnswer > 0 {
		scale = bestAnswer / best
	}
	for _, i := range o.Candidates {
		if answers := float32(focus.Answers(i)); answers < 1 {
			o.candidates[i].credit *= scale * (offTopic + (1-offTopic)*answers)
		}
	}
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }
