// Package layout recovers paragraphs from the characters of printed pages:
//
//	glyphs -> lines -> margins out -> columns in order -> footnotes apart -> paragraphs -> headings -> words rejoined
//
// Lengths are in points. Thresholds are multiples of a line's size, the height
// of its font.
package layout

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// Box is a rectangle on a page. Top is less than Bottom.
type Box struct{ Left, Top, Right, Bottom float64 }

// turned returns the box turned anticlockwise by quarter turns about the origin.
func (b Box) turned(quarters int) Box {
	for range quarters {
		b = Box{Left: b.Top, Right: b.Bottom, Top: -b.Right, Bottom: -b.Left}
	}
	return b
}

func (b Box) width() float64  { return b.Right - b.Left }
func (b Box) height() float64 { return b.Bottom - b.Top }

func (b Box) union(o Box) Box {
	return Box{min(b.Left, o.Left), min(b.Top, o.Top), max(b.Right, o.Right), max(b.Bottom, o.Bottom)}
}

// beside tells whether two boxes share a row.
func (b Box) beside(o Box) bool {
	return min(b.Bottom, o.Bottom)-max(b.Top, o.Top) > min(b.height(), o.height())/2
}

// paragraph is the lines of a block, and what it is.
type paragraph struct {
	lines []line
	role  plain.Role
	// labelled is set on a title that was joined to the "Chapter 3" above it.
	labelled bool
}

func (p paragraph) first() line { return p.lines[0] }
func (p paragraph) last() line  { return p.lines[len(p.lines)-1] }

// Document returns the text of the pages in reading order, without running heads,
// tables of contents and the numbers of pages and lines.
func Document(pages []Page) plain.Document {
	var lines, notes []line
	for number, page := range withoutRunningHeads(pages) {
		for i := range page.lines {
			page.lines[i].page = number
		}
		firstLine, firstNote := len(lines), len(notes)
		for _, column := range columns(page.lines, 0) {
			text, below := cutFootnotes(rows(column))
			lines, notes = append(lines, text...), append(notes, below...)
		}
		dropMarks(lines[firstLine:], notes[firstNote:])
	}
	lines = withoutContents(lines)
	set, words := settingOf(lines), vocabularyOf(slices.Concat(lines, notes))
	var out plain.Builder
	started := 0
	for _, p := range withNotes(set.withHeadings(set.paragraphs(lines)), settingOf(notes).paragraphs(notes)) {
		text, starts := words.join(p.lines)
		for i, l := range p.lines {
			for ; started <= l.page; started++ {
				out.StartPage(starts[i])
			}
		}
		out.Add(text, p.role)
	}
	for range len(pages) - started {
		out.StartPage(0)
	}
	return out.Document()
}

// quantile returns the value with the given share of the values below it, or 0
// if there are none. It sorts values.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)-1)+0.5)]
}
