package choose

import (
	"math"
	"slices"
)

const (
	// repeatedGain is the weight of a term that the query uses more than once.
	repeatedGain = 2
	// neighbourGain is the share of a sentence's match that the ones on either
	// side of it get, for they go on with its subject without naming it.
	neighbourGain = 0.4
	shortQuery    = 4 // terms
	// nearTopic is how far a sentence with any word of the query answers it.
	nearTopic = 0.3
)

// focus finds the query's terms and how well each sentence matches them.
func (p *Plan) focus() {
	if p.goal.Query == "" {
		return
	}
	c := p.Corpus
	terms, own := p.queryTerms(), make([]float64, len(c.Sentences))
	for n, t := range terms {
		if n > 0 && t == terms[n-1] {
			continue
		}
		weight, matched := float64(p.Index.Rarity(t)), false
		if n+1 < len(terms) && t == terms[n+1] {
			weight *= repeatedGain
		}
		for _, i := range p.Index.Holders(t) {
			if c.Sentences[i].Ranked() {
				own[i], matched = own[i]+weight, true
			}
		}
		if matched {
			p.Query = append(p.Query, t)
		}
	}
	if p.Query == nil {
		return
	}
	p.ownMatch, p.Relevance = own, slices.Clone(own)
	for i := 1; i < len(own); i++ {
		if c.Sentences[i].Article == c.Sentences[i-1].Article {
			p.Relevance[i] += neighbourGain * own[i-1]
			p.Relevance[i-1] += neighbourGain * own[i]
		}
	}
	top, topOwn := slices.Max(p.Relevance), slices.Max(own)
	for i := range p.Relevance {
		p.Relevance[i] /= top
		own[i] /= topOwn
	}
}

// queryTerms reads the query in each language of the corpus. It returns the
// terms sorted, each as often as the query uses it.
func (p *Plan) queryTerms() []int32 {
	c := p.Corpus
	var terms []int32
	seen := map[string]bool{}
	for i := range c.Articles {
		if code := c.Articles[i].Doc.Language.Code; !seen[code] && c.Articles[i].Words > 0 {
			seen[code] = true
			earlier := terms
			terms = append(terms, slices.DeleteFunc(c.Keywords(p.goal.Query, int32(i)), func(t int32) bool {
				_, found := slices.BinarySearch(earlier, t)
				return found
			})...)
			slices.Sort(terms)
		}
	}
	return terms
}

// answers says how far sentence i answers the query, from 0 to 1.
func (p *Plan) answers(i int32) float64 {
	if p.ownMatch[i] == 0 {
		return min(p.Relevance[i], nearTopic) / 2
	}
	// An answer holds all of a short query, but only a part of a long one.
	if len(p.Query) <= shortQuery {
		return max(p.ownMatch[i]*p.ownMatch[i], nearTopic)
	}
	return min(p.Relevance[i]/max(2.5/float64(len(p.Query)), nearTopic), 1)
}

// strayShare is the share of its worth that a sentence keeps when it does not
// match the query. A query that most of the text answers only names the topic,
// and steers little. One that few sentences answer is what the user came for.
func (p *Plan) strayShare() float64 {
	var all, answering float64
	for i := range int32(len(p.Relevance)) {
		if p.Corpus.Sentences[i].Ranked() {
			weight := 1 / math.Sqrt(float64(1+p.Corpus.Position(i)))
			all += weight
			answering += weight * p.answers(i)
		}
	}
	return min(max(1.5*answering/all-0.1, 0.05), 0.85)
}

// steer lowers the worth of the candidates that do not answer the query. The
// answer may lie in a minor sentence, so the others are measured against the
// best answer and not against the lead.
func (p *Plan) steer(worth []float32) {
	if p.Relevance == nil || len(worth) == 0 {
		return
	}
	var bestAnswer float32
	for item, i := range p.candidates {
		if p.answers(i) == 1 {
			bestAnswer = max(bestAnswer, worth[item])
		}
	}
	stray, scale := float32(p.strayShare()), float32(1)
	if bestAnswer > 0 {
		scale = bestAnswer / slices.Max(worth)
	}
	for item, i := range p.candidates {
		if answers := float32(p.answers(i)); answers < 1 {
			worth[item] *= scale * (stray + (1-stray)*answers)
		}
	}
}
