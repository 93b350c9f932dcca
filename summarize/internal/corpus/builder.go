package corpus

import (
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// builder adds sentences to a corpus. It numbers terms by first use, which makes
// the numbers independent of the cache's seed.
type builder struct {
	*Corpus
	begun  int32   // the articles that have their First
	twins  *Table  // hashes of whole sentences
	firsts []int32 // for each of those, the first sentence with it

	// Scratch, for one batch.
	keys   []uint64
	hashes []uint64
	ids    []int32
}

// usage is what the uses of one term add up to.
type usage struct {
	count  int32 // repeats apart, once the corpus is built
	lastIn int32 // the last sentence that holds it, plus one
	roles  term.Role
}

// newBuilder returns a builder for about so many words.
func newBuilder(c *Corpus, words int) *builder {
	sentences := 0
	for i := range c.Articles {
		sentences += len(c.Articles[i].Doc.Spans)
	}
	terms := min(words, 25*int(math.Sqrt(float64(words)))) // Heaps' law
	c.Sentences = make([]Sentence, 0, sentences)
	c.Tokens, c.Terms = sparse.New[Token](sentences, words), sparse.New[int32](sentences, words*9/16)
	c.vocabulary, c.usage = NewTable(terms), make([]usage, 0, terms)
	return &builder{
		Corpus: c, twins: NewTable(sentences), firsts: make([]int32, 0, sentences),
		keys: make([]uint64, 0, batchRoom), ids: make([]int32, 0, batchRoom),
	}
}

// add numbers a batch's words, and appends its sentences.
func (b *builder) add(batch *batch) {
	b.keys = slices.Grow(b.keys[:0], len(batch.words))
	for _, w := range batch.words {
		b.keys = append(b.keys, w.Key.Term())
	}
	b.ids = b.vocabulary.AddAll(b.ids, b.keys)
	b.usage = append(b.usage, make([]usage, b.Size()-len(b.usage))...)

	first, start := len(b.Sentences), int32(0)
	b.hashes = slices.Grow(b.hashes[:0], len(batch.sentences))
	for _, s := range batch.sentences {
		b.addSentence(s, batch.words[start:s.end], b.ids[start:s.end])
		start = s.end
	}

	b.ids = b.twins.AddAll(b.ids, b.hashes)
	for n, id := range b.ids {
		if int(id) == len(b.firsts) {
			b.firsts = append(b.firsts, int32(first+n))
		}
		b.Sentences[first+n].Twin = b.firsts[id]
	}
}

// addSentence appends a sentence, given its words and their terms.
func (b *builder) addSentence(from unnumbered, words []term.Word, terms []int32) {
	b.begin(from.article + 1)
	a, i := &b.Articles[from.article], int32(len(b.Sentences))
	span := &a.Doc.Spans[from.span]
	s := Sentence{Article: from.article, Span: from.span, Words: from.length, Needs: span.Needs, Flags: span.Flags, Known: a.Known}
	if s.Needs >= 0 {
		s.Needs = b.SentenceAt(from.article, s.Needs)
	}
	tokens, hash := b.Tokens.Items, uint64(0)
	for n, w := range words {
		tokens = append(tokens, newToken(terms[n], w))
		s.Holds |= w.Key.Role()
		hash = mix(hash ^ w.Key.Term())
	}
	b.Tokens.Items, b.hashes = tokens, append(b.hashes, hash)
	b.Terms.Items = append(b.Terms.Items, b.use(i, words, terms)...)
	b.Tokens.EndRow()
	b.Terms.EndRow()
	b.Sentences = append(b.Sentences, s)
	a.End++
	a.Words += int(from.length)
}

// use counts the words of sentence i. It reduces terms, in place, to the distinct
// ones other than stop words.
func (b *builder) use(i int32, words []term.Word, terms []int32) []int32 {
	all, kept := b.usage, 0
	for n, w := range words {
		u, role := &all[terms[n]], w.Key.Role()
		terms[kept] = terms[n]
		kept += Bit(role&term.Stop == 0) & Bit(u.lastIn != i+1)
		u.count, u.lastIn, u.roles = u.count+1, i+1, u.roles|role
	}
	return terms[:kept]
}

// begin places the articles below end, where they have no place yet, after the
// last sentence.
func (b *builder) begin(end int32) {
	for ; b.begun < end; b.begun++ {
		a := &b.Articles[b.begun]
		a.First, a.End = int32(len(b.Sentences)), int32(len(b.Sentences))
	}
}

// Bit is 1 for true and 0 for false. A loop over words that adds it to a count
// has no branch for the processor to guess wrongly.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// mix scrambles the bits of h, one to one.
func mix(h uint64) uint64 {
	h *= 0xff51afd7ed558ccd
	return h ^ h>>29
}
