package corpus

import (
	"context"
	"slices"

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
	n := newNominator(c)
	var o overlapper
	for _, i := range c.readingOrder() {
		if ctx.Err() != nil {
			return
		}
		tokens := c.tokensOf(&c.Articles[i])
		other := n.nominate(i)
		if other < 0 || len(tokens) > mostGrowth*len(c.tokensOf(&c.Articles[other])) {
			continue
		}
		if o.copies(ctx, tokens, other, c.tokensOf(&c.Articles[other])) {
			c.Articles[i].Source = c.Articles[other].Source
		}
	}
}

// overlapper compares articles by all their word triples.
type overlapper struct {
	own, other Table
	// long keeps the triples of articles that were compared with far shorter ones.
	// Listing them anew each time could take quadratic time.
	long map[int32]*Table
}

// copies reports whether an article's words are a reprint of another's.
func (o *overlapper) copies(ctx context.Context, tokens []Token, other int32, others []Token) bool {
	held := o.long[other]
	switch {
	case held != nil:
	case len(others) <= mostGrowth*len(tokens):
		held = o.other.holdGrams(ctx, others, 3)
	default:
		if o.long == nil {
			o.long = map[int32]*Table{}
		}
		held = new(Table).holdGrams(ctx, others, 3)
		o.long[other] = held
	}
	own, shared := o.own.holdGrams(ctx, tokens, 3).Keys, 0
	for _, gram := range own {
		shared += Bit(held.Find(gram) >= 0)
	}
	return float64(shared) >= copyShare*float64(min(len(own), len(held.Keys)))
}

type nominator struct {
	*Corpus
	// seen is an open-addressing table of the triples sampled so far. It holds
	// the place among all tokens where each first ended, which is never 0.
	seen    []int32
	held    int
	starts  []int32 // for each article, the place of its first token
	sampled []int   // for each article, the size of its sample

	// Scratch, for one article.
	ends, votes []int32
}

func newNominator(c *Corpus) *nominator {
	// Half the size would do. This one is that of the index, which gets the memory next.
	n := &nominator{Corpus: c, seen: make([]int32, len(c.Terms.Items)+1)}
	n.starts, n.sampled = make([]int32, len(c.Articles)), make([]int, len(c.Articles))
	for i := range n.starts {
		n.starts[i] = int32(len(c.Tokens.Span(0, c.Articles[i].First)))
	}
	return n
}

// tripleAt hashes the three words that end at a place. It is gram without its loop.
func tripleAt(tokens []Token, end int32) uint64 {
	return mix(extend(extend(extend(0, tokens[end-2]), tokens[end-1]), tokens[end]))
}

// see adds the triple that ends at a place, and returns where it first ended.
func (n *nominator) see(end int32) int32 {
	hash := tripleAt(n.Tokens.Items, end)
	for i := int(uint64(uint32(hash)) * uint64(len(n.seen)) >> 32); ; i++ {
		if i == len(n.seen) {
			i = 0
		}
		if n.seen[i] == 0 {
			n.seen[i], n.held = end, n.held+1
			return end
		}
		if tripleAt(n.Tokens.Items, n.seen[i]) == hash {
			return n.seen[i]
		}
	}
}

// makeRoom keeps the table at most half full with so many more triples.
func (n *nominator) makeRoom(more int) {
	if old := n.seen; 2*(n.held+more) > len(old) {
		n.seen, n.held = make([]int32, 4*(n.held+more)), 0
		for _, end := range old {
			if end != 0 {
				n.see(end)
			}
		}
	}
}

// nominate returns the earlier article that holds most of this one's sampled
// triples, if that is enough to be worth a full comparison, or else -1.
func (n *nominator) nominate(article int32) int32 {
	n.sampled[article], n.votes = n.sample(article), n.votes[:0]
	n.makeRoom(len(n.ends))
	for _, end := range n.ends {
		if first := n.see(end); first != end {
			// The last article that starts at or before it, for those before may be empty.
			if next, _ := slices.BinarySearch(n.starts, first+1); int32(next-1) != article {
				n.votes = append(n.votes, int32(next-1))
			}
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

// sample sets n.ends to the places of an article's sampled triples, or of all
// those of a short one. It returns the size of the sample.
func (n *nominator) sample(article int32) (size int) {
	tokens, start := n.tokensOf(&n.Articles[article]), n.starts[article]
	ends, kept, short := n.ends[:cap(n.ends)], 0, Bit(len(tokens) < shortArticle)
	for i := int32(2); int(i) < len(tokens); i++ {
		if kept == len(ends) {
			ends = append(ends, make([]int32, kept+shortArticle)...)
		}
		inSample := Bit(tripleAt(tokens, i)>>40%shingleSample == 0)
		ends[kept] = start + i
		kept, size = kept+(inSample|short), size+inSample
	}
	n.ends = ends[:kept]
	return size
}

// gram hashes the terms of a few neighbouring words.
func gram(tokens []Token) uint64 {
	var h uint64
	for _, t := range tokens {
		h = extend(h, t)
	}
	return mix(h)
}

func extend(h uint64, t Token) uint64 { return h<<21 + uint64(t.Term()) + 1 }

// holdGrams makes t hold every run of n words, and nothing else.
func (t *Table) holdGrams(ctx context.Context, tokens []Token, n int) *Table {
	t.reset(len(tokens))
	for i := n; i <= len(tokens) && !Cancelled(ctx, i); i++ {
		t.Add(gram(tokens[i-n : i]))
	}
	return t
}

// findRepeats marks the sentences that their source has already said: word
// for word, or in a reprint with light edits.
func (c *Corpus) findRepeats(ctx context.Context) {
	pairs := map[int32]*Table{} // the word pairs of each source that has a reprint
	lastIn := make([]int32, len(c.Sentences))
	for _, index := range c.readingOrder() {
		a := &c.Articles[index]
		if a.Source != index && pairs[a.Source] == nil {
			pairs[a.Source] = new(Table).holdGrams(ctx, c.tokensOf(&c.Articles[a.Source]), 2)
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
