// Package corpus reads a request's articles into flat arrays of sentences and
// numbered terms, which all later stages work on.
package corpus

import (
	"slices"
	"sort"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Corpus is the story text of a request.
type Corpus struct {
	Articles []Article
	// Sentences holds the story sentences in input order.
	Sentences []Sentence
	// Tokens has a row for each sentence with all its words, in order.
	Tokens sparse.Rows[Token]
	// Terms has a row for each sentence with its distinct terms other than
	// stop words.
	Terms sparse.Rows[int32]
	// Sources counts the independent articles that are not known.
	Sources int
	// OnlyClutter is set when no story text was found, and so the clutter
	// stands in for it.
	OnlyClutter bool

	vocabulary *Table
	uses       []int32 // by term
	used       int     // their sum
	cache      *term.Cache
}

// Input is an article to read.
type Input struct {
	read.Input
	// Published is zero if unknown.
	Published time.Time
	Known     bool
}

// Article is an input with what reading it found.
type Article struct {
	Input
	Doc read.Doc
	// First and End bound its sentences in Corpus.Sentences.
	First, End int32
	// Words is the length of its story text.
	Words int
	// Source is the index of the article that it reprints, or its own.
	Source int32
	// Headline holds the terms of its title that the story text uses.
	Headline []int32
}

// Sentence is a story sentence.
type Sentence struct {
	Article int32
	// Span indexes the article's Doc.Spans.
	Span int32
	// Words is its length as budgets count it.
	Words int32
	// Needs is the sentence that must come right before it, or -1.
	Needs int32
	// Twin is the first sentence with the same words, often itself.
	Twin  int32
	Flags read.Flags
	// Holds is the union of the flags of its words, as a term.Key has them.
	Holds uint16
	// Repeat is set when its own source has already said it, so that it is no
	// further evidence.
	Repeat bool
	// Known is set when its article is.
	Known bool
}

// Ranked reports whether the sentence is a node of the graph.
func (s *Sentence) Ranked() bool { return !s.Repeat && !s.Known }

// Token is one use of a term: its number above three flags.
type Token uint32

const (
	tokenStop Token = 1 << iota
	tokenCapital
	tokenPaused
	tokenBits = iota
)

// Term returns the token's term number.
func (t Token) Term() int32 { return int32(t >> tokenBits) }

// Stop reports whether it is a function word.
func (t Token) Stop() bool { return t&tokenStop != 0 }

// Capital reports whether it starts with a capital letter.
func (t Token) Capital() bool { return t&tokenCapital != 0 }

// Paused reports whether a comma, dash or the like precedes it.
func (t Token) Paused() bool { return t&tokenPaused != 0 }

// Size counts the distinct terms.
func (c *Corpus) Size() int { return len(c.vocabulary.Keys) }

// Is reports whether term t has any of the given flags.
func (c *Corpus) Is(t int32, flags term.Key) bool { return c.Flags(t)&flags != 0 }

// Flags returns the key of term t, which holds its flags.
func (c *Corpus) Flags(t int32) term.Key { return term.Key(c.vocabulary.Keys[t]) }

// Uses returns the share of the words, repeats apart, that are term t.
func (c *Corpus) Uses(t int32) float32 { return float32(max(c.uses[t], 1)) / float32(c.used) }

// Position counts the story sentences before sentence i in its article.
func (c *Corpus) Position(i int32) int32 { return i - c.Articles[c.Sentences[i].Article].First }

// SourceOf returns the independent article that sentence i counts for.
func (c *Corpus) SourceOf(i int32) int32 { return c.Articles[c.Sentences[i].Article].Source }

// Text returns sentence i as its article has it, and its offset there.
func (c *Corpus) Text(i int32) (string, int) {
	a := &c.Articles[c.Sentences[i].Article]
	span := a.Doc.Spans[c.Sentences[i].Span]
	return a.Text[span.Start:span.End], int(span.Start)
}

// SentenceAt returns the sentence made from an article's span, or -1 if the
// span is not story text.
func (c *Corpus) SentenceAt(article, span int32) int32 {
	a := &c.Articles[article]
	own := c.Sentences[a.First:a.End]
	i, found := sort.Find(len(own), func(i int) int { return int(span - own[i].Span) })
	if !found {
		return -1
	}
	return a.First + int32(i)
}

// Lookup reads a text in an article's language. It returns the term of each
// word, or -1 for one that the corpus lacks, and the text's length in words.
func (c *Corpus) Lookup(text string, article int32) (terms []int32, words int) {
	keys, words := c.cache.Append(nil, text, c.Articles[article].Doc.Language)
	terms = make([]int32, len(keys))
	for i, key := range keys {
		terms[i] = c.vocabulary.Find(uint64(key.Stem()))
	}
	return terms, words
}

// Keywords returns the terms of a text that the corpus holds, without stop words.
func (c *Corpus) Keywords(text string, article int32) []int32 {
	terms, _ := c.Lookup(text, article)
	return slices.DeleteFunc(terms, func(t int32) bool { return t < 0 || c.Is(t, term.Stop) })
}
