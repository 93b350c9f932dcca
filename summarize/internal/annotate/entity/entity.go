// Package entity finds names, and the words of a sentence that lean on something
// said elsewhere: bare surnames, initials, pronouns and short descriptions. Where
// only one meaning is possible, it finds the source's own words for it.
package entity

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Form is the way in which a mention refers.
type Form uint8

// The forms.
const (
	Surname     Form = iota // Okafor
	Initials                // NRB
	Pronoun                 // she
	Description             // the company
	Connection              // also
	Place                   // here
)

// Mention is words that a reader of their sentence alone may not understand.
type Mention struct {
	Form Form
	// Word is the place of the first, and Start and End bound them in bytes of the
	// sentence, without a possessive ending.
	Word, Start, End int
	// Owns is set for a pronoun such as "his".
	Owns bool
	// Particular is set when the same noun in another article may well mean
	// another thing, as with "The study".
	Particular bool
	// Doubt is how likely they are to puzzle a reader who has neither read sentence
	// After nor met any of the Terms. After is -1 if no one sentence is the cause.
	Doubt float32
	After int32
	Terms []int32
	// Referent is what they stand for, or nil if that is not certain.
	Referent *Referent
}

// Referent is a person or a thing, as a source introduces it.
type Referent struct {
	Person bool
	// Name is the full name, and Short the part of it that later sentences use.
	Name, Short Phrase
	// Title stands before the name, and Role after it. Either may be empty.
	Title, Role Phrase
	// Terms are those of the name that show it to have been given in full.
	// Only a place has none.
	Terms []int32

	gender lang.NameList
	// sure is set when more than the use of the name shows it to be a person's.
	sure bool
	// pronominal is set when "he" or "she" follows the name in some sentence.
	pronominal bool
}

// Phrase is a part of a span of an article.
type Phrase struct {
	// Sentence is -1 if the span is not story text.
	Article, Span, Sentence int32
	// Start and End are byte offsets into the article.
	Start, End int
	// Common is set when its capital is only that of the sentence's start.
	Common bool
}

// Empty reports whether there is no such phrase.
func (p Phrase) Empty() bool { return p.End <= p.Start }

// Finder reads only the sentences that it is asked about, and those that explain
// them. It is not safe for concurrent use.
type Finder struct {
	corpus    *corpus.Corpus
	index     *corpus.Index
	view      func(sentence int32) *corpus.View
	sentences sparse.Memo[sentence]
	people    map[[2]int32]bearer // by article, or -1 for all of them, and term
}

// NewFinder takes a function that gives the words of a sentence.
func NewFinder(c *corpus.Corpus, index *corpus.Index, view func(sentence int32) *corpus.View) *Finder {
	return &Finder{corpus: c, index: index, view: view, sentences: sparse.Memo[sentence]{}, people: map[[2]int32]bearer{}}
}

func (f *Finder) sentence(i int32) *sentence {
	return f.sentences.Get(i, func(i int32) *sentence { return parse(f.view(i)) })
}

// Mentions returns those of sentence i, in order. A language without a list of
// names has none.
func (f *Finder) Mentions(i int32) []Mention {
	if !f.corpus.Language(i).HasNames {
		return nil
	}
	s := f.sentence(i)
	if s.mentions == nil {
		s.mentions = f.descriptions(s, f.pronouns(s, f.shortNames(s, []Mention{})))
		slices.SortStableFunc(s.mentions, func(a, b Mention) int { return a.Word - b.Word })
	}
	return s.mentions
}

func (s *sentence) mention(form Form, r run, doubt float32) Mention {
	return Mention{Form: form, Word: r.from, Start: s.Words[r.from].Start(), End: int(s.Words[r.to-1].Bare), Doubt: doubt, After: -1}
}

// mostRead bounds the sentences that are searched for one name.
const mostRead = 40

// inArticle lists the first sentences of sentence i's article that hold a term.
// A reprint's are mostly its source's, so those stand in.
func (f *Finder) inArticle(i, t int32) []int32 {
	for _, a := range []*corpus.Article{f.corpus.ArticleOf(i), &f.corpus.Articles[f.corpus.SourceOf(i)]} {
		if holders := f.index.Between(t, a.First, a.End); len(holders) > 0 {
			return holders[:min(len(holders), mostRead)]
		}
	}
	return nil
}

// eachName visits the names in some sentences that hold a term, with its place.
// Of the uses with no capital beside them, which say less, it visits only so many.
func (f *Finder) eachName(sentences []int32, t int32, bare int, visit func(s *sentence, name run, at int)) {
	for _, j := range sentences {
		tokens, named, alone := f.corpus.Tokens.Row(j), false, true
		for n, token := range tokens {
			if token.Term() == t && token.Capital() {
				beside := func(k int) bool {
					return k >= 0 && k < len(tokens) && tokens[k].Capital() && (k > 0 || tokens[k].Name())
				}
				named, alone = true, alone && !beside(n-1) && !beside(n-2) && !beside(n+1)
			}
		}
		if named && alone {
			bare--
		}
		if !named || alone && bare < 0 {
			continue
		}
		s := f.sentence(j)
		if f.corpus.Sentences[j].Flags&read.Aside != 0 && clutter.Seams(s.Text) > 0 {
			continue // headlines that were pasted into it run their names together
		}
		for _, name := range s.names {
			if at := s.find(name, t); at >= 0 {
				visit(s, name, at)
			}
		}
	}
}
