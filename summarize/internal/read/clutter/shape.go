package clutter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// shape counts the words of a text by sort.
type shape struct {
	words, capitalised, numbers, stopWords int
	// plain counts words in small letters that are not stop words or dates.
	plain int
	// classes is the union of the words' classes.
	classes lang.Class
}

func (j Judge) shapeOf(text string) shape {
	var s shape
	text = text[:min(len(text), longestJudged)]
	for word, rest := lang.NextWord(text); word != ""; word, rest = lang.NextWord(rest) {
		class := j.lang.Class(word)
		s.words++
		s.classes |= class
		if class&lang.StopWord != 0 {
			s.stopWords++
		}
		switch first := segment.FirstRune(word); {
		case unicode.IsUpper(first):
			s.capitalised++
		case unicode.IsDigit(first):
			s.numbers++
		case lang.Unspaced(first) && len(word) == utf8.RuneLen(first): // a particle, or the unit of a date
			s.words--
		case class&(lang.StopWord|lang.Month|lang.Present) == 0:
			s.plain++
		}
	}
	return s
}

// prose reports whether a text has the mix of words that sentences have, and
// menus and lists of names lack.
func (j Judge) prose(s shape) bool {
	return s.plain*5 > s.words && (s.stopWords*8 >= s.words || !j.lang.HasStopList())
}

// Piece labels a piece cut from a run without punctuation.
func (j Judge) Piece(text string) Label {
	switch e := j.cues.weigh(text, longestJudged); {
	case e.formula != Story:
		return e.formula
	case e.depicts && strings.ContainsAny(text, ":/"):
		return Caption
	case !j.prose(j.shapeOf(text)):
		return Navigation
	}
	return Story
}

// Fragment labels a line with no sentence punctuation at its end, by its shape.
// Such a line is story text only if it reads as a sentence that lost its stop;
// expected is set where that is likely, as right after the story's last paragraph.
func (j Judge) Fragment(text string, expected bool) Label {
	const longestHeading, longestCaption = 16, 32
	s := j.shapeOf(text)
	prose := j.prose(s)
	switch {
	case closingLink(text) >= 0:
		return Related
	case j.timestamp(text, s):
		return Timestamp
	case s.words < 3 && s.capitalised == 0 && s.plain == 0:
		return Navigation
	case j.PointsAtPeople(text) || s.words > 4 && s.words < longestCaption && segment.HasKicker(text) && s.classes&lang.Speech == 0:
		return Caption
	case prose && s.words >= longestCaption,
		prose && s.words >= 10 && s.classes&lang.Speech != 0 && s.classes&lang.Finite != 0,
		prose && expected && s.words >= 7 && (s.classes&(lang.Finite|lang.Speech) != 0 || s.words >= 12):
		return Story
	case s.words <= longestHeading:
		return Heading
	case prose:
		return Caption
	}
	return Navigation
}

// Clause reports whether text has a helping verb, which headlines leave out.
func (j Judge) Clause(text string) bool { return j.shapeOf(text).classes&lang.Finite != 0 }

// Headline reports whether the first line of an article, which has punctuation
// at its end, is a headline all the same.
func (j Judge) Headline(text string) bool {
	const longestHeadline = 120
	if len(text) > longestHeadline {
		return false
	}
	s := j.shapeOf(text)
	if segment.Terminator(text) == '.' {
		// Only a title in capitals that ends with an abbreviation such as "U.S.".
		_, last := segment.LastWord(text)
		return s.words > 3 && s.plain == 0 && len(last) == 1 && segment.Capitalised(last)
	}
	return lang.InWord(segment.FirstRune(text)) && s.classes&lang.Speech == 0
}

// runTogether reports whether text is a list of links pasted without the line
// ends between them.
func runTogether(text string) bool { return Seams(text) > 2 }

// Seams counts the capitals that follow a whole word directly, where a line end
// may have been lost. Brands have them too, but not after a word in small
// letters, which counts double.
func Seams(text string) int {
	const shortestWord = 5
	seams, small, weight := 0, 0, 1
	for _, r := range text {
		switch {
		case unicode.IsLower(r):
			small++
		case unicode.IsUpper(r):
			if small >= shortestWord {
				seams += weight
			}
			small, weight = 0, 1
		default:
			small, weight = 0, 2
		}
	}
	return seams
}

// teaser reports whether text is a headline that its box cut short.
func (j Judge) teaser(text string) bool {
	if !strings.HasSuffix(text, "...") && !strings.HasSuffix(text, "…") {
		return false
	}
	s := j.shapeOf(text)
	return s.words > 4 && s.plain == 0 && !segment.AllCaps(text)
}

// PointsAtPeople reports whether text says who is where in a picture.
func (j Judge) PointsAtPeople(text string) bool {
	return strings.ContainsAny(text, "(),") &&
		slices.ContainsFunc(j.lang.Lines("in-picture"), func(side string) bool { return strings.Contains(text, side) })
}

// Unfinished reports whether a text without a terminator breaks off where no
// sentence could end.
func (j Judge) Unfinished(text string) bool {
	last := segment.LastRune(text)
	if last == ',' || segment.IsDash(last) || strings.Count(text, "(") > strings.Count(text, ")") {
		return true
	}
	_, word := segment.LastWord(text)
	return unicode.IsLower(last) && !segment.Capitalised(word) && j.lang.Class(word)&(lang.Dangling|lang.Unfinished) != 0
}
