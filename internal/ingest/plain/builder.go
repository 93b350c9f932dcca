package plain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"

	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// Role is what a format says that a block is.
type Role int

// The roles of a block.
const (
	Body Role = iota
	Caption
	ListItem
	// Code is preformatted or monospaced text, or a formula on a line of its own.
	Code
	// Contents is a table of contents, or an entry of one.
	Contents
	// heading is of unknown level. The roles above it are those of each level.
	heading
)

// Heading returns the role of a heading at a level, from 1 for the highest, or 0 if unknown.
func Heading(level int) Role { return heading + Role(max(level, 0)) }

// IsHeading tells a heading of any level.
func (r Role) IsHeading() bool { return r >= heading }

// LongestCell is the size in bytes past which a table's cell is taken for prose.
const LongestCell = 200

// LongestHeading is in bytes, and leaves room for letters of two and three.
const LongestHeading = 300

// Builder lays blocks out as the text of a Document.
type Builder struct {
	blocks []block
	pages  []pageStart
}

type block struct {
	text string
	role Role
}

// pageStart is a byte offset in the block of an index.
type pageStart struct{ block, offset int }

// Add appends a block. A newline in it is a line break, and a tab parts the
// cells of a table's row; other whitespace is collapsed.
func (b *Builder) Add(text string, role Role) {
	if role == Contents {
		// Left behind, its title would head the prose that follows.
		if last := len(b.blocks) - 1; last >= 0 && len(b.blocks[last].text) < ShortestProse && CueContents.Is(b.blocks[last].text) {
			b.blocks[last].role = Contents
		}
		return
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = tidyRow(line); line != "" || role == Code && len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return
	}
	switch text = strings.TrimSpace(strings.Join(lines, "\n")); {
	case role == ListItem:
		text = "• " + text
	case role.IsHeading() && len(text) > LongestHeading:
		role = Body // Authors also use a heading's style to set a paragraph large.
	case role.IsHeading():
		text = strings.Join(lines, " ")
	}
	b.blocks = append(b.blocks, block{text, role})
}

// StartPage says that a page starts at a byte offset in the next block, which must be tidy.
func (b *Builder) StartPage(offset int) { b.pages = append(b.pages, pageStart{len(b.blocks), offset}) }

// Document returns the blocks that were added, without code and tables of contents.
func (b *Builder) Document() (doc Document) {
	var text strings.Builder
	pages, typed := b.pages, b.isTyped()
	for i, block := range b.blocks {
		if block.role == Contents || block.role == Code && !typed {
			continue
		}
		if text.Len() > 0 {
			text.WriteString("\n\n")
		}
		for ; len(pages) > 0 && pages[0].block <= i; pages = pages[1:] {
			if doc.Pages = append(doc.Pages, text.Len()); pages[0].block == i {
				doc.Pages[len(doc.Pages)-1] += pages[0].offset
			}
		}
		text.WriteString(block.text)
		if block.role.IsHeading() {
			doc.Headings, doc.Levels = append(doc.Headings, block.text), append(doc.Levels, int(block.role-heading))
		} else if block.role == Caption {
			doc.Captions = append(doc.Captions, strings.Split(block.text, "\n")...)
		}
	}
	for range pages {
		doc.Pages = append(doc.Pages, text.Len())
	}
	doc.Text = text.String()
	return doc
}

// isTyped tells a document whose prose is set as code is, such as a licence or an
// RFC. It goes by sentences before size, since a manual may be mostly listings.
func (b *Builder) isTyped() bool {
	if !slices.ContainsFunc(b.blocks, func(b block) bool { return b.role == Code }) {
		return false
	}
	sentences, size := 0, 0 // by how much the code leads
	for _, block := range b.blocks {
		side := -1
		if block.role == Code {
			side = 1
		}
		size += side * len(block.text)
		for word := range strings.FieldsSeq(block.text) {
			if len(word) > 3 && !strings.Contains(word, "..") && words.EndsSentence(word) {
				sentences += side
			}
		}
	}
	return cmp.Or(sentences, size) > 0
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
