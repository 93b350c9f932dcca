package corpus

import (
	"context"
	"math"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// builder adds sentences to a corpus. It numbers terms by first use, which makes
// the numbers independent of the cache's seed.
type builder struct {
	*Corpus
	// wordings numbers the hashes of the sentences' terms, and firstWith holds the first sentence with each.
	wordings  *sparse.Table
	firstWith []int32
	words     []term.Word // of one sentence
}

// usage is what the uses of one term add up to.
type usage struct {
	count  int32 // repeats apart, once the corpus is built
	lastIn int32 // the last sentence that holds it, plus one
	roles  term.Role
}

// newBuilder returns a builder for the articles of a corpus.
func newBuilder(c *Corpus) *builder {
	var sentences, words int
	for i := range c.Articles {
		// Tokens are most of a corpus's memory, so they are counted in order to be allocated once.
		const shortestWord = 4 // bytes, on average
		text := c.Articles[i].Text
		sentences, words = sentences+len(c.Articles[i].Doc.Spans), words+min(strings.Count(text, " ")+strings.Count(text, "-"), len(text)/shortestWord)
	}
	words += sentences
	terms := min(words, 25*int(math.Sqrt(float64(words)))) // Heaps' law
	c.Sentences = make([]Sentence, 0, sentences)
	c.Tokens, c.Terms = sparse.New[Token](sentences, words), sparse.New[int32](sentences, words*9/16)
	c.vocabulary, c.usage = sparse.NewTable(terms), make([]usage, 0, terms)
	return &builder{Corpus: c, wordings: sparse.NewTable(sentences), firstWith: make([]int32, 0, sentences)}
}

// scan adds the story sentences of an article.
func (b *builder) scan(ctx context.Context, article int32) {
	a := &b.Articles[article]
	for n, span := range a.Doc.Spans {
		if Cancelled(ctx, n) {
			return
		}
		if span.Label != read.Story && !b.OnlyClutter {
			continue
		}
		written := a.Text[span.Start:span.End]
		shown := written
		if strings.IndexByte(shown, '\n') >= 0 || strings.IndexByte(shown, '\r') >= 0 {
			shown = read.Display(shown) // so that no word is divided at a line end
		}
		var length int
		if b.words, length = b.cache.Append(b.words[:0], shown, a.Doc.Language); shown != written {
			moveOffsets(b.words, shown, written)
		}
		for len(b.words) > 0 && b.words[len(b.words)-1].Start > longestScanned {
			b.words = b.words[:len(b.words)-1]
		}
		b.add(article, int32(n), int32(length))
	}
}

// moveOffsets moves words from a sentence's display text to its text as written,
// which differs only in having more whitespace and hyphens.
func moveOffsets(words []term.Word, shown, written string) {
	place, at := make([]int32, len(shown)), 0
	for i := range len(shown) {
		if shown[i] != ' ' {
			at += max(strings.IndexByte(written[at:], shown[i]), 0)
			place[i], at = int32(at), at+1
		}
	}
	for i, w := range words {
		words[i].Start, words[i].End = place[w.Start], place[w.End-1]+1
		if words[i].End-words[i].Start != w.End-w.Start {
			words[i].Key |= term.Key(term.Unusual)
		}
	}
}

// copy adds the sentences of an article of another corpus, with the roles that their words have there.
func (b *builder) copy(ctx context.Context, article int32, from *Corpus, source *Article) {
	for i := source.First; i < source.End && !Cancelled(ctx, i); i++ {
		b.words = b.words[:0]
		for _, t := range from.Tokens.Row(i) {
			key := term.Key(from.vocabulary.Keys[t.Term()])<<term.RoleBits | term.Key(t.Role())
			b.words = append(b.words, term.Word{Key: key, Start: int32(t.Start()), End: int32(t.End())})
		}
		b.add(article, from.Sentences[i].Span, from.Sentences[i].Words)
	}
}

// add makes a sentence of the builder's words, if there are any. length is as budgets count it.
func (b *builder) add(article, span, length int32) {
	if len(b.words) == 0 {
		return
	}
	a, i := &b.Articles[article], int32(len(b.Sentences))
	s := Sentence{Article: article, Span: span, Words: length, Needs: a.Doc.Spans[span].Needs, Twin: i, Flags: a.Doc.Spans[span].Flags, Known: a.Known}
	if s.Needs >= 0 {
		s.Needs = b.SentenceAt(article, s.Needs)
	}
	var hash uint64
	tokens, terms := b.Tokens.Items, b.Terms.Items
	for _, w := range b.words {
		t, role := b.vocabulary.Find(w.Key.Term()), w.Key.Role()
		if t < 0 {
			t = b.number(w.Key)
		}
		u := &b.usage[t]
		if role&term.Stop == 0 && u.lastIn != i+1 {
			terms = append(terms, t)
		}
		*u = usage{u.count + 1, i + 1, u.roles | role}
		tokens, s.Holds, hash = append(tokens, newToken(t, w)), s.Holds|role, mix(hash^w.Key.Term())
	}
	b.Tokens.Items, b.Terms.Items = tokens, terms
	if n := b.wordings.Add(hash); int(n) < len(b.firstWith) {
		s.Twin = b.firstWith[n]
	} else {
		b.firstWith = append(b.firstWith, i)
	}
	b.Tokens.EndRow()
	b.Terms.EndRow()
	b.Sentences = append(b.Sentences, s)
	a.End, a.Words = a.End+1, a.Words+int(length)
}

// number returns the term of a word, which it adds if it is new.
func (b *builder) number(word term.Key) int32 {
	t := b.vocabulary.Add(word.Term())
	if int(t) == len(b.usage) {
		b.usage = append(b.usage, usage{})
	}
	b.usage[t].roles |= word.Role()
	return t
}

// intern returns the terms of a heading, other than stop words, and adds those that no sentence has.
func (b *builder) intern(heading string, a *Article) (terms []int32) {
	b.words, _ = b.cache.Append(b.words[:0], heading[:min(len(heading), longestTitle)], a.Doc.Language)
	for _, w := range b.words {
		if w.Key.Role()&term.Stop == 0 {
			terms = append(terms, b.number(w.Key))
		}
	}
	return terms
}

// mix scrambles the bits of h, one to one.
func mix(h uint64) uint64 {
	h *= 0xff51afd7ed558ccd
	return h ^ h>>29
}
