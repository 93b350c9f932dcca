package read

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Display returns a span as it is shown: with each run of whitespace as one
// space, and words that a line end broke made whole. It allocates only if it
// changes something.
func Display(span string) string {
	span = segment.TrimRight(segment.TrimLeft(span))
	var out []byte
	for {
		start, end := oddSpace(span)
		if start < 0 {
			break
		}
		if out == nil {
			out = make([]byte, 0, len(span))
		}
		before, gap, after := span[:start], span[start:end], span[end:]
		out = append(out, joint(before, gap, after)...)
		if !closesUp(before, gap, after) {
			out = append(out, ' ')
		}
		span = after
	}
	if out == nil {
		return span
	}
	return string(append(out, span...))
}

// oddSpace finds the first run of whitespace in s that is not one plain space.
// start is -1 if there is none. s does not end in whitespace.
func oddSpace(s string) (start, end int) {
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c > ' ' && c < 0xc2 || c == ' ' && s[i+1] != ' ' {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
			start = len(strings.TrimSuffix(s[:i], " "))
			return start, len(s) - len(strings.TrimLeftFunc(s[i:], unicode.IsSpace))
		}
	}
	return -1, -1
}

// closesUp reports whether the words on the two sides of gap are one.
func closesUp(before, gap, after string) bool {
	if !segment.HasLineEnd(gap) || !lang.InWord(segment.FirstRune(after)) {
		return false
	}
	// Thai has no space between words, but has one between clauses.
	const firstCJK = 0x3000
	last := segment.LastRune(before)
	if last == '\u00ad' || last >= firstCJK && lang.Unspaced(last) && lang.Unspaced(segment.FirstRune(after)) {
		return true
	}
	body, hyphenated := strings.CutSuffix(before, "-")
	next, _ := lang.NextWord(after)
	// "pre- and post-war" keeps its space.
	return hyphenated && lang.InWord(segment.LastRune(body)) && !lang.Conjoins(next)
}

// joint returns before without a hyphen that only the line end put there.
func joint(before, gap, after string) string {
	if !closesUp(before, gap, after) {
		return before
	}
	if body, soft := strings.CutSuffix(before, "\u00ad"); soft {
		return body
	}
	body, hyphenated := strings.CutSuffix(before, "-")
	if !hyphenated {
		return before
	}
	earlier, left := segment.LastWord(body)
	right, later := lang.NextWord(after)
	sameCase := unicode.IsLower(segment.LastRune(left)) && unicode.IsLower(segment.FirstRune(right)) ||
		segment.AllCaps(left) && segment.AllCaps(right)
	chained := strings.HasSuffix(earlier, "-") && len(left) <= 4 || strings.HasPrefix(later, "-") && len(right) <= 3
	if !sameCase || chained || lang.Compound(left, right) {
		return before
	}
	return body
}
