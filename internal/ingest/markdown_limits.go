package ingest

import (
	"context"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Goldmark takes no context, and its time grows with the square of a list's
// depth, of a paragraph's open brackets and of a table's side.

// maxTableCells bounds a table's columns times its rows. Short rows are padded,
// so a small file can make a vast table.
const maxTableCells = maxTags

var errTableCells = fmt.Errorf("one of its tables has more cells than the limit of %d", maxTableCells)

var errSlowMarkdown = fmt.Errorf("its Markdown takes longer to read than the limit of %v", parseTimeout)

// checkMarkdownShape refuses the shapes that cannot be stopped midway.
func checkMarkdownShape(markdown string) error {
	columns, rows := 0, 0
	for line := range strings.Lines(markdown) {
		content := strings.TrimSpace(line)
		if content == "" {
			columns, rows = 0, 0
			continue
		}
		prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*"))]
		if strings.Count(prefix, ">")+strings.Count(prefix, " ")/2 > maxNesting {
			return errNesting
		}
		if columns, rows = max(columns, strings.Count(line, "|")), rows+1; columns*rows > maxTableCells {
			return errTableCells
		}
	}
	return nil
}

// brake is a parser that parses nothing. Goldmark asks it at each mark and each
// line, and once the context has ended it unwinds the parse with a panic.
type brake struct{ ctx context.Context }

func (b brake) check() {
	if err := b.ctx.Err(); err != nil {
		panic(err)
	}
}

func (brake) Trigger() []byte { return []byte("![]`*_~<") }

func (b brake) Parse(ast.Node, text.Reader, parser.Context) ast.Node {
	b.check()
	return nil
}

type brakingReader struct {
	text.Reader
	brake
}

func (r brakingReader) AdvanceLine() {
	r.check()
	r.Reader.AdvanceLine()
}

// parse returns the tree of source, or the cause of the context's end.
func (b brake) parse(p parser.Parser, source []byte) (tree ast.Node, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err = context.Cause(b.ctx); err == nil {
				panic(cause)
			}
		}
	}()
	return p.Parse(brakingReader{text.NewReader(source), b}), nil
}
