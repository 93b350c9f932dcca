package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

const (
	// leadDepth is how many sentences an article may take to come to its news.
	leadDepth = 4
	// teaserShare is the rank by edges alone, as a share of the best among
	// those, under which a sentence only sets a scene.
	teaserShare = 0.35
)

// findLeads sets, for each article, the sentence that states its news: the
// first that stands alone and is no teaser.
func (p *Plan) findLeads() {
	c := p.Corpus
	p.lead, p.inLeads = make([]int32, len(c.Articles)), make([]int32, c.Size())
	for n := range c.Articles {
		a, lead := &c.Articles[n], int32(-1)
		end := min(a.End, a.First+leadDepth)
		for i := a.First; i < end && lead < 0; i++ {
			s := &c.Sentences[i]
			plain := s.Needs < 0 && s.Words >= shortWords && s.Flags&(read.Quoted|read.Aside|read.Orphan) == 0
			if plain && s.Ranked() && p.earned[i] >= teaserShare*slices.Max(p.earned[a.First:end]) {
				lead = i
			}
		}
		if p.lead[n] = lead; lead >= 0 {
			for _, t := range c.Terms.Row(lead) {
				p.inLeads[t]++
			}
		}
	}
}

// leads reports whether sentence i is its article's statement of the news.
func (p *Plan) leads(i int32) bool { return p.lead[p.Corpus.Sentences[i].Article] == i }

// namesAStranger reports whether sentence i calls by a bare surname someone
// whom its article introduced earlier, and whom the story is not about.
func (p *Plan) namesAStranger(i int32) bool {
	c := p.Corpus
	tokens, first := c.Tokens.Row(i), i-c.Position(i)
	for n, token := range tokens {
		t := token.Term()
		if !isName(tokens, n) || joinsName(tokens, n) || joinsName(tokens, n+1) || 3*int(p.inLeads[t]) >= c.Sources {
			continue
		}
		holders := p.Index.Holders(t)
		at, _ := slices.BinarySearch(holders, first)
		if at == len(holders) || holders[at] >= i {
			continue
		}
		earlier := c.Tokens.Row(holders[at])
		use := slices.IndexFunc(earlier, func(e corpus.Token) bool { return e.Term() == t })
		if joinsName(earlier, use) && !joinsName(earlier, use+1) {
			return true
		}
	}
	return false
}

func isName(tokens []corpus.Token, n int) bool {
	return n >= 0 && n < len(tokens) && tokens[n].Capital() && !tokens[n].Stop()
}

// joinsName reports whether word n goes on with a name that the one before is part of.
func joinsName(tokens []corpus.Token, n int) bool {
	return isName(tokens, n) && isName(tokens, n-1) && !tokens[n].Paused()
}
