package segment

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

const (
	// Hard-wrapped lines are between these lengths, in characters.
	narrowestWrap = 12
	widestWrap    = 170
	// wrapSample is how many lines are measured.
	wrapSample = 96
)

// wrap describes how a text is hard-wrapped. The zero value means it is not.
type wrap struct {
	// width is the length of the longest usual line, in characters.
	width int
	// margin is the length that a line would reach with the next line's first
	// word, when it was broken for lack of room.
	margin int
	// doubleSpaced is set when a blank line follows even a broken line.
	doubleSpaced bool
	// parted is set when blank lines part the paragraphs.
	parted bool
}

// measureWrap studies the lines that plainly break in mid-sentence.
func measureWrap(first line, c lines) wrap {
	var lengthBuf, reachBuf [wrapSample]int
	lengths, reaches := lengthBuf[:0], reachBuf[:0]
	seen, spaced, long, blanks := 0, 0, 0, 0
	for a, b := first, c.next(); b.text != "" && seen < wrapSample; a, b = b, c.next() {
		seen++
		if b.spaced {
			blanks++
		}
		if len(a.text) > widestWrap && Terminated(a.text) {
			if long++; long > 2 && len(lengths) == 0 {
				break
			}
		}
		if !breaksMidSentence(a.text, b.text) {
			continue
		}
		if n := columns(a.text); narrowestWrap <= n && n <= widestWrap {
			lengths, reaches = append(lengths, n), append(reaches, n+1+firstWordColumns(b.text))
			if b.spaced {
				spaced++
			}
		}
	}
	if len(lengths) == 0 || len(lengths)*6 < seen || len(lengths) <= long {
		return wrap{}
	}
	slices.Sort(lengths)
	slices.Sort(reaches)
	tenth := len(lengths) / 10
	w := wrap{width: lengths[len(lengths)-1-tenth], doubleSpaced: spaced > 2 && spaced*5 > len(lengths)*4}
	w.parted = !w.doubleSpaced && blanks > 2 && blanks*8 > seen
	w.margin = w.width + 1
	if shortest := reaches[tenth]; shortest <= w.width {
		// Proportional type, as in a PDF, fills lines of unequal length.
		w.margin = max(shortest*9/10, w.width*2/3)
	}
	return w
}

// breaksMidSentence reports whether line b plainly goes on from line a. In a
// script without capitals, the sign is two lines of about the same length.
func breaksMidSentence(a, b string) bool {
	if Terminated(a) {
		return false
	}
	if StartsLower(b) {
		return true
	}
	uncased := unicode.Is(unicode.Lo, FirstRune(b)) || AllCaps(a) && len(b) <= widestWrap && AllCaps(b)
	return uncased && 5*len(a) >= 4*len(b) && len(a) > 3*narrowestWrap
}

// full reports whether line a had no room for the first word of line b.
func (w wrap) full(a, b string) bool {
	if w.width == 0 {
		return false
	}
	n := columns(a)
	return n+1+firstWordColumns(b) >= w.margin && 2*n <= 3*w.width
}

// stub reports whether a line is far too short to have been wrapped.
func (w wrap) stub(line string) bool { return 2*columns(line) < w.width }

// columns counts the characters of a line, up to more than any wrap.
func columns(s string) int {
	return utf8.RuneCountInString(s[:min(len(s), widestWrap*utf8.UTFMax+1)])
}

func firstWordColumns(s string) int {
	if lang.Unspaced(FirstRune(s)) {
		return 1
	}
	return columns(firstToken(s))
}
