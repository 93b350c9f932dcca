package segment

import "strings"

// lineEnds are the ways in which a line can end.
var lineEnds = [...]string{"\n", "\r", "\f", "\v", "\u0085", "\u2028", "\u2029"}

// line is a line that is not blank, trimmed of whitespace.
type line struct {
	text  string
	start int
	// from is start, or where the marks of a quoted mail begin before it.
	from int
	// spaced is set when a blank line or a page break comes before.
	spaced bool
}

func (l line) end() int { return l.start + len(l.text) }

// lines is a cursor over the lines of a text.
type lines struct {
	text string
	pos  int
	// ends holds where each of lineEnds next occurs, so that the search for
	// one that the text lacks is made once.
	ends [len(lineEnds)]int
}

// next returns the next line, whose text is empty at the end of the input.
func (c *lines) next() line {
	start := len(c.text) - len(TrimLeft(c.text[c.pos:]))
	gap := c.text[c.pos:start]
	end := len(c.text)
	for i := range c.ends {
		if c.ends[i] <= start {
			c.ends[i] = len(c.text)
			if n := strings.Index(c.text[start:], lineEnds[i]); n >= 0 {
				c.ends[i] = start + n
			}
		}
		end = min(end, c.ends[i])
	}
	c.pos = end
	l := line{text: TrimRight(c.text[start:end]), start: start, from: start}
	l.spaced = len(gap) > 1 && holdsBlankLine(gap) || gap == "\f"
	if n := ReplyMarks(l.text); n == len(l.text) {
		l.spaced = true
	} else if n > 0 {
		body := TrimLeft(l.text[n:])
		l.text, l.start = body, l.end()-len(body)
	}
	return l
}

// ReplyMarks returns the length of the ">" marks that start a line of quoted
// mail at the start of s, or 0.
func ReplyMarks(s string) int {
	if s == "" || s[0] != '>' {
		return 0
	}
	n := len(TrimRight(s[:len(s)-len(strings.TrimLeft(s, "> "))]))
	if isDigit(FirstRune(s[n:])) {
		return 0
	}
	return n
}

func holdsBlankLine(gap string) bool {
	feeds := strings.Count(gap, "\n")
	return feeds > 1 || feeds == 0 && strings.Count(gap, "\r") > 1 || strings.ContainsAny(gap, "\f\u2029")
}

// HasLineEnd reports whether s holds the end of a line.
func HasLineEnd(s string) bool { return strings.ContainsAny(s, "\n\r\f\v\u0085\u2028\u2029") }
