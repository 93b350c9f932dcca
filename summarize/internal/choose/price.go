package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/cover"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

const (
	// stemWeight scales lone stems: it is pairs of words that state facts.
	stemWeight = 0.12
	// The shares of its worth that a sentence keeps for being an aside, or
	// very short.
	asideShare, shortShare = 0.7, 0.5
	// quoteShare is for direct speech among several sources, where it lands
	// far from its setting.
	quoteShare = 0.9
)

func weights(concepts *concept.Set) []float32 {
	chances := concepts.Chances
	weights := make([]float32, len(chances))
	for id, chance := range chances {
		if _, second := concepts.Terms(int32(id)); second < 0 {
			chance *= stemWeight
		}
		// The model is too sure of its likeliest concepts, so they are damped.
		weights[id] = chance * (1 - 0.45*chances[id])
	}
	return weights
}

// items prices the candidates, given the weight that each covers alone. It also
// returns how much of that each keeps.
func (p *Pool) items(worth []float32) ([]cover.Item, []float32) {
	items, kept := make([]cover.Item, len(p.Candidates)), make([]float32, len(p.Candidates))
	for item, i := range p.Candidates {
		kept[item] = worth[item] * p.share(i)
	}
	for item, i := range p.Candidates {
		for _, earlier := range p.replaces[i] {
			kept[item] = max(kept[item], kept[p.item(earlier)])
		}
	}
	p.steer(kept)
	// A short sentence pays for more words than it has, or it would win by being cheap.
	price, fewest := p.wordPrice(kept), int32(concept.TypicalWords/2)
	if p.goal.Sentences > 0 {
		fewest = concept.TypicalWords * 3 / 4
	}
	for item, i := range p.Candidates {
		s := &p.Corpus.Sentences[i]
		it := cover.Item{Cost: s.Words, Needs: -1, Spare: p.standing[i] != free || p.rest(i) >= 0}
		if p.goal.Sentences > 0 {
			it.Cost = 1
		}
		if need := p.Composer.Needs(i); need >= 0 && p.standing[need] != barred {
			it.Needs = p.item(need)
		}
		it.Penalty = worth[item] - kept[item] + price*float32(max(s.Words, fewest))
		items[item] = it
	}
	return items, kept
}

// share is how much of its worth sentence i keeps, for how it reads.
func (p *Pool) share(i int32) float32 {
	s, share := &p.Corpus.Sentences[i], float32(1)
	if s.Flags&read.Aside != 0 {
		share *= asideShare
	}
	if s.Flags&read.Quoted != 0 && p.Corpus.Sources > 1 {
		share *= quoteShare
	}
	if lead := p.Ranking.Lead[s.Article]; i < lead && p.Ranking.Weight(lead) == 1 && p.Ranking.Focus == nil { // a teaser
		share *= asideShare
	}
	share *= float32(p.Ranking.Weight(i))
	if s.Words < rank.ShortWords {
		share *= shortShare
	}
	if p.Ranking.Focus == nil { // an article about something else has little to add
		share *= min(p.Ranking.Affinity[p.Corpus.SourceOf(i)]/0.5, 1)
	}
	return share
}

// wordPrice is what a word must bring to be worth printing, from the weight per
// word of the candidates. A budget in sentences would otherwise go to the
// longest ones, and a short summary of one article would be padded to its limit.
func (p *Pool) wordPrice(worth []float32) float32 {
	var weight, words float32
	for item, i := range p.Candidates {
		weight += worth[item]
		words += float32(p.Corpus.Sentences[i].Words)
	}
	words = max(words, 1)
	if p.goal.Sentences > 0 {
		return 0.44 * weight / words
	}
	if p.Ranking.Focus != nil {
		return 0
	}
	// The price falls to nothing as the budget nears two fifths of the text.
	scarcity := max(1-float32(p.goal.Words)/(0.4*words), 0)
	return float32(rank.Blend(p.Corpus, 1.2, 0)) * scarcity * weight / words
}

// steer lowers the worth of the candidates that do not answer the query. The
// answer may lie in a minor sentence, so the others are measured against the
// best answer and not against the lead.
func (p *Pool) steer(worth []float32) {
	focus := p.Ranking.Focus
	if focus == nil || len(worth) == 0 {
		return
	}
	var bestAnswer float32
	for item, i := range p.Candidates {
		if focus.Answers(i) == 1 {
			bestAnswer = max(bestAnswer, worth[item])
		}
	}
	offTopic, scale := float32(focus.OffTopicShare(p.Corpus)), float32(1)
	if bestAnswer > 0 {
		scale = bestAnswer / slices.Max(worth)
	}
	for item, i := range p.Candidates {
		if answers := float32(focus.Answers(i)); answers < 1 {
			worth[item] *= scale * (offTopic + (1-offTopic)*answers)
		}
	}
}
