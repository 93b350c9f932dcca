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
	// Headings and Captions are whole lines of Text.
	Headings, Captions []string
	// Levels gives the depth of each of Headings, from 1 for the highest, or 0 if unknown.
	Levels []int
	// Pages holds the byte offset in Text at which each page of a PDF starts.
	Pages []int
	// CutShort is set when a paywall lets only the article's start through.
	CutShort bool
	// AssumedEncoding is set when the file named no encoding and is not UTF-8, so
	// that it was read as Windows-1252. In another code page, letters come out wrong.
	AssumedEncoding bool
}

// OpenWith puts a headline before the text, unless it is there already.
func (d *Document) OpenWith(headline string) {
	if headline != "" && !d.hasLine(headline) {
		d.Text = headline + "\n\n" + d.Text
		d.Headings = slices.Insert(d.Headings, 0, headline)
	}
}

func (d *Document) hasLine(line string) bool {
	return strings.Contains("\n"+d.Text+"\n", "\n"+line+"\n")
}

// DropLostLines forgets the headings and captions that were cut from the text.
func (d *Document) DropLostLines() {
	lines := map[string]bool{}
	for line := range strings.SplitSeq(d.Text, "\n") {
		lines[line] = true
	}
	lost := func(line string) bool { return !lines[line] }
	d.Headings, d.Captions = slices.DeleteFunc(d.Headings, lost), slices.DeleteFunc(d.Captions, lost)
}

// WebAddress returns link if it is a whole http or https URL, or else "".
func WebAddress(link string) string {
	link = strings.TrimSpace(link)
	if address, err := url.Parse(link); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	return link
}
