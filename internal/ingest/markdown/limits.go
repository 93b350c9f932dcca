package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

// Goldmark takes no context, and its time grows with the square of a list's
// depth, of a paragraph's open brackets and of a table's side.

// checkShape refuses the shapes that cannot be stopped midway. A table's short
// rows are padded, so a small file can make a vast one.
func checkShape(markdown string) error {
	columns, rows := 0, 0
	for line := range strings.Lines(markdown) {
		content := strings.TrimSpace(line)
		if content == "" {
			columns, rows = 0, 0
			continue
		}
		prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*"))]
		if strings.Count(prefix, ">")+strings.Count(prefix, " ")/2 > budget.MaxNesting {
			return budget.ErrNesting
		}
		if columns, rows = max(columns, strings.Count(line, "|")), rows+1; columns*rows > budget.MaxTableCells {
			return budget.ErrTableCells
		}
	}
	return nil
}

// bytesPerStep is how far a plain search gets in a step of the budget.
const bytesPerStep = 16

// brake is a parser that parses nothing. Goldmark asks it at each mark, from
// which it may search the rest of the paragraph.
type brake struct{ work *budget.Budget }

func (brake) Trigger() []byte { return []byte("![]`*_~<") }

func (b brake) Parse(paragraph ast.Node, _ text.Reader, _ parser.Context) ast.Node {
	lines := paragraph.Lines()
	b.work.Charge(int64(lines.At(lines.Len()-1).Stop-lines.At(0).Start) / bytesPerStep)
	return nil
}

// brakingReader pays for each look at a line, which Goldmark takes for each open list.
type brakingReader struct {
	text.Reader
	work *budget.Budget
}

func (r brakingReader) PeekLine() ([]byte, text.Segment) {
	const steps = 64
	line, at := r.Reader.PeekLine()
	r.work.Charge(steps + int64(len(line))/bytesPerStep)
	return line, at
}

// paidText gathers the HTML, which repeats a link's address at each use of its label.
type paidText struct {
	text strings.Builder
	work *budget.Budget
}

func (p *paidText) Write(piece []byte) (int, error) {
	const stepsPerByte = 8
	p.work.Charge(stepsPerByte * int64(len(piece)))
	return p.text.Write(piece)
}
