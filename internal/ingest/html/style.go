package html

import (
	"maps"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// style holds CSS properties and their values, in lower case.
type style map[string]string

func parseStyle(declarations string) style {
	if declarations == "" {
		return nil
	}
	s := style{}
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			s[strings.TrimSpace(name)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		}
	}
	return s
}

func (s style) hidden() bool { return s["display"] == "none" || s["visibility"] == "hidden" }

func (s style) struck() bool {
	return strings.Contains(s["text-decoration"]+s["text-decoration-line"], "line-through")
}

// offScreen tells the ways of showing text to screen readers alone.
func (s style) offScreen() bool {
	far := func(length string) bool { return plain.Number(strings.TrimRight(length, "pxrem")) <= -999 }
	speck := func(length string) bool { return length == "1px" || length == "0" || length == "0px" }
	placed := s["position"] == "absolute" || s["position"] == "fixed"
	return far(s["text-indent"]) || placed && (far(s["left"]) || far(s["top"]) || speck(s["width"]) && speck(s["height"]) ||
		strings.HasPrefix(s["clip"], "rect(0") || strings.HasPrefix(s["clip"], "rect(1px") || s["clip-path"] == "inset(50%)")
}

// small tells a font size of at most three quarters of a browser's default.
func (s style) small() bool {
	if s["font-size"] == "" {
		return false
	}
	for unit, largest := range map[string]float64{"px": 12, "pt": 9, "em": 0.75, "rem": 0.75, "%": 75} {
		size, hasUnit := strings.CutSuffix(s["font-size"], unit)
		if value, err := strconv.ParseFloat(size, 64); hasUnit && err == nil {
			return 0 < value && value <= largest
		}
	}
	return false
}

// styleSheet holds the rules of a page's <style> elements that name one class
// and hold on every screen. Word processors export their formatting so.
type styleSheet map[string]string

func styleSheetOf(page *html.Node) styleSheet {
	sheet := styleSheet{}
	for node := range page.Descendants() {
		if node.DataAtom == atom.Style && node.FirstChild != nil && !strings.Contains(attribute(node, "media"), "print") {
			sheet.add(withoutComments(node.FirstChild.Data))
		}
	}
	return sheet
}

func withoutComments(css string) string {
	var rules strings.Builder
	for css = strings.TrimPrefix(strings.TrimSpace(css), "<!--"); css != ""; {
		before, comment, _ := strings.Cut(css, "/*")
		rules.WriteString(before)
		_, css, _ = strings.Cut(comment, "*/")
	}
	return rules.String()
}

func (sheet styleSheet) add(css string) {
	const longestRule = 1 << 10 // bytes
	depth := 0
	for rule := range strings.SplitSeq(css, "}") {
		if selectors, declarations, ok := strings.Cut(rule, "{"); ok && depth == 0 && len(rule) <= longestRule {
			for selector := range strings.SplitSeq(selectors, ",") {
				class, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(selector), "span"), ".")
				if ok && !strings.ContainsAny(class, " .:[>+~") {
					sheet[class] = declarations
				}
			}
		}
		depth = max(0, depth+strings.Count(rule, "{")-1)
	}
}

// of returns an element's style. A block takes none from the sheet, since
// scripts reveal the blocks that a sheet hides.
func (sheet styleSheet) of(node *html.Node) style {
	own := parseStyle(attribute(node, "style"))
	if len(sheet) == 0 || isBlock(node) {
		return own
	}
	all := style{}
	const enough = 256 // bytes
	classes := attribute(node, "class")
	for class := range strings.FieldsSeq(classes[:min(len(classes), enough)]) {
		maps.Copy(all, parseStyle(sheet[class]))
	}
	maps.Copy(all, own)
	return all
}
