package read

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// judgeSentences reads the sentences as a document's. There a long one, or a numbered one, is as good
// as any, and so is one that says much before its list. A part of one cannot stand alone.
func (r *reader) judgeSentences() {
	const shortest, shortestLeadIn = 60, 80 // bytes
	for i := range r.spans {
		s := &r.spans[i]
		text := r.textOf(*s)
		text = segment.TrimLeft(text[segment.Marker(text):])
		switch end := segment.Terminator(text); {
		case s.Label != Story || s.Flags&Interrupted != 0 || s.Leans == LeansCut:
		case isCode(text):
			s.Label = clutter.Code
		case end == ':' && len(text) >= shortestLeadIn && segment.Capitalised(text):
			s.Flags, s.marks = s.Flags&^Aside, s.marks|selfContained
		case s.marks&unterminated != 0 && s.marks&piece == 0, segment.StartsLower(text) && r.continues(i, text):
			s.Flags |= Orphan
		case end == '.' && len(text) >= shortest && s.marks&(suspect|unclosed) == 0 && !segment.StartsLower(text):
			s.Flags &^= Aside
		}
	}
}

// continues reports whether span i, whose text starts in lower case, is the rest of something,
// and does not only open with the name of a program or the like.
func (r *reader) continues(i int, text string) bool {
	word, rest := lang.NextWord(text)
	afterScrap := i > 0 && r.spans[i-1].marks&guessed != 0 && r.spans[i-1].Label != Heading
	return afterScrap || r.lang.Class(word)&lang.StopWord != 0 || strings.HasPrefix(rest, ":")
}

// isCode reports whether less than half of a text is words, and it has the signs of code or a formula.
func isCode(text string) bool {
	if !strings.ContainsFunc(text, isSymbol) {
		return false
	}
	drawn := strings.Contains(text, "-----") || strings.Count(text, "|") > 3 // a table
	declares := segment.StartsLower(text) && strings.Contains(text, "_") && strings.Contains(text, "(") && strings.Contains(text, "*")
	words := 0
	for field := range strings.FieldsSeq(text) {
		word := strings.Trim(field, `.,:;!?"'“”‘’()`)
		if len(word) > 1 && !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune("-'’", c) }) {
			words++
		} else {
			words--
		}
	}
	return words < 0 || drawn || declares || !segment.Terminated(text) && strings.ContainsAny(text, "{}")
}

func isSymbol(c rune) bool {
	return c > '9' && !unicode.IsLetter(c) && (strings.ContainsRune(`{}\^_`, c) || unicode.Is(unicode.Sm, c))
}
