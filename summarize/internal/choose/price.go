package choose

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/cover"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

const (
	// stemWeight scales lone stems: it is pairs of words that state facts.
	stemWeight = 0.17
	// The shares of its worth that a sentence keeps for being an aside, or
	// under shortWords long.
	asideShare, shortShare = 0.7, 0.5
	// quoteShare is for direct speech among several sources, where it lands
	// far from its setting, and strangerShare for a surname never introduced.
	quoteShare, strangerShare = 0.9, 0.85
	shortWords                = 8
)

func (p *Plan) weights(chances []float32) []float32 {
	weights := make([]float32, len(chances))
	for id, chance := range chances {
		if _, second := p.Concepts.Terms(int32(id)); second < 0 {
			chance *= stemWeight
		}
		// The model is too sure of its likeliest concepts, so they are damped.
		weights[id] = chance * (1 - 0.45*chances[id])
	}
	return weights
}

// items prices the candidates, given the weight that each covers alone.
func (p *Plan) items(worth []float32) []cover.Item {
	items, kept := make([]cover.Item, len(p.candidates)), make([]float32, len(p.candidates))
	for item, i := range p.candidates {
		kept[item] = worth[item] * p.share(i)
	}
	p.steer(kept)
	// A short sentence pays for more words than it has, or it would win by being cheap.
	price, fewest := p.wordPrice(kept), int32(concept.TypicalWords/2)
	if p.goal.Sentences > 0 {
		fewest = concept.TypicalWords * 3 / 4
	}
	for item, i := range p.candidates {
		s := &p.Corpus.Sentences[i]
		it := cover.Item{Cost: s.Words, Needs: -1, Spare: p.standing[i] != free || p.rest(i) >= 0}
		if p.goal.Sentences > 0 {
			it.Cost = 1
		}
		if s.Needs >= 0 && p.standing[s.Needs] != barred {
			it.Needs = p.item(s.Needs)
		}
		it.Penalty = worth[item] - kept[item] + price*float32(max(s.Words, fewest))
		items[item] = it
	}
	return items
}

// share is how much of its worth sentence i keeps, for how it reads.
func (p *Plan) share(i int32) float32 {
	s, share := &p.Corpus.Sentences[i], float32(1)
	if s.Flags&read.Aside != 0 {
		share *= asideShare
	}
	if s.Flags&read.Quoted != 0 && p.Corpus.Sources > 1 {
		share *= quoteShare
	}
	if i < p.lead[s.Article] && p.Relevance == nil { // a teaser
		share *= asideShare
	}
	if p.namesAStranger(i) {
		share *= strangerShare
	}
	if s.Words < shortWords {
		share *= shortShare
	}
	if p.Relevance == nil { // an article about something else has little to add
		share *= min(p.affinity[p.Corpus.SourceOf(i)]/0.5, 1)
	}
	return share
}

// wordPrice is what a word must bring to be worth printing, from the weight per
// word of the candidates. A budget in sentences would otherwise go to the
// longest ones, and a short summary of one article would be padded to its limit.
func (p *Plan) wordPrice(worth []float32) float32 {
	var weight, words float32
	for item, i := range p.candidates {
		weight += worth[item]
		words += float32(p.Corpus.Sentences[i].Words)
	}
	words = max(words, 1)
	if p.goal.Sentences > 0 {
		return 0.5 * weight / words
	}
	if p.Relevance != nil {
		return 0
	}
	// The price falls to nothing as the budget nears two fifths of the text.
	scarcity := max(1-float32(p.goal.Words)/(0.4*words), 0)
	return float32(p.blend(1.2, 0)) * scarcity * weight / words
}
