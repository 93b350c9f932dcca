package corpus

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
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
	n, triples := newNominator(c), map[int32]*sparse.Table{} // those of each article that was nominated
	for _, i := range c.readingOrder() {
		if ctx.Err() != nil {
			return
		}
		tokens, other := c.tokensOf(&c.Articles[i]), n.nominate(i)
		if other < 0 || len(tokens) > mostGrowth*len(c.tokensOf(&c.Articles[other])) {
			continue
		}
		if triples[other] == nil {
			triples[other] = grams(ctx, c.tokensOf(&c.Articles[other]), 3)
		}
		own, shared := grams(ctx, tokens, 3).Keys, 0
		for _, triple := range own {
			shared += Bit(triples[other].Find(triple) >= 0)
		}
		if float64(shared) >= copyShare*float64(min(len(own), len(triples[other].Keys))) {
			c.Articles[i].Source = c.Articles[other].Source
		}
	}
}

type nominator struct {
	*Corpus
	// seen holds, at the hash of each triple sampled so far, the first article with it, plus one.
	// It is mostly empty, so two triples seldom meet, and the full comparison sees through it if they do.
	seen    []int32
	sampled []int         // for each article, the size of its sample
	votes   map[int32]int // by earlier article
}

func newNominator(c *Corpus) *nominator {
	const room = 3 // slots for each triple
	triples := len(c.Tokens.Items)/shingleSample + 1
	for i := range c.Articles {
		if words := len(c.tokensOf(&c.Articles[i])); words < shortArticle {
			triples += words
		}
	}
	return &nominator{c, make([]int32, room*triples), make([]int, len(c.Articles)), map[int32]int{}}
}

// nominate returns the earlier article that holds most of this one's sampled
// triples, if that is enough to be worth a full comparison, or else -1.
func (n *nominator) nominate(article int32) int32 {
	tokens := n.tokensOf(&n.Articles[article])
	votes, best := n.votes, int32(-1)
	clear(votes)
	var triple uint64
	for end, token := range tokens {
		triple = triple<<21&(1<<63-1) + uint64(token.Term()) + 1 // the earliest word drops out
		hash := mix(triple)
		if end < 2 || hash>>40%shingleSample != 0 && len(tokens) >= shortArticle {
			continue
		}
		n.sampled[article] += Bit(hash>>40%shingleSample == 0)
		slot := &n.seen[uint32(hash)%uint32(len(n.seen))]
		if first := *slot - 1; first < 0 {
			*slot = article + 1
		} else if first != article {
			if votes[first]++; votes[first] > votes[best] || votes[first] == votes[best] && first < best {
				best = first
			}
		}
	}
	if best < 0 || float64(votes[best]) < copyShare/2*float64(min(n.sampled[article], n.sampled[best])) {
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

// grams returns every run of n words.
func grams(ctx context.Context, tokens []Token, n int) *sparse.Table {
	t := sparse.NewTable(len(tokens))
	for i := n; i <= len(tokens) && !Cancelled(ctx, i); i++ {
		t.Add(gram(tokens[i-n : i]))
	}
	return t
}

// findRepeats marks the sentences that their source has already said: word
// for word, or in a reprint with light edits.
func (c *Corpus) findRepeats(ctx context.Context) {
	pairs := map[int32]*sparse.Table{} // the word pairs of each source that has a reprint
	lastIn := make([]int32, len(c.Sentences))
	for _, index := range c.readingOrder() {
		a := &c.Articles[index]
		if a.Source != index && pairs[a.Source] == nil {
			pairs[a.Source] = grams(ctx, c.tokensOf(&c.Articles[a.Source]), 2)
		}
		for i := a.First; i < a.End; i++ {
			if Cancelled(ctx, i) {
				return
			}
			s := &c.Sentences[i]
			s.Repeat = lastIn[s.Twin] == a.Source+1
			lastIn[s.Twin] = a.Source + 1
			if a.Source != index && !s.Repeat {
				s.Repeat = !adds(pairs[a.Source], c.Tokens.Row(i)) && !c.changesToll(i)
			}
			// A reprint of a known article is still ranked, for there may be nothing else.
			s.Repeat = s.Repeat && (a.Known || !c.Articles[a.Source].Known)
		}
	}
}

// changesToll reports whether sentence i, of a reprint, speaks of casualties with a
// number that its source does not open with. Wire services update a report so.
func (c *Corpus) changesToll(i int32) bool {
	const toll, opening = term.Number | term.Casualty, 100 // sentences
	a := c.ArticleOf(i)
	source := &c.Articles[a.Source]
	if c.Sentences[i].Holds&toll != toll {
		return false
	}
	return slices.ContainsFunc(c.Tokens.Row(i), func(t Token) bool {
		return t.Is(term.Number) && !slices.Contains(c.Terms.Span(source.First, min(source.First+opening, source.End)), t.Term())
	})
}

// adds reports whether a sentence is mostly new to a source's word pairs, and
// if so adds it to them.
func adds(pairs *sparse.Table, tokens []Token) bool {
	shared := 0
	for i := 2; i <= len(tokens); i++ {
		shared += Bit(pairs.Find(gram(tokens[i-2:i])) >= 0)
	}
	if float64(shared) >= repeatShare*float64(len(tokens)-1) {
		return false
	}
	for i := 2; i <= len(tokens); i++ {
		pairs.Add(gram(tokens[i-2 : i]))
	}
	return true
}
