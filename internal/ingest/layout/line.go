package layout

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"
)

// lineEndHyphen is PDFium's code for a hyphen that ends a line.
const lineEndHyphen = '\x02'

// Glyph is a character as PDFium gives it. Whitespace needs no box.
type Glyph struct {
	Rune rune
	Box
}

// Unmapped tells a glyph whose font does not say which character it is.
func (g Glyph) Unmapped() bool {
	return unicode.IsControl(g.Rune) && !unicode.IsSpace(g.Rune) && g.Rune != lineEndHyphen ||
		g.Rune == unicode.ReplacementChar || unicode.Is(unicode.Co, g.Rune)
}

// line is text on one row of one column.
type line struct {
	text string
	Box
	size float64
	// indent and slack are the room left at the line's start and end in its column.
	indent, slack float64
	// tabular is set on a row of a table.
	tabular bool
}

// Page holds the lines of one page.
type Page struct{ lines []line }

// NewPage makes lines of a page's glyphs, given in the order of drawing.
func NewPage(glyphs []Glyph) Page {
	var page Page
	start, last := 0, -1
	for i, glyph := range glyphs {
		if unicode.IsSpace(glyph.Rune) {
			continue
		}
		if last >= 0 && startsLine(glyphs[last], glyph) {
			page.add(glyphs[start:i])
			start = i
		}
		last = i
	}
	page.add(glyphs[start:])
	return page
}

// startsLine is true on a new row, and after a gap too wide for a space, since
// some programs draw two columns row by row. rows mends a line cut in error.
func startsLine(previous, next Glyph) bool {
	if previous.height() <= 0 || next.height() <= 0 {
		return false
	}
	gap := max(next.Left-previous.Right, previous.Left-next.Right)
	return !previous.beside(next.Box) || gap > 0.8*max(previous.height(), next.height())
}

func (p *Page) add(glyphs []Glyph) {
	var box Box
	var heights []float64
	for _, glyph := range glyphs {
		if unicode.IsSpace(glyph.Rune) || glyph.height() <= 0 {
			continue
		}
		if heights = append(heights, glyph.height()); len(heights) == 1 {
			box = glyph.Box
		}
		box = box.union(glyph.Box)
	}
	if text := spell(glyphs); text != "" && len(heights) > 0 {
		p.lines = append(p.lines, line{text: text, Box: box, size: quantile(heights, 0.5)})
	}
}

// spell writes glyphs as the letters that they stand for.
func spell(glyphs []Glyph) string {
	var units []uint16
	for _, glyph := range glyphs {
		switch r := glyph.Rune; {
		case r == lineEndHyphen, r == '\uFFFE':
			units = append(units, '-')
		case r == '\uF0B7', r == '\uF0A7': // Word's bullets, in the Symbol and Wingdings fonts
			units = append(units, '•')
		case r >= '\uFB00' && r <= '\uFB06': // Latin ligatures
			units = append(units, utf16.Encode([]rune(norm.NFKC.String(string(r))))...)
		case utf16.IsSurrogate(r):
			units = append(units, uint16(r))
		case !glyph.Unmapped():
			units = utf16.AppendRune(units, r)
		}
	}
	return strings.Join(strings.Fields(string(utf16.Decode(units))), " ")
}

// rightToLeft tells whether most of the lines' letters are Arabic or Hebrew.
func rightToLeft(lines []line) bool {
	balance := 0
	for _, line := range lines {
		for _, r := range line.text {
			if unicode.In(r, unicode.Arabic, unicode.Hebrew) {
				balance++
			} else if unicode.IsLetter(r) {
				balance--
			}
		}
	}
	return balance > 0
}
