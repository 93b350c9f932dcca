// Package plain holds what every format is read into: a Document of plain text,
// the Builder that lays one out, and the rules for its headline and date.
package plain

import (
	"net/url"
	"slices"
	"strings"
)

// Document is what a format tells of an article. Only Text is always set.
type Document struct {
	// Text is a plain text file as it stands. From any other format it holds
	// one block a line, with an empty line between blocks.
	Text  string
	Title string
	// Source names the publication.
	Source string
	// URL is the address of the page that a saved file came from.
	URL string
	// Published is a date (2011-05-10) or an RFC 3339 time.
	Published string
	Marks
	// Pages holds the byte offset in Text at which each page of a PDF starts.
	// A page with no text has the offset of the next.
	Pages []int
	// CutShort is set when a paywall lets only the article's start through.
	CutShort bool
	// AssumedEncoding is set when the file named no encoding and is not UTF-8, so
	// that it was read as Windows-1252. In another code page, letters come out wrong.
	AssumedEncoding bool
}

// Marks lists the lines of a text that its format set apart. Copy it whole and
// change it through methods, so that each heading keeps its level.
type Marks struct {
	// Headings and Captions are whole lines, in order, once for each time that they occur.
	Headings, Captions []string
	// Levels gives the depth of each of Headings, from 1 for the highest, or 0 if unknown.
	Levels []int
}

// Append adds the marks of a text that follows.
func (m *Marks) Append(next Marks) {
	m.Headings, m.Levels = append(m.Headings, next.Headings...), append(m.Levels, next.Levels...)
	m.Captions = append(m.Captions, next.Captions...)
}

// OpenWith puts a headline before the text, unless it is there already.
func (d *Document) OpenWith(headline string) {
	if headline != "" && !d.hasLine(headline) {
		marks := Marks{Headings: []string{headline}, Levels: []int{1}}
		marks.Append(d.Marks)
		d.Text, d.Marks = headline+"\n\n"+d.Text, marks
		for i := 1; i < len(d.Pages); i++ {
			d.Pages[i] += len(headline + "\n\n")
		}
	}
}

func (d *Document) hasLine(line string) bool {
	return strings.Contains("\n"+d.Text+"\n", "\n"+line+"\n")
}

// DropLostLines forgets the headings and captions that were cut from the text.
// Pages that were cut from its end become empty.
func (d *Document) DropLostLines() {
	left := map[string]int{}
	for line := range strings.SplitSeq(d.Text, "\n") {
		left[line]++
	}
	kept := Marks{Captions: slices.DeleteFunc(d.Captions, func(line string) bool { return left[line] == 0 })}
	for i, line := range d.Headings {
		if left[line]--; left[line] >= 0 {
			kept.Headings, kept.Levels = append(kept.Headings, line), append(kept.Levels, 0)
			if i < len(d.Levels) {
				kept.Levels[len(kept.Levels)-1] = d.Levels[i]
			}
		}
	}
	d.Marks = kept
	for i, start := range d.Pages {
		d.Pages[i] = min(start, len(d.Text))
	}
}

// WebAddress returns link if it is a whole http or https URL, or else "".
func WebAddress(link string) string {
	link = strings.TrimSpace(link)
	if address, err := url.Parse(link); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	return link
}
