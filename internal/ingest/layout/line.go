package layout

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lineEndHyphen is PDFium's code for a hyphen that ends a line.
const lineEndHyphen = '\x02'

// Glyph is a character as PDFium gives it. Whitespace needs no box.
type Glyph struct {
	Rune rune
	Box
	// Angle is how far the glyph is turned clockwise, in radians.
	Angle float64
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
	glyphs = upright(glyphs)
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

// upright turns a page so that most of its text runs level, and leaves out what
// then does not: stamps in the margin, watermarks and the labels of a chart.
func upright(glyphs []Glyph) []Glyph {
	const slant = 0.45 // radians; italics that are made by slanting stay within it
	var votes [4]int
	most := 0
	for _, glyph := range glyphs {
		if quarters := int(math.Round(glyph.Angle/(math.Pi/2))) & 3; !unicode.IsSpace(glyph.Rune) {
			if votes[quarters]++; votes[quarters] > votes[most] {
				most = quarters
			}
		}
	}
	var level []Glyph
	for _, glyph := range glyphs {
		if off := math.Remainder(glyph.Angle-float64(most)*math.Pi/2, 2*math.Pi); math.Abs(off) < slant || unicode.IsSpace(glyph.Rune) {
			glyph.Box = glyph.turned(most)
			level = append(level, glyph)
		}
	}
	return level
}

// startsLine is true on a new row, and after a gap too wide for a space, since
// some programs draw two columns row by row. rows mends a line cut in error.
func startsLine(previous, next Glyph) bool {
	if previous.height() <= 0 || next.height() <= 0 {
		return false
	}
	gap := max(next.Left-previous.Right, previous.Left-next.Right)
	afterDroppedCapital := unicode.IsUpper(previous.Rune) && unicode.IsLetter(next.Rune) && previous.height() > 2*next.height()
	return !previous.beside(next.Box) || afterDroppedCapital || gap > 0.8*max(previous.height(), next.height())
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
	next := line{text: spell(glyphs), Box: box, size: quantile(heights, 0.5)}
	if next.text == "" || len(heights) == 0 {
		return
	}
	if last := len(p.lines) - 1; last >= 0 && isDroppedCapital(p.lines[last], next) {
		next.text, next.Left = p.lines[last].text+next.text, p.lines[last].Left
		p.lines = p.lines[:last]
	}
	p.lines = append(p.lines, next)
}

// isDroppedCapital allows for a quotation mark before the capital.
func isDroppedCapital(capital, next line) bool {
	return utf8.RuneCountInString(capital.text) <= 2 && strings.ContainsFunc(capital.text, unicode.IsUpper) &&
		capital.size > 2*next.size && capital.beside(next.Box) && math.Abs(next.Left-capital.Right) < next.size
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
