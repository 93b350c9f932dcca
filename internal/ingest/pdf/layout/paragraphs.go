package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// setting is how a document's body text is set.
type setting struct {
	size float64
	// leading is the distance from one line to the next, in line sizes.
	leading float64
	bold    bool
}

func settingOf(lines []line) setting {
	var sizes, leadings []float64
	bold := 0
	for i, l := range lines {
		// Long lines count for more, so that a table's cells do not decide.
		for range 1 + len(l.text)/20 {
			sizes, bold = append(sizes, l.size), bold+int(l.face&Bold)
		}
		if i > 0 && sameSize(l.size, lines[i-1].size) && l.Bottom > lines[i-1].Bottom {
			leadings = append(leadings, (l.Bottom-lines[i-1].Bottom)/l.size)
		}
	}
	// The lower quartile holds even where most paragraphs are a line or two.
	return setting{size: quantile(sizes, 0.5), leading: quantile(leadings, 0.25), bold: 2*bold > len(sizes)}
}

func sameSize(a, b float64) bool { return math.Abs(a-b) < 0.1*max(a, b) }

func (s setting) paragraphs(lines []line) []paragraph {
	var groups [][]line
	for i, l := range lines {
		if i > 0 && s.continues(lines[i-1], l) {
			groups[len(groups)-1] = append(groups[len(groups)-1], l)
		} else if interrupted := s.interrupted(groups, l); interrupted >= 0 {
			// The text resumes, so what came between moves in front of it.
			resumed := append(groups[interrupted], l)
			groups = append(append(groups[:interrupted], groups[interrupted+1:]...), resumed)
		} else {
			groups = append(groups, []line{l})
		}
	}
	// What came between on a later page stays on it.
	slices.SortStableFunc(groups, func(a, b []line) int { return a[0].page - b[0].page })
	all := make([]paragraph, len(groups))
	for i, group := range groups {
		if all[i].lines = group; faceOf(group)&Monospaced != 0 {
			all[i].role = plain.Code
		}
	}
	return all
}

func faceOf(lines []line) Face {
	face := Bold | Monospaced
	for _, l := range lines {
		face &= l.face
	}
	return face
}

// continues tells whether next is in the same paragraph as the line before it.
func (s setting) continues(previous, next line) bool {
	step := (next.Bottom - previous.Bottom) / next.size
	sameColumn := step > 0 && overlap(previous.Box, next.Box)
	switch {
	case startsItem(next.text), next.opensNote, s.isLarge(next.size) && next.page != previous.page:
		return false
	case (previous.face^next.face)&Monospaced != 0:
		// A listing starts or ends here, unless an address takes a whole line of a sentence.
		tight := sameColumn && next.Top-previous.Bottom < s.size*max(s.leading-0.6, 0.6)
		return tight && s.isLarge(previous.lead) == s.isLarge(next.lead) && !strings.HasSuffix(previous.text, ":") && !hadRoomFor(previous, next)
	case !sameSize(previous.size, next.size):
		return false
	case sameColumn && step > max(s.leading, 1)+0.25+pushed(previous, next):
		return false
	case midSentence(previous, next):
		return true
	case previous.face&next.face&Bold != 0 && depthOf(next.text) > 1:
		return false
	case previous.tabular, next.tabular:
		return false
	case previous.size > 1.2*s.size:
		// A headline is broken by sense or centred, not filled.
		return sameColumn
	case endsSentence(previous.text) && next.indent > next.size/2 && (!sameColumn || next.indent > previous.indent+next.size/2):
		return false
	}
	return !hadRoomFor(previous, next)
}

// pushed is how much further apart raised or lowered text may set two lines of
// one sentence, in line sizes.
func pushed(previous, next line) float64 {
	if endsSentence(previous.text) {
		return 0
	}
	return min(0.6, max(0, previous.height()+next.height()-2*next.size)/next.size)
}

// namesOnly matches a line of capitalised words, such as a paper's authors.
var namesOnly = lazy.Regexp(`^\p{Lu}\p{Ll}\S*(?:\s\p{Lu}\S*)+$`)

// interrupted returns the index of the paragraph that next resumes after a
// caption or pull quote in another size, or -1.
func (s setting) interrupted(groups [][]line, next line) int {
	const mostBetween = 6
	onlySmaller := true
	for i := len(groups) - 1; i >= max(0, len(groups)-1-mostBetween); i-- {
		last := groups[i][len(groups[i])-1]
		if !sameSize(last.size, next.size) {
			onlySmaller = onlySmaller && last.size < next.size
			continue
		}
		// After larger type, which may be a heading, only lower case resumes.
		unfinished := !endsSentence(last.text) && !namesOnly().MatchString(last.text)
		resumes := midSentence(last, next) || onlySmaller && unfinished
		if resumes && i < len(groups)-1 && sameSize(next.size, s.size) && !hadRoomFor(last, next) {
			return i
		}
		break
	}
	return -1
}

func midSentence(previous, next line) bool {
	first, _ := utf8.DecodeRuneInString(next.text)
	return unicode.IsLower(first) && !endsSentence(previous.text)
}

// hadRoomFor tells that a line ended on purpose: the next word would have fitted.
func hadRoomFor(previous, next line) bool {
	word, _, _ := strings.Cut(next.text, " ")
	letters := utf8.RuneCountInString(word)
	if first, _ := utf8.DecodeRuneInString(word); unspaced(first) {
		letters = 1
	}
	// Capitals and an "m" are wider than the line's average letter.
	const margin = 1.25
	return previous.slack > margin*float64(letters+2)*next.width()/float64(utf8.RuneCountInString(next.text))
}

// endsSentence also takes a colon for an end, and passes over the mark of a footnote after any stop.
func endsSentence(text string) bool {
	text = strings.TrimRight(text, `"'”’»)] `+raisedDigits)
	return words.EndsSentence(text) || strings.HasSuffix(text, ":")
}

func startsItem(text string) bool { return strings.IndexAny(text, "•◦▪●■‣") == 0 }

// unspaced tells the characters of scripts that put no space between words.
func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) ||
		r >= '\u3000' && r <= '\u303F' || r >= '\uFF00' && r <= '\uFF60' // their punctuation
}
