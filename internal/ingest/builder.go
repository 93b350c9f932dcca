package ingest

import (
	"strings"
	"unicode"
)

// role is what a format says that a block is.
type role int

const (
	body role = iota
	heading
	caption
	listItem
)

// longestCell is the size in bytes past which a table's cell is taken for prose.
const longestCell = 200

// longestHeading is in bytes, and leaves room for letters of two and three.
const longestHeading = 300

// builder lays blocks out as the text of a Document.
type builder struct {
	text               strings.Builder
	headings, captions []string
}

// add appends a block. A newline in it is a line break, and a tab parts the
// cells of a table's row; other whitespace is collapsed.
func (b *builder) add(block string, role role) {
	var lines []string
	for line := range strings.Lines(block) {
		if line = tidyRow(line); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return
	}
	// Authors also use a heading's style to set a paragraph large.
	if role == heading && len(strings.Join(lines, " ")) > longestHeading {
		role = body
	}
	switch role {
	case heading:
		lines = []string{strings.Join(lines, " ")}
		b.headings = append(b.headings, lines...)
	case caption:
		b.captions = append(b.captions, lines...)
	case listItem:
		lines[0] = "• " + lines[0]
	case body:
	}
	if b.text.Len() > 0 {
		b.text.WriteString("\n\n")
	}
	b.text.WriteString(strings.Join(lines, "\n"))
}

func (b *builder) document() Document {
	return Document{Text: b.text.String(), Headings: b.headings, Captions: b.captions}
}

func tidyRow(line string) string {
	var cells []string
	for cell := range strings.SplitSeq(line, "\t") {
		if cell = tidy(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, "\t")
}

// tidy collapses whitespace and drops what a reader never sees: control
// characters, soft hyphens and zero-width spaces.
func tidy(text string) string {
	visible := strings.Map(func(r rune) rune {
		if r == '\u00AD' || r == '\u200B' || r == '\uFEFF' || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(visible), " ")
}
