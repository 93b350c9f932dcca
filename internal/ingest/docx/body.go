package docx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// wordBody follows the elements of a Word document's main part.
type wordBody struct {
	out    plain.Builder
	styles wordStyles
	work   *budget.Budget
	// open lists the elements that the decoder is inside.
	open []wordElement
	// paragraphs has more than one entry inside a text box.
	paragraphs []*wordParagraph
	// rows holds the open table rows, as their cells' paragraphs.
	rows [][][]*wordParagraph
	// held counts their cells and paragraphs.
	held int
	// skipFrom is the depth of the element being passed over, or 0.
	skipFrom int
	// carried is the text of a paragraph whose end was deleted.
	carried []byte
}

type wordElement struct {
	name string
	// start is where its text begins in its paragraph.
	start int
	// opener, separator and closer are the signs of a formula's brackets or sum.
	opener, separator, closer string
}

type wordParagraph struct {
	text   []byte
	role   plain.Role
	merged bool
	// proportional is set once it has words in a font that is not monospaced.
	proportional bool
	// format is its style's, and run is that of the run being read.
	format, run wordFormat
	// shifted is where the raised or lowered text at the end begins, which is
	// spelled once it is whole, since it may span runs.
	shifted   int
	shiftedBy string
}

func readWordBody(work *budget.Budget, decoder *xml.Decoder, styles wordStyles) (plain.Document, error) {
	w := wordBody{work: work, styles: styles, paragraphs: []*wordParagraph{{}}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			w.out.Add(string(w.carried), plain.Body)
			return w.out.Document(), nil
		}
		if err != nil {
			return plain.Document{}, cmp.Or(work.Err(), errDamaged)
		}
		if err := w.take(token); err != nil {
			return plain.Document{}, err
		}
	}
}

func (w *wordBody) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		if w.open = append(w.open, wordElement{name: token.Name.Local, start: len(w.paragraph().text)}); len(w.open) > budget.MaxNesting {
			return budget.ErrNesting
		}
		if w.held > budget.MaxTableCells {
			return budget.ErrTableCells
		}
		if w.skipFrom == 0 {
			w.start(token)
		}
	case xml.EndElement:
		if w.skipFrom == 0 {
			w.end(token.Name.Local)
		} else if w.skipFrom == len(w.open) {
			w.skipFrom = 0
		}
		w.open = w.open[:len(w.open)-1]
	case xml.CharData:
		if w.skipFrom == 0 && w.at("t") {
			w.write(w.paragraph().run.spell(string(token)))
		}
	}
	return nil
}

// at tells whether the innermost open elements are these.
func (w *wordBody) at(names ...string) bool {
	return len(w.open) >= len(names) &&
		slices.EqualFunc(w.open[len(w.open)-len(names):], names, func(e wordElement, name string) bool { return e.name == name })
}

func (w *wordBody) paragraph() *wordParagraph { return w.paragraphs[len(w.paragraphs)-1] }

// write adds to the text of the run being read.
func (w *wordBody) write(text string) {
	p := w.paragraph()
	if p.run.unseen() {
		return
	}
	p.proportional = p.proportional || strings.TrimSpace(text) != "" && !notation.IsMonospacedFont(p.run.font)
	if shift := p.run.shift(); shift != p.shiftedBy {
		p.settle()
		p.shifted, p.shiftedBy = len(p.text), shift
	}
	p.text = append(p.text, text...)
}

// settle spells the raised or lowered text that the paragraph ends in.
func (p *wordParagraph) settle() {
	switch p.shiftedBy {
	case "superscript":
		p.rewrite(p.shifted, notation.Raised)
	case "subscript":
		p.rewrite(p.shifted, func(_ rune, text string) string { return notation.Lowered(text) })
	}
	p.shiftedBy = ""
}

// rewrite changes the text from start on, given the character before it.
func (p *wordParagraph) rewrite(start int, change func(before rune, text string) string) {
	start = min(start, len(p.text))
	before, _ := utf8.DecodeLastRune(p.text[:start])
	p.text = append(p.text[:start], change(before, string(p.text[start:]))...)
}

func (w *wordBody) start(element xml.StartElement) {
	switch p := w.paragraph(); element.Name.Local {
	case "p":
		w.paragraphs = append(w.paragraphs, &wordParagraph{text: w.carried, proportional: len(w.carried) > 0})
		w.carried = nil
	case "r":
		p.run = p.format
	case "tr":
		w.rows = append(w.rows, nil)
	case "tc":
		if last := len(w.rows) - 1; last >= 0 {
			w.rows[last], w.held = append(w.rows[last], nil), w.held+1
		}
	case "tab", "ptab":
		w.write(" ")
	case "br", "cr":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "sym":
		w.write(symbolOf(element))
	case "txbxContent":
		if p.run.unseen() {
			w.skipFrom = len(w.open)
		}
	case "del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt":
		// Old text and properties, a second copy of a text box, ruby glosses.
		w.property(element)
		w.skipFrom = len(w.open)
	default:
		w.property(element)
		w.startFormula(element)
	}
}

// property notes what an element says of the paragraph or run that it is in.
func (w *wordBody) property(element xml.StartElement) {
	switch p, name, value := w.paragraph(), element.Name.Local, attributeOf(element.Attr, "val"); {
	case w.at("pPr", "pStyle"):
		style := w.styles.named(value)
		p.role, p.format = style.role, style.format
	case w.at("pPr", "outlineLvl"):
		p.role = outlined(p.role, value)
	case w.at("pPr", "numPr", "numId") && value != "0":
		p.role = cmp.Or(p.role, plain.ListItem)
	case w.at("sdt", "sdtPr", "docPartObj", "docPartGallery") && value == "Table of Contents":
		w.skipFrom = len(w.open) - 3
	case w.at("pPr", "rPr", "del"):
		p.merged = true
	case w.at("r", "rPr", "rStyle"):
		p.run = p.run.with(w.styles[value].format)
	case w.at("r", "rPr", name):
		p.run.set(name, element.Attr)
	}
}

func (w *wordBody) end(name string) {
	switch name {
	case "p":
		paragraph := w.paragraph()
		paragraph.settle()
		w.paragraphs = w.paragraphs[:len(w.paragraphs)-1]
		w.emit(paragraph)
	case "tr":
		last := len(w.rows) - 1
		row := w.rows[last]
		if w.rows = w.rows[:last]; last == 0 {
			w.held = 0
		}
		w.emitRow(row)
	default:
		w.endFormula()
	}
}

func (w *wordBody) emit(paragraph *wordParagraph) {
	switch row := len(w.rows) - 1; {
	case paragraph.merged:
		w.carried = paragraph.text
	case row >= 0 && len(w.rows[row]) > 0:
		cell := &w.rows[row][len(w.rows[row])-1]
		*cell, w.held = append(*cell, paragraph), w.held+1
	case paragraph.role == plain.Body && !paragraph.proportional:
		w.out.Add(string(paragraph.text), plain.Code)
	default:
		w.out.Add(string(paragraph.text), paragraph.role)
	}
}

// emitRow writes a row of values as one line, and a row of prose as its paragraphs.
func (w *wordBody) emitRow(cells [][]*wordParagraph) {
	line := &wordParagraph{proportional: true}
	for _, cell := range cells {
		if len(cell) > 1 || len(cell) == 1 && (len(cell[0].text) > plain.LongestCell || cell[0].role != plain.Body) {
			for _, paragraph := range slices.Concat(cells...) {
				w.emit(paragraph)
			}
			return
		}
		for _, paragraph := range cell {
			line.text = append(line.text, plain.Tidy(string(paragraph.text))+"\t"...)
		}
	}
	w.emit(line)
}

func attributeOf(attributes []xml.Attr, name string) string {
	for _, attr := range attributes {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
