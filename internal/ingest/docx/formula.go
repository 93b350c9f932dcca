package docx

import (
	"encoding/xml"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
)

// A formula (ECMA-376, 22.1) is written on one line. Its runs are read like any
// others, and each part is respelled when it ends.

func (w *wordBody) startFormula(element xml.StartElement) {
	last, value := len(w.open)-1, attributeOf(element.Attr, "val")
	switch {
	case w.at("oMath"):
		w.paragraph().settle()
	case w.at("d"):
		w.open[last].opener, w.open[last].separator, w.open[last].closer = "(", "|", ")"
	case w.at("nary"):
		w.open[last].opener = "∫"
	case w.at("d", "dPr", "begChr"), w.at("nary", "naryPr", "chr"):
		w.open[last-2].opener = value
	case w.at("d", "dPr", "sepChr"):
		w.open[last-2].separator = value
	case w.at("d", "dPr", "endChr"):
		w.open[last-2].closer = value
	}
}

func (w *wordBody) endFormula() {
	if len(w.open) < 2 {
		return
	}
	element, parent := w.open[len(w.open)-1], w.open[len(w.open)-2]
	var change func(before rune, text string) string
	switch {
	case w.at("oMathPara"):
		change = func(rune, string) string { return "\n" } // It stands on a line of its own, and is no prose.
	case w.at("f", "num"):
		change = func(before rune, text string) string { return notation.Apart(before, text) + notation.Group(text) }
	case w.at("f", "den"):
		change = func(_ rune, text string) string { return "/" + notation.Group(text) }
	case w.at("sup"), w.at("rad", "deg"):
		change = func(_ rune, text string) string { return notation.Raised(0, text) }
	case w.at("sub"), w.at("limLow", "lim"):
		change = func(_ rune, text string) string { return notation.Lowered(text) }
	case w.at("rad", "e"):
		change = func(_ rune, text string) string { return "√" + notation.Group(text) }
	case w.at("d", "e"), w.at("mr", "e"), w.at("eqArr", "e"):
		change = func(_ rune, text string) string { return text + parent.separator + " " }
	case w.at("d"), w.at("nary"):
		change = func(_ rune, text string) string {
			return element.opener + strings.TrimSuffix(text, element.separator+" ") + element.closer
		}
	default:
		return
	}
	// Each level of a formula writes its text again. The next read fails if that was too much.
	_ = w.work.Spend(int64(max(0, len(w.paragraph().text)-element.start)))
	w.paragraph().settle()
	w.paragraph().rewrite(element.start, change)
}
