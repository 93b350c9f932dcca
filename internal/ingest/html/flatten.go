package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// flatten writes an HTML tree as text, a block for each that a browser shows.
func flatten(root *html.Node) plain.Document {
	var f flattener
	f.walk(root)
	f.flush()
	return f.out.Document()
}

type flattener struct {
	out plain.Builder
	// block gathers inline text until an element ends it.
	block strings.Builder
	role  plain.Role
	// preformatted is set inside <pre>, and inRow inside a row of a data table.
	preformatted, inRow bool
}

func (f *flattener) flush() {
	f.out.Add(f.block.String(), f.role)
	f.block.Reset()
}

func (f *flattener) walk(node *html.Node) {
	switch {
	case node.Type == html.TextNode:
		f.text(node.Data)
	case isUnread(node):
	case node.DataAtom == atom.Br && !f.inRow:
		f.lineBreak()
	case f.inRow && (node.DataAtom == atom.Td || node.DataAtom == atom.Th):
		f.children(node)
		f.block.WriteByte('\t')
	case f.inRow && (isBlock(node) || node.DataAtom == atom.Br):
		f.children(node)
		f.block.WriteByte(' ')
	case isBlock(node) || roleOf(node) == plain.Caption:
		f.enter(node)
	default:
		f.children(node)
	}
}

func (f *flattener) children(node *html.Node) {
	for child := range node.ChildNodes() {
		f.walk(child)
	}
}

func (f *flattener) text(text string) {
	if !f.preformatted {
		text = strings.Map(func(r rune) rune {
			if r == '\n' || r == '\t' {
				return ' '
			}
			return r
		}, text)
	}
	f.block.WriteString(text)
}

// lineBreak ends the line, and a second one in a row ends the block.
func (f *flattener) lineBreak() {
	if strings.HasSuffix(strings.TrimRight(f.block.String(), " \u00A0"), "\n") {
		f.flush()
		return
	}
	f.block.WriteByte('\n')
}

func (f *flattener) enter(node *html.Node) {
	f.flush()
	role, preformatted := f.role, f.preformatted
	if own := roleOf(node); own != plain.Body && role != plain.Caption {
		f.role = own
	}
	f.preformatted = preformatted || node.DataAtom == atom.Pre
	f.inRow = node.DataAtom == atom.Tr && isDataRow(node)
	f.children(node)
	f.flush()
	f.role, f.preformatted, f.inRow = role, preformatted, false
}

func roleOf(node *html.Node) plain.Role {
	switch node.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return plain.Heading(int(node.DataAtom.String()[1] - '0'))
	case atom.Pre:
		return plain.Code
	case atom.Figcaption, atom.Caption:
		return plain.Caption
	case atom.Li:
		return plain.ListItem
	default:
		return plain.Body
	}
}

// isDataRow tells a row of values from a table that lays out a page, whose
// cells hold paragraphs.
func isDataRow(row *html.Node) bool {
	for cell := range row.ChildNodes() {
		size := 0
		for node := range cell.Descendants() {
			if node.Type == html.TextNode {
				size += len(strings.TrimSpace(node.Data))
			}
			if size > plain.LongestCell || node.DataAtom == atom.Table || roleOf(node).IsHeading() {
				return false
			}
		}
	}
	return true
}

func isBlock(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Dd, atom.Details, atom.Div,
		atom.Dl, atom.Dt, atom.Fieldset, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hr, atom.Main,
		atom.Nav, atom.Ol, atom.P, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		return true
	default:
		return roleOf(node) != plain.Body
	}
}

// isUnread tells the elements whose text is no part of the prose around them.
func isUnread(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe, atom.Object,
		atom.Video, atom.Audio, atom.Canvas, atom.Button, atom.Select, atom.Textarea, atom.Rt, atom.Rp:
		return true
	default:
		return false
	}
}
