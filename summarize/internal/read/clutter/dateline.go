package clutter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// longestDateline bounds a dateline, in bytes.
const longestDateline = 110

// Dateline returns the length of the dateline that opens a paragraph, or 0. A
// dateline is a place, perhaps a date and an agency, and then a dash, a colon
// or nothing. lead is set for the story's first paragraph, where less evidence
// is enough.
func (j Judge) Dateline(text string, lead bool) int {
	const shortestDated = len("ROME: It fell.")
	if len(text) < shortestDated || len(text) < longestDateline && !strings.ContainsAny(text, "(_") && !segment.Terminated(text) { // a headline
		return 0
	}
	if !lead && text[0]-'A' < 26 && text[1]-'a' < 26 { // the usual paragraph
		return 0
	}
	place, _ := lang.NextWord(text)
	shouted := segment.AllCaps(place)
	if !lead && !shouted || shouted && j.cued(text) {
		return 0
	}
	n := j.markedDateline(text, lead, shouted)
	if n == 0 && lead && shouted {
		n = j.commaDateline(text)
	}
	return n
}

// markedDateline measures a dateline that ends in a dash, a colon or an agency.
// shouted is set if its first word is in capitals.
func (j Judge) markedDateline(text string, lead, shouted bool) int {
	signed := false
	for i, r := range text[:min(len(text), longestDateline)] {
		end := i + utf8.RuneLen(r)
		switch {
		case r == ')' && strings.HasPrefix(text[end:], ","):
			// A region in brackets, with the date still to come.
		case r == ')' || r == '/' && lang.InWord(segment.LastRune(text[:i])) && strings.Contains(text[:i], " /"):
			signed = true
			if n := separator(text[end:]); n > 0 {
				return j.checkDateline(text, end+n)
			}
			if j.bareAgency(text[:end], text[end:], shouted) {
				return j.checkDateline(text, end)
			}
		case r == ':' && lead && segment.AllCaps(text[:i]) && !strings.Contains(text[end:min(len(text), longestJudged)], text[:end]):
			return j.checkDateline(text, end)
		case r == '_' || segment.IsDash(r):
			n := separator(text[i:])
			joins := (r == '-' || r == '_') && n == 1 && !segment.IsSpace(segment.FirstRune(text[end:])) // the parts of one word
			if bracketed := strings.Count(text[:i], "(") > strings.Count(text[:i], ")"); joins || i == 0 || bracketed {
				continue
			}
			region := strings.Contains(text[:i], ",") && n > 1
			place := segment.AllCaps(text[:i]) && (r == '_' || i > len("NATO ")) || lead && j.startsAfresh(text[i+n:])
			if signed || region || lead && shouted || place {
				return j.checkDateline(text, i+n+j.agencyAfter(text[i+n:]))
			}
			return 0
		}
	}
	return 0
}

// startsAfresh reports whether the text after a dash opens with a word such as
// "The", and no second dash makes an aside of it.
func (j Judge) startsAfresh(text string) bool {
	word, rest := lang.NextWord(text)
	near := rest[:min(len(rest), longestDateline)]
	aside := strings.ContainsAny(near, "–—") || strings.Contains(near, "- ")
	return segment.Capitalised(word) && j.lang.Class(word)&lang.Dangling != 0 && !aside
}

// commaDateline measures places in capitals that only a comma parts from the
// sentence. A list of acronyms starts the same way, so there must be two long
// names with a slash between them, or a word such as "The" after the comma.
func (j Judge) commaDateline(text string) int {
	const shortestPlace = 5
	places, rest, found := strings.Cut(text[:min(len(text), longestDateline)], ", ")
	if !found || !segment.AllCaps(places) {
		return 0
	}
	first, second, _ := strings.Cut(places, "/")
	word, after := lang.NextWord(rest)
	opens := j.lang.Class(word)&lang.Dangling != 0 && segment.StartsLower(segment.TrimLeft(after))
	if len(first) < shortestPlace || len(second) < shortestPlace && !opens {
		return 0
	}
	return j.checkDateline(text, len(places)+1)
}

// separator measures the dash, colon or stop at the start of s.
func separator(s string) int {
	rest := strings.TrimPrefix(segment.TrimLeft(s), ".")
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || r == ':' || segment.IsDash(r) })
	return len(segment.TrimRight(s[:len(s)-len(rest)]))
}

// bareAgency reports whether opening, which ends in a parenthesis with no dash
// after it, is a dateline and not a name with its acronym.
func (j Judge) bareAgency(opening, rest string, shouted bool) bool {
	place, name, found := cutParenthesis(opening)
	if !found || !segment.Capitalised(name) {
		return false
	}
	glued := !segment.IsSpace(segment.FirstRune(rest))
	return place == "" || glued || shouted && len(place) > 5 || j.cues.opening(name)&agency != 0
}

// agencyAfter measures an agency that follows the dash, as in "— Agency.".
func (j Judge) agencyAfter(s string) int {
	name, _, found := strings.Cut(s[:min(len(s), longestDateline/2)], ". ")
	if !found {
		return 0
	}
	if e := j.cues.weigh(name, longestJudged); e.first&agency != 0 && e.covered == e.words {
		return len(name) + 1
	}
	return 0
}

// checkDateline returns end if text[:end] holds only names and a date and a
// sentence starts after it, and otherwise 0.
func (j Judge) checkDateline(text string, end int) int {
	const mostWords = 12
	rest := segment.TrimLeft(text[end:])
	if segment.AllCaps(rest[:min(len(rest), longestDateline)]) && !strings.Contains(text[:end], ")") {
		// In a text that is all capitals, they mark no place.
		return 0
	}
	if first := segment.FirstRune(rest); rest == "" || segment.StartsLower(rest) || unicode.In(first, unicode.Pe) || first == ',' || first == '.' {
		return 0
	}
	// A site may sign with its address.
	s := j.shapeOf(strings.Replace(text[:end], ".com)", ")", 1))
	prose := s.plain > 1 || s.plain == 1 && s.numbers == 0 || s.classes&(lang.Speech|lang.Pronoun) != 0 && s.stopWords > 0
	if s.words == 0 || s.words > mostWords || prose {
		return 0
	}
	return end
}
