// Package corpus reads a request's articles into flat arrays of sentences and
// numbered terms, which all later stages work on.
package corpus

import (
	"slices"
	"sort"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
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
	// Sources counts the independent articles that are neither known nor left out.
	Sources int
	// OnlyClutter is set when no story text was found, and so the clutter
	// stands in for it.
	OnlyClutter bool

	vocabulary *sparse.Table
	usage      []usage // by term
	used       int     // the sum of their counts
	cache      *term.Cache
}

// Input is an article to read.
type Input struct {
	read.Input
	// Published is zero if unknown.
	Published time.Time
	Known     bool
	// Pages, Keep and Story are as the caller's Article has them.
	Pages []int
	Keep  bool
	Story string
}

// Article is an input with what reading it found.
type Article struct {
	Input
	Doc read.Doc
	// Day is the date of Published in its own time zone, as midnight UTC. It is
	// zero if unknown.
	Day time.Time
	// Range holds its sentences.
	Range
	// Sections is nil without a heading, and Main, which holds those of an outline, with too few.
	Sections, Main []Section
	// Words is the length of its story text.
	Words int
	// Source is the index of the article that it reprints, or its own.
	Source int32
	// LeftOut is why none of it is summarized, or empty.
	LeftOut string
	// Headline holds the terms of its title that the story text uses.
	Headline []int32
	// Opening holds the distinct terms of its opening, sorted.
	Opening []int32
}

// Counts reports whether the article has story text that is to be summarized.
func (a *Article) Counts() bool { return a.Words > 0 && !a.Known && a.LeftOut == "" }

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
	// Holds is the union of the roles of its words.
	Holds term.Role
	// Repeat is set when its own source has already said it, so that it is no
	// further evidence.
	Repeat bool
	// Known and LeftOut are set when its article is.
	Known, LeftOut bool
}

// Ranked reports whether the sentence is a node of the graph.
func (s *Sentence) Ranked() bool { return s.Evidence() && !s.Known }

// Evidence reports whether the sentence shows what the sources say.
func (s *Sentence) Evidence() bool { return !s.Repeat && !s.LeftOut }

// LeaveOut sets articles aside, by index, each for its reason. Their sentences
// can still be pinned.
func (c *Corpus) LeaveOut(reasons map[int32]string) {
	for article, reason := range reasons {
		a := &c.Articles[article]
		a.LeftOut = reason
		for i := a.First; i < a.End; i++ {
			c.Sentences[i].LeftOut = true
		}
	}
	c.countSources()
}

func (c *Corpus) countSources() {
	counted := make([]bool, len(c.Articles))
	c.Sources = 0
	for _, a := range c.Articles {
		if !counted[a.Source] && slices.ContainsFunc(c.Sentences[a.First:a.End], func(s Sentence) bool { return s.Ranked() }) {
			counted[a.Source] = true
			c.Sources++
		}
	}
}

// IsSource reports whether article n counts, and is no reprint of another.
func (c *Corpus) IsSource(n int32) bool { return c.Articles[n].Source == n && c.Articles[n].Counts() }

// Size counts the distinct terms.
func (c *Corpus) Size() int { return len(c.vocabulary.Keys) }

// Roles returns those of all the uses of term t.
func (c *Corpus) Roles(t int32) term.Role { return c.usage[t].roles }

// Is reports whether some use of term t has any of the given roles.
func (c *Corpus) Is(t int32, roles term.Role) bool { return c.Roles(t)&roles != 0 }

// Uses returns the share of the words, repeats apart, that are term t.
func (c *Corpus) Uses(t int32) float32 { return float32(max(c.usage[t].count, 1)) / float32(c.used) }

// ArticleOf returns the article of sentence i.
func (c *Corpus) ArticleOf(i int32) *Article { return &c.Articles[c.Sentences[i].Article] }

// Position counts the story sentences before sentence i in its article.
func (c *Corpus) Position(i int32) int32 { return i - c.ArticleOf(i).First }

// SourceOf returns the independent article that sentence i counts for.
func (c *Corpus) SourceOf(i int32) int32 { return c.ArticleOf(i).Source }

// Text returns sentence i as its article has it, and its offset there.
func (c *Corpus) Text(i int32) (string, int) {
	a := c.ArticleOf(i)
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

// Language returns the language of sentence i.
func (c *Corpus) Language(i int32) *lang.Language { return c.ArticleOf(i).Doc.Language }

// Find returns the term of a word, or -1 if the corpus lacks it.
func (c *Corpus) Find(word term.Key) int32 { return c.vocabulary.Find(word.Term()) }

// usualWords is room, on the stack, for the words of most titles and captions.
const usualWords = 32

// Lookup reads a text in an article's language. It returns the term of each
// word, or -1 for one that the corpus lacks.
func (c *Corpus) Lookup(text string, article int32) []int32 {
	words, _ := c.cache.Append(make([]term.Word, 0, usualWords), text, c.Articles[article].Doc.Language)
	terms := make([]int32, len(words))
	for i, w := range words {
		terms[i] = c.Find(w.Key)
	}
	return terms
}

// Keywords returns the terms of a text that the corpus holds, without stop words.
func (c *Corpus) Keywords(text string, article int32) []int32 {
	return slices.DeleteFunc(c.Lookup(text, article), func(t int32) bool { return t < 0 || c.Is(t, term.Stop) })
}

// QueryTerms reads the query in each language of the corpus. It returns the
// terms sorted, each as often as the query uses it.
func (c *Corpus) QueryTerms(query string) []int32 {
	var terms []int32
	seen := map[string]bool{}
	for i := range c.Articles {
		if code := c.Articles[i].Doc.Language.Code; !seen[code] && c.Articles[i].Words > 0 {
			seen[code] = true
			earlier := terms
			terms = append(terms, slices.DeleteFunc(c.Keywords(query, int32(i)), func(t int32) bool {
				_, found := slices.BinarySearch(earlier, t)
				return found
			})...)
			slices.Sort(terms)
		}
	}
	return terms
}

// Days returns the days of the earliest and the latest article that is not left out, or zeros.
func (c *Corpus) Days() (first, last time.Time) {
	for n := range c.Articles {
		if a := &c.Articles[n]; !a.Day.IsZero() && a.LeftOut == "" {
			if first.IsZero() || a.Day.Before(first) {
				first = a.Day
			}
			if a.Day.After(last) {
				last = a.Day
			}
		}
	}
	return first, last
}
