package figure

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// sentence is a sentence that is being searched for figures.
type sentence struct{ *corpus.View }

// Append adds the figures of a sentence to a list, in their order.
func Append(all []Figure, v *corpus.View) []Figure {
	s := sentence{v}
	for n := 0; n < len(s.Words); n++ {
		if !s.Words[n].Is(term.Number|term.Scale) || !s.opensNumber(n) {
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
	t, before := s.At(n), s.At(n-1)
	return t.Is(term.Number) || !t.Stop() && before.Stop() && before.End()-before.Start() <= 2 && s.role(n) == lang.RoleScale
}

func (s *sentence) meaning(n int) *lang.Meaning { return s.At(n).Figure }

func (s *sentence) role(n int) lang.Role { return s.meaning(n).Role }

func (s *sentence) has(role lang.Role) bool {
	return slices.ContainsFunc(s.Words, func(w corpus.Word) bool { return w.Figure.Role == role })
}

func (s *sentence) isPlural(n int) bool {
	return s.Language.PluralEnding != "" && strings.HasSuffix(s.At(n).In(s.Text), s.Language.PluralEnding)
}

func (s *sentence) isDigits(n int) bool {
	spelled := s.Spelling(n)
	return spelled != "" && spelled[0] >= '0' && spelled[0] <= '9'
}

func (s *sentence) isNumber(n int) bool { return s.isDigits(n) || s.role(n) == lang.RoleValue }
