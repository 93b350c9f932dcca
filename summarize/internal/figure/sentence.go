package figure

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// word is a word of a sentence, with its meaning in figures if it has one.
type word struct {
	numeral.Word
	corpus.Token
	start, end int
	// figure is set when the word is part of one.
	figure bool
}

// sentence is a sentence that has been searched for figures.
type sentence struct {
	index   int32
	text    string
	english bool
	words   []word
	figures []Figure
}

func parse(c *corpus.Corpus, i int32) *sentence {
	written, _ := c.Text(i)
	text := corpus.Unwrapped(written)
	language := c.Articles[c.Sentences[i].Article].Doc.Language
	tokens, meanings := c.Tokens.Row(i), numeral.For(language.Code)
	s := &sentence{index: i, text: text, english: language.Code == "en", words: make([]word, 0, len(tokens))}
	for scanner := term.NewScanner(text); scanner.Next(); {
		token := tokens[len(s.words)]
		spelled := text[scanner.Start:scanner.End]
		if !isFolded(spelled) {
			spelled = language.Fold(spelled)
		}
		s.words = append(s.words, word{Word: meanings[spelled], Token: token, start: scanner.Start, end: scanner.End})
	}
	for at := 0; at < len(s.words); at++ {
		if s.words[at].Role == numeral.None && !s.isDigits(at) {
			continue
		}
		f, ok := s.figureAt(at)
		if ok {
			s.figures = append(s.figures, f)
		}
		for n := at; n <= f.last; n++ {
			s.words[n].figure = true
		}
		at = max(at, f.last)
	}
	return s
}

func isFolded(word string) bool {
	for i := range len(word) {
		if b := word[i]; (b < 'a' || b > 'z') && (b < '0' || b > '9') {
			return false
		}
	}
	return true
}

// asWritten moves a figure's offsets from the sentence's unwrapped text to its
// text as written, which has more spaces, line ends and hyphens.
func (s *sentence) asWritten(f Figure, written string) Figure {
	if written == s.text {
		return f
	}
	moved, at := f, 0
	for i, r := range s.text[:f.End] {
		if r == ' ' {
			continue
		}
		at += max(strings.IndexRune(written[at:], r), 0)
		if i == f.Start {
			moved.Start = at
		}
		_, size := utf8.DecodeRuneInString(written[at:])
		at += size
	}
	moved.End = at
	return moved
}

// at returns a word, or a blank one for a place outside the sentence.
func (s *sentence) at(n int) *word {
	if n < 0 || n >= len(s.words) {
		return &word{}
	}
	return &s.words[n]
}

// spelling returns word n as written.
func (s *sentence) spelling(n int) string { return s.text[s.at(n).start:s.at(n).end] }

// gap returns what stands between word n and the one before it.
func (s *sentence) gap(n int) string {
	start, end := 0, len(s.text)
	if n > len(s.words) || n < 0 {
		return ""
	}
	if n > 0 {
		start = s.words[n-1].end
	}
	if n < len(s.words) {
		end = s.words[n].start
	}
	return s.text[min(start, end):end]
}

// joined reports whether word n exists and only a space or a hyphen precedes it.
func (s *sentence) joined(n int) bool {
	if n <= 0 || n >= len(s.words) {
		return false
	}
	gap := s.gap(n)
	return gap == "-" || strings.TrimSpace(gap) == ""
}

func (s *sentence) holds(t int32) bool {
	return slices.ContainsFunc(s.words, func(w word) bool { return w.Term() == t })
}

func (s *sentence) has(role numeral.Role) bool {
	return slices.ContainsFunc(s.words, func(w word) bool { return w.Role == role })
}

func (s *sentence) isDigits(n int) bool {
	spelled := s.spelling(n)
	return spelled != "" && spelled[0] >= '0' && spelled[0] <= '9'
}

func (s *sentence) isNumber(n int) bool { return s.isDigits(n) || s.at(n).Role == numeral.Value }
