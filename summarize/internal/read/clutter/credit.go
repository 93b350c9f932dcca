package clutter

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// longestCredit bounds a picture credit, in bytes.
const longestCredit = 90

// credited reports whether a paragraph is a picture credit or ends with one.
func (j Judge) credited(text string) bool {
	if body, credit, found := cutParenthesis(text); found {
		return j.bracketedCredit(body, credit)
	}
	const shortestCredit = len("AP Foto")
	if segment.Terminated(text) || len(text) < shortestCredit {
		return false
	}
	// The credit is what follows the last sentence, or the whole line.
	credit := text
	for i := len(text) - 2; i > 0 && len(text)-i < longestCredit; i-- {
		if c := text[i]; (c == '.' || c == '!' || c == '?') && segment.IsSpace(segment.FirstRune(text[i+1:])) {
			if _, word := segment.LastWord(text[:i]); len(word) > 1 {
				credit = segment.TrimLeft(text[i+1:])
				break
			}
		}
	}
	return len(credit) <= longestCredit && j.credit(credit) && (len(credit) == len(text) || !j.Reports(text))
}

// cutParenthesis cuts a short parenthesis from the end of text.
func cutParenthesis(text string) (body, inside string, found bool) {
	if !strings.HasSuffix(text, ")") {
		return text, "", false
	}
	open := strings.LastIndexByte(text, '(')
	if open < 0 || len(text)-open > longestCredit {
		return text, "", false
	}
	return segment.TrimRight(text[:open]), text[open+1 : len(text)-1], true
}

// bracketedCredit judges the parenthesis that follows body. A bare name or
// agency may also sign a story, so it counts only after a line that reports no
// speech and tells nothing in the past.
func (j Judge) bracketedCredit(body, inside string) bool {
	if segment.Terminated(inside) || body != "" && !segment.Terminated(body) && !j.cued(inside) && !strings.Contains(inside, "/") {
		return false
	}
	if j.credit(inside) {
		return true
	}
	s := j.shapeOf(inside)
	if body == "" || s.words == 0 || s.capitalised < s.words || s.words > 4 {
		return false
	}
	return strings.HasSuffix(body, "...") || (s.words > 1 || segment.AllCaps(inside)) && j.Depicts(body)
}

// credit recognises "Photo: Ana Roy", "Ana Roy/Agency" and "Agency Photo".
func (j Judge) credit(text string) bool {
	if text == "" {
		return false
	}
	// Without a name such as "Photo", a credit has a slash or a second capital.
	if !strings.ContainsFunc(text[1:], unicode.IsUpper) && !strings.Contains(text, "/") && !j.cued(text) {
		return false
	}
	e := j.cues.weigh(text, longestJudged)
	if e.head == Caption && setOff(text, e) && e.words > e.headWords {
		return true
	}
	s := j.shapeOf(text)
	names := (s.words > 1 || text[0] == '/') && s.words <= 10 && s.capitalised*3 >= s.words*2 && s.numbers*3 < s.words
	slashed := strings.Contains(text, "/") && !strings.Contains(text, "://")
	agencied := e.all&agency != 0
	pictured := e.depicts && (s.words <= 5 || agencied && s.stopWords == 0)
	return names && (slashed && (s.words > 2 || agencied) || e.formula == Caption || pictured)
}

// Depicts reports whether a short text could be the description of a picture,
// which is written in the present tense and quotes nobody.
func (j Judge) Depicts(text string) bool {
	const longestDescription, opening = 400, 12
	if len(text) > longestDescription || j.Reports(text) {
		return false
	}
	for n := 0; n < opening; n++ {
		var word string
		word, text = lang.NextWord(text)
		switch {
		case j.lang.Class(word)&lang.PresentTense != 0:
			return true
		case j.lang.Class(word)&lang.Finite != 0:
			return false
		case j.lang.Class(word)&lang.Dangling != 0 && n > 3:
			// The main verb comes before this, and was not in the past.
			return true
		case j.lang.Past(word) && !segment.Capitalised(word):
			return false
		}
	}
	return true
}

// narrates reports whether text has a helping verb that is not in the present.
func (j Judge) narrates(text string) bool {
	for word, rest := lang.NextWord(text); word != ""; word, rest = lang.NextWord(rest) {
		if j.lang.Class(word)&(lang.Finite|lang.PresentTense) == lang.Finite {
			return true
		}
	}
	return false
}
