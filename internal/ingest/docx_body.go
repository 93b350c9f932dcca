package ingest

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// wordBody follows the elements of a Word document's main part.
type wordBody struct {
	out    builder
	styles map[string]role
	// open lists the names of the elements that the decoder is inside.
	open []string
	// paragraphs has more than one entry inside a text box.
	paragraphs []*wordParagraph
	// rows holds the open table rows, as their cells' paragraphs.
	rows [][][]*wordParagraph
	// skipFrom is the depth of the element being passed over, or 0.
	skipFrom int
	// carried is the text of a paragraph whose end was deleted.
	carried string
}

type wordParagraph struct {
	text   strings.Builder
	role   role
	merged bool
}

func readWordBody(decoder *xml.Decoder, styles map[string]role) (Document, error) {
	w := wordBody{styles: styles}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			w.out.add(w.carried, body)
			return w.out.document(), nil
		}
		if err != nil {
			return Document{}, errDamagedDOCX
		}
		if err := w.take(token); err != nil {
			return Document{}, err
		}
	}
}

func (w *wordBody) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		if w.open = append(w.open, token.Name.Local); len(w.open) > maxNesting {
			return errNesting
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
			w.write(string(token))
		}
	}
	return nil
}

// at tells whether the innermost open elements are these.
func (w *wordBody) at(names ...string) bool {
	return len(w.open) >= len(names) && slices.Equal(w.open[len(w.open)-len(names):], names)
}

func (w *wordBody) write(text string) {
	if last := len(w.paragraphs) - 1; last >= 0 {
		w.paragraphs[last].text.WriteString(text)
	}
}

func (w *wordBody) start(element xml.StartElement) {
	switch name := element.Name.Local; name {
	case "p":
		w.paragraphs = append(w.paragraphs, &wordParagraph{})
		w.write(w.carried)
		w.carried = ""
	case "tr":
		w.rows = append(w.rows, nil)
	case "tc":
		if last := len(w.rows) - 1; last >= 0 {
			w.rows[last] = append(w.rows[last], nil)
		}
	case "tab", "ptab":
		w.write(" ")
	case "br", "cr":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "vanish":
		if off := slices.Contains([]string{"0", "false", "off"}, valueOf(element)); !off && w.at("r", "rPr", name) {
			w.skipFrom = len(w.open) - 2
		}
	case "del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt":
		// Old text and properties, a second copy of a text box, ruby glosses.
		w.property(element)
		w.skipFrom = len(w.open)
	default:
		w.property(element)
	}
}

// property notes what an element says of the paragraph that it is in.
func (w *wordBody) property(element xml.StartElement) {
	if len(w.paragraphs) == 0 {
		return
	}
	paragraph := w.paragraphs[len(w.paragraphs)-1]
	switch {
	case w.at("pPr", "pStyle"):
		paragraph.role = cmp.Or(w.styles[valueOf(element)], roleOfStyle(valueOf(element)))
	case w.at("pPr", "outlineLvl") && isOutlineLevel(valueOf(element)):
		paragraph.role = heading
	case w.at("pPr", "numPr", "numId") && valueOf(element) != "0":
		paragraph.role = cmp.Or(paragraph.role, listItem)
	case w.at("pPr", "rPr", "del"):
		paragraph.merged = true
	}
}

func (w *wordBody) end(name string) {
	switch name {
	case "p":
		last := len(w.paragraphs) - 1
		paragraph := w.paragraphs[last]
		w.paragraphs = w.paragraphs[:last]
		w.emit(paragraph)
	case "tr":
		last := len(w.rows) - 1
		row := w.rows[last]
		w.rows = w.rows[:last]
		w.emitRow(row)
	}
}

func (w *wordBody) emit(paragraph *wordParagraph) {
	switch row := len(w.rows) - 1; {
	case paragraph.merged:
		w.carried = paragraph.text.String()
	case row >= 0 && len(w.rows[row]) > 0:
		cell := &w.rows[row][len(w.rows[row])-1]
		*cell = append(*cell, paragraph)
	default:
		w.out.add(paragraph.text.String(), paragraph.role)
	}
}

// emitRow writes a row of values as one line, and a row of prose as its paragraphs.
func (w *wordBody) emitRow(cells [][]*wordParagraph) {
	line := &wordParagraph{}
	for _, cell := range cells {
		if len(cell) > 1 || len(cell) == 1 && (cell[0].text.Len() > longestCell || cell[0].role != body) {
			for _, paragraph := range slices.Concat(cells...) {
				w.emit(paragraph)
			}
			return
		}
		for _, paragraph := range cell {
			line.text.WriteString(tidy(paragraph.text.String()) + "\t")
		}
	}
	w.emit(line)
}

func valueOf(element xml.StartElement) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == "val" {
			return attr.Value
		}
	}
	return ""
}
