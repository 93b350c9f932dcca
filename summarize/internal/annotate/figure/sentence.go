package figure

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// word is a word of a sentence, with its meaning in figures if it has one.
type word struct {
	corpus.Token
	meaning *lang.Meaning // nil until it has been looked up
}

// notation is how a language writes figures.
type notation struct {
	decimalPoint, capitalMonths bool
	// plural ends a plural noun, in a language that puts adjectives before it.
	plural string
}

var notations = lang.Derive(func(l *lang.Language) notation {
	return notation{l.Is("decimal-point"), l.Is("capital-months"), l.Setting("plural-ending")}
})

// sentence is a sentence that is being searched for figures.
type sentence struct {
	notation
	language *lang.Language
	text     string
	words    []word
}

func newSentence(c *corpus.Corpus, i int32, words []word) sentence {
	text, _ := c.Text(i)
	for _, t := range c.Tokens.Row(i) {
		words = append(words, word{Token: t})
	}
	return sentence{notations(c.Language(i)), c.Language(i), text, words}
}

func (s *sentence) appendFigures(all []Figure) []Figure {
	for n := 0; n < len(s.words); n++ {
		if !s.words[n].Is(term.Number|term.Scale) || !s.opensNumber(n) {
			continue
		}
		f, ok := s.figureAt(n)
		if ok {
			all = append(all, f)
		}
		n = max(n, f.Last)
	}
	return all
}

// opensNumber reports whether word n is a number, or a scale after a short
// function word, as in "a dozen".
func (s *sentence) opensNumber(n int) bool {
	t, before := s.at(n), s.at(n-1)
	return t.Is(term.Number) || !t.Stop() && before.Stop() && before.End()-before.Start() <= 2 && s.role(n) == lang.RoleScale
}

// at returns a token, or a blank one for a place outside the sentence.
func (s *sentence) at(n int) corpus.Token {
	if n < 0 || n >= len(s.words) {
		return 0
	}
	return s.words[n].Token
}

// meaning looks word n up when first asked.
func (s *sentence) meaning(n int) *lang.Meaning {
	if n < 0 || n >= len(s.words) {
		return s.language.Meaning("")
	}
	w := &s.words[n]
	if w.meaning == nil {
		spelled := s.spelling(n)
		for _, r := range spelled {
			if r == '\'' || r == '’' || r == '\n' || r == '\u00ad' {
				spelled = s.language.Fold(read.Display(spelled))
				break
			}
		}
		w.meaning = s.language.Meaning(spelled)
	}
	return w.meaning
}

func (s *sentence) role(n int) lang.Role { return s.meaning(n).Role }

// spelling returns word n as written.
func (s *sentence) spelling(n int) string { return s.at(n).In(s.text) }

// gap returns what stands between word n and the one before it.
func (s *sentence) gap(n int) string {
	start, end := 0, len(s.text)
	if n > len(s.words) || n < 0 {
		return ""
	}
	if n > 0 {
		start = s.words[n-1].End()
	}
	if n < len(s.words) {
		end = s.words[n].Start()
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

func (s *sentence) has(role lang.Role) bool {
	for n := range s.words {
		if s.role(n) == role {
			return true
		}
	}
	return false
}

func (s *sentence) isPlural(n int) bool {
	return s.plural != "" && strings.HasSuffix(s.spelling(n), s.plural)
}

func (s *sentence) isDigits(n int) bool {
	spelled := s.spelling(n)
	return spelled != "" && spelled[0] >= '0' && spelled[0] <= '9'
}

func (s *sentence) isNumber(n int) bool { return s.isDigits(n) || s.role(n) == lang.RoleValue }
