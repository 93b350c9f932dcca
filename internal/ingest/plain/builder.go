package plain

import (
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

// Role is what a format says that a block is.
type Role int

// The roles of a block.
const (
	Body Role = iota
	Heading
	Caption
	ListItem
)

// LongestCell is the size in bytes past which a table's cell is taken for prose.
const LongestCell = 200

// LongestHeading is in bytes, and leaves room for letters of two and three.
const LongestHeading = 300

// Builder lays blocks out as the text of a Document.
type Builder struct {
	text               strings.Builder
	headings, captions []string
}

// Add appends a block. A newline in it is a line break, and a tab parts the
// cells of a table's row; other whitespace is collapsed.
func (b *Builder) Add(block string, role Role) {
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
	if role == Heading && len(strings.Join(lines, " ")) > LongestHeading {
		role = Body
	}
	switch role {
	case Heading:
		lines = []string{strings.Join(lines, " ")}
		b.headings = append(b.headings, lines...)
	case Caption:
		b.captions = append(b.captions, lines...)
	case ListItem:
		lines[0] = "• " + lines[0]
	case Body:
	}
	if b.text.Len() > 0 {
		b.text.WriteString("\n\n")
	}
	b.text.WriteString(strings.Join(lines, "\n"))
}

// Document returns the blocks that were added.
func (b *Builder) Document() Document {
	return Document{Text: b.text.String(), Headings: b.headings, Captions: b.captions}
}

func tidyRow(line string) string {
	var cells []string
	for cell := range strings.SplitSeq(line, "\t") {
		if cell = Tidy(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, "\t")
}

// Tidy collapses whitespace and drops what a reader never sees: control
// characters, soft hyphens and zero-width spaces. The codes from 128 to 159
// stand for the signs of Windows-1252, as they do in HTML.
func Tidy(text string) string {
	visible := strings.Map(func(r rune) rune {
		if 0x80 <= r && r <= 0x9F && charmap.Windows1252.DecodeByte(byte(r)) != unicode.ReplacementChar {
			return charmap.Windows1252.DecodeByte(byte(r))
		}
		if r == '\u00AD' || r == '\u200B' || r == '\uFEFF' || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(visible), " ")
}

// WithLineFeeds gives a text the line ends of Unix.
func WithLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}
