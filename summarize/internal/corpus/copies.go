package corpus

import (
	"context"
	"slices"
)

const (
	// copyShare is the share of the shorter article's word triples that the
	// other must hold for one to be a reprint. Independent reports of one
	// event share about a tenth; changing one word in eight leaves two thirds.
	copyShare = 0.6
	// mostGrowth is how many times longer than its source a reprint may be.
	// Past that it is a report of its own that quotes a brief.
	mostGrowth = 4
	// shingleSample keeps one triple in so many from articles of ordinary
	// length. Those under shortArticle tokens are compared in full.
	shingleSample = 8
	shortArticle  = 160
	// repeatShare is the share of a reprint's sentence, in word pairs, that
	// its source must hold for the sentence to add nothing.
	repeatShare = 0.5
)

// tokensOf returns all the story words of an article.
func (c *Corpus) tokensOf(a *Article) []Token { return c.Tokens.Span(a.First, a.End) }

// readingOrder lists known articles first, so that a reprint of one counts
// as its copy and not the other way round.
func (c *Corpus) readingOrder() []int32 {
	order := make([]int32, 0, len(c.Articles))
	for _, known := range []bool{true, false} {
		for i := range c.Articles {
			if c.Articles[i].Known == known {
				order = append(order, int32(i))
			}
		}
	}
	return order
}

// findCopies sets each article's Source. A sample of word triples nominates
// one earlier article, and only that pair is then compared in full.
func (c *Corpus) findCopies(ctx context.Context) {
	for i := range c.Articles {
		c.Articles[i].Source = int32(i)
	}
	if len(c.Articles) < 2 {
		return
	}
	n := nominator{seen: NewTable(len(c.Tokens.Items) / shingleSample), sampled: make([]int, len(c.Articles))}
	held := map[int32]*Table{}
	for _, i := range c.readingOrder() {
		if ctx.Err() != nil {
			return
		}
		tokens := c.tokensOf(&c.Articles[i])
		other := n.nominate(i, tokens)
		if other < 0 || len(tokens) > mostGrowth*len(c.tokensOf(&c.Articles[other])) {
			continue
		}
		if held[other] == nil {
			held[other] = gramTable(ctx, c.tokensOf(&c.Articles[other]), 3)
		}
		own := gramTable(ctx, tokens, 3)
		shared := 0
		for _, gram := range own.Keys {
			if held[other].Find(gram) >= 0 {
				shared++
			}
		}
		if float64(shared) >= copyShare*float64(min(len(own.Keys), len(held[other].Keys))) {
			c.Articles[i].Source = c.Articles[other].Source
		}
	}
}

type nominator struct {
	seen    *Table
	owner   []int32 // for each triple seen, the first article with it
	sampled []int   // for each article, the size of its sample
	votes   []int32
}

// nominate returns the earlier article that holds most of this one's sampled
// triples, if that is enough to be worth a full comparison, or else -1.
func (n *nominator) nominate(article int32, tokens []Token) int32 {
	n.votes = n.votes[:0]
	for i := 2; i < len(tokens); i++ {
		hash := gram(tokens[i-2 : i+1])
		inSample := hash>>40%shingleSample == 0
		if !inSample && len(tokens) >= shortArticle {
			continue
		}
		if inSample {
			n.sampled[article]++
		}
		if id := n.seen.Add(hash); int(id) == len(n.owner) {
			n.owner = append(n.owner, article)
		} else if n.owner[id] != article {
			n.votes = append(n.votes, n.owner[id])
		}
	}
	slices.Sort(n.votes)
	best, most := int32(-1), 0
	for i, run := 0, 0; i < len(n.votes); i++ {
		if run++; i > 0 && n.votes[i] != n.votes[i-1] {
			run = 1
		}
		if run > most {
			best, most = n.votes[i], run
		}
	}
	if best < 0 || float64(most) < copyShare/2*float64(min(n.sampled[article], n.sampled[best])) {
		return -1
	}
	return best
}

// gram hashes the terms of a few neighbouring words.
func gram(tokens []Token) uint64 {
	var h uint64
	for _, t := range tokens {
		h = h<<21 + uint64(t.Term()) + 1
	}
	return mix(h)
}

// gramTable holds every run of n words.
func gramTable(ctx context.Context, tokens []Token, n int) *Table {
	table := NewTable(len(tokens))
	for i := n; i <= len(tokens) && !Cancelled(ctx, i); i++ {
		table.Add(gram(tokens[i-n : i]))
	}
	return table
}

// findRepeats marks the sentences that their source has already said: word
// for word, or in a reprint with light edits. It also counts the sources.
func (c *Corpus) findRepeats(ctx context.Context) {
	pairs := map[int32]*Table{} // the word pairs of each source that has a reprint
	lastIn := make([]int32, len(c.Sentences))
	counted := make([]bool, len(c.Articles))
	for _, index := range c.readingOrder() {
		a := &c.Articles[index]
		if a.Source != index && pairs[a.Source] == nil {
			pairs[a.Source] = gramTable(ctx, c.tokensOf(&c.Articles[a.Source]), 2)
		}
		for i := a.First; i < a.End; i++ {
			if Cancelled(ctx, i) {
				return
			}
			s := &c.Sentences[i]
			s.Repeat = lastIn[s.Twin] == a.Source+1
			lastIn[s.Twin] = a.Source + 1
			if a.Source != index && !s.Repeat {
				s.Repeat = !adds(pairs[a.Source], c.Tokens.Row(i))
			}
			// A reprint of a known article is still ranked, for there may be nothing else.
			s.Repeat = s.Repeat && (a.Known || !c.Articles[a.Source].Known)
			if s.Ranked() && !counted[a.Source] {
				counted[a.Source] = true
				c.Sources++
			}
		}
	}
}

// adds reports whether a sentence is mostly new to a source's word pairs, and
// if so adds it to them.
func adds(pairs *Table, tokens []Token) bool {
	shared := 0
	for i := 2; i <= len(tokens); i++ {
		if pairs.Find(gram(tokens[i-2:i])) >= 0 {
			shared++
		}
	}
	if float64(shared) >= repeatShare*float64(len(tokens)-1) {
		return false
	}
	for i := 2; i <= len(tokens); i++ {
		pairs.Add(gram(tokens[i-2 : i]))
	}
	return true
}
