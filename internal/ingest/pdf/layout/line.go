package layout

import (
	"math"
	"unicode"
)

// lineEndHyphen is PDFium's code for a hyphen that ends a line.
const lineEndHyphen = '\x02'

// Face is a set of a font's traits.
type Face uint8

// The traits of a font.
const (
	Bold Face = 1 << iota
	Monospaced
)

// Font tells how a line is set, up to a glyph.
type Font struct {
	// Family is a hash of the name of the first word's font, which keeps glyphs free of pointers.
	Family uint32
	// Face holds the traits that all words have.
	Face Face
}

// Glyph is a character as PDFium gives it. Whitespace needs no box.
type Glyph struct {
	Rune rune
	Font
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
	// lead is the size of its first letter. A word in another font does not change it.
	lead float64
	// face holds the traits that all of its words have.
	face   Face
	family uint32
	// page counts from 0.
	page int
	// indent and slack are the room left at the line's start and end in its column.
	indent, slack float64
	// tabular is set on a row of a table.
	tabular bool
	// listsPage is set on a row that ends in a number far from its words.
	listsPage bool
	// opensNote is set on the first row of a footnote.
	opensNote bool
}

// Page holds the lines of one page.
type Page struct {
	lines []line
	// leaning is above 0 where most letters are read from the right.
	leaning int
}

// NewPage makes lines of a page's glyphs, given in PDFium's order. It changes them.
func NewPage(glyphs []Glyph) Page {
	glyphs = asTheyStand(upright(glyphs))
	var page Page
	for _, glyph := range glyphs {
		page.leaning += leaning(glyph.Rune)
	}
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
	page.lines = withoutLineNumbers(joinDroppedCapitals(page.lines))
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
	level := glyphs[:0]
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
	afterDroppedCapital := unicode.IsUpper(previous.Rune) && unicode.IsLetter(next.Rune) && previous.height() > 1.8*next.height()
	return !previous.beside(next.Box) || afterDroppedCapital || gap > 0.8*max(previous.height(), next.height())
}

func (p *Page) add(glyphs []Glyph) {
	var box Box
	face, family := Bold|Monospaced, uint32(0)
	heights := make([]float64, 0, len(glyphs))
	for _, glyph := range glyphs {
		if unicode.IsSpace(glyph.Rune) || glyph.height() <= 0 {
			continue
		}
		if heights = append(heights, glyph.height()); len(heights) == 1 {
			box = glyph.Box
		}
		box, face, family = box.union(glyph.Box), face&glyph.Face, glyph.Family
	}
	if len(heights) == 0 {
		return
	}
	lead := heights[0]
	size := quantile(heights, 0.5)
	text := spell(glyphs, size)
	if hasRightToLeft(glyphs) {
		letters := []rune(text)
		asTheyAreRead(letters, p.leaning)
		text = string(letters)
	}
	if text != "" {
		p.lines = append(p.lines, line{text: text, Box: box, size: size, lead: lead, face: face, family: family})
	}
}
