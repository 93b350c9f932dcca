package html

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// keepShown makes a page's text what a sighted reader takes it to say. Hidden
// and struck-out words go, and raised ones and formulas are spelled out.
func keepShown(work *budget.Budget, page *html.Node, scripted bool) {
	s := shown{sheet: styleSheetOf(work, page), scripted: scripted}
	s.children(page)
}

type shown struct {
	sheet *styleSheet
	// scripted is set for a web page, whose scripts reveal what its styles hide.
	scripted bool
	// last is the character before the node being visited.
	last rune
	// gap is set where words for screen readers were taken out. They may be all
	// that parts two figures.
	gap bool
	// symbol is set inside the Symbol font, and formula right after MathML.
	symbol, formula bool
}

func (s *shown) children(parent *html.Node) {
	for next := parent.FirstChild; next != nil; {
		node := next
		next = node.NextSibling
		if node.Type == html.TextNode {
			s.text(node)
		} else if node.Type == html.ElementNode && !s.element(node) {
			parent.RemoveChild(node)
		}
	}
}

func (s *shown) text(node *html.Node) {
	if s.symbol {
		node.Data = strings.Map(notation.Symbol, node.Data)
	}
	if s.gap {
		node.Data = notation.Apart(s.last, node.Data) + node.Data
	}
	s.last, _ = utf8.DecodeLastRuneInString(node.Data)
	s.gap, s.formula = false, s.formula && strings.TrimSpace(node.Data) == ""
}

// element rewrites an element, or returns false for one that is not shown.
func (s *shown) element(node *html.Node) bool {
	style := s.sheet.of(node)
	if s.scripted && isBlock(node) {
		maps.DeleteFunc(style, func(name, _ string) bool { return !strings.HasPrefix(name, "text-decoration") })
	}
	maps.Copy(style, parseStyle(attribute(node, "style")))
	switch math := formulaIn(node); {
	case node.DataAtom == atom.Html, node.DataAtom == atom.Body:
		// Scripts reveal these, whatever their style.
	case math != nil:
		// MathML is often hidden, and shown by a picture or a copy that follows.
		text, displayed := linear(math), attribute(math, "display") == "block"
		s.replace(node, notation.Apart(s.last, text)+text)
		s.formula = true
		if displayed {
			rename(node, atom.Pre)
		}
		return true
	case node.DataAtom == atom.Noscript:
		return false
	case isUnread(node) && node.DataAtom != atom.Button:
		return true
	case style.hidden(), !s.scripted && style.collapsed(), hasAttribute(node, "hidden"), style.struck(), isStruck(node), isFootnoteMark(node), isPermalink(node),
		attribute(node, "aria-hidden") == "true" && (s.formula || slices.ContainsFunc(namesOf(node), namesIcon)):
		return false
	case style.offScreen(), slices.ContainsFunc(namesOf(node), namesHidden) && weigh(node).text <= largestFurniture:
		s.gap = true
		return false
	}
	before, outer := s.last, s.symbol
	if font := cmp.Or(style["font-family"], attribute(node, "face")); font != "" {
		s.symbol = notation.IsSymbolFont(font)
	}
	s.children(node)
	s.symbol = outer
	if isDisplayedTeX(node) {
		rename(node, atom.Pre)
	}
	switch {
	case isBlock(node):
		s.last = ' '
	case node.DataAtom == atom.Sup, style["vertical-align"] == "super":
		s.replace(node, notation.Raised(before, rawText(node)))
	case node.DataAtom == atom.Sub, style["vertical-align"] == "sub":
		s.replace(node, notation.Lowered(rawText(node)))
	case node.DataAtom == atom.Q:
		node.InsertBefore(textNode("“"), node.FirstChild)
		node.AppendChild(textNode("”"))
	}
	return true
}

// replace makes an element a plain <span> of text, unless it holds blocks.
func (s *shown) replace(node *html.Node, text string) {
	if find(node, isBlock) != nil {
		return
	}
	for node.FirstChild != nil {
		node.RemoveChild(node.FirstChild)
	}
	rename(node, atom.Span)
	node.Attr = nil
	node.AppendChild(textNode(text))
	s.last, _ = utf8.DecodeLastRuneInString(text)
}

func isStruck(node *html.Node) bool {
	return node.DataAtom == atom.Del || node.DataAtom == atom.S || node.DataAtom == atom.Strike
}

// isFootnoteMark tells a superscript that is a link within the page.
func isFootnoteMark(node *html.Node) bool {
	hasTarget := func(n *html.Node) bool { return n.DataAtom == atom.A && strings.Contains(attribute(n, "href"), "#") }
	switch {
	case attribute(node, "role") == "doc-noteref", attribute(node, "role") == "doc-backlink":
		return true
	case node.DataAtom != atom.Sup:
		return false
	case node.PrevSibling == nil && hasTarget(node.Parent):
		return true
	}
	return find(node, hasTarget) != nil
}

// isPermalink tells the sign, such as "¶", by which a heading links to itself.
func isPermalink(node *html.Node) bool {
	return isJump(node) && roleOf(node.Parent).IsHeading() && plain.Letters(rawText(node)) == ""
}

// namesHidden tells the names that style sheets keep off the screen.
func namesHidden(name string) bool {
	switch name {
	case "sronly", "forsr", "screenreader", "visuallyhidden", "hiddenvisually", "offscreen", "assistivetext", "tooltiptext", "tooltipcontent":
		return true
	}
	return false
}

// namesIcon tells an icon, which a font may draw from a word.
func namesIcon(name string) bool { return name == "icon" || name == "icons" || name == "symbols" }

// formulaIn returns the <math> that an inline element is or only wraps, or nil.
func formulaIn(node *html.Node) *html.Node {
	if node.DataAtom == atom.Math {
		return node
	}
	if inner := node.FirstChild; node.DataAtom == atom.Span && inner != nil && inner == node.LastChild && inner.DataAtom == atom.Math {
		return inner
	}
	return nil
}

// isDisplayedTeX tells an element that only holds a formula for a script to set on a line of its own.
func isDisplayedTeX(node *html.Node) bool {
	if !hasText(node.FirstChild) || node.FirstChild != node.LastChild || node.DataAtom == atom.Code {
		return false
	}
	text := strings.TrimSpace(node.FirstChild.Data)
	return strings.HasPrefix(text, `\[`) && strings.HasSuffix(text, `\]`) || len(text) > 4 && strings.HasPrefix(text, "$$") && strings.Index(text[2:], "$$") == len(text)-4
}

// linear writes MathML on one line.
func linear(node *html.Node) string {
	if node.Type == html.TextNode {
		return strings.TrimSpace(node.Data)
	}
	var parts []string
	for child := range node.ChildNodes() {
		if text := linear(child); text != "" || child.Type == html.ElementNode {
			parts = append(parts, text)
		}
	}
	switch name := node.Data; {
	case node.Type != html.ElementNode, strings.HasPrefix(name, "annotation"), name == "mphantom":
		return ""
	case name == "mfrac" && len(parts) == 2:
		return notation.Group(parts[0]) + "/" + notation.Group(parts[1])
	case name == "msup" && len(parts) == 2:
		return parts[0] + notation.Raised(0, parts[1])
	case (name == "msub" || name == "munder") && len(parts) == 2:
		return parts[0] + notation.Lowered(parts[1])
	case (name == "msubsup" || name == "munderover") && len(parts) == 3:
		return parts[0] + notation.Lowered(parts[1]) + notation.Raised(0, parts[2])
	case name == "mroot" && len(parts) == 2:
		return notation.Raised(0, parts[1]) + "√" + notation.Group(parts[0])
	case name == "msqrt":
		return "√" + notation.Group(strings.Join(parts, ""))
	}
	var text []byte
	for _, part := range parts {
		last, _ := utf8.DecodeLastRune(text)
		text = append(append(text, notation.Apart(last, part)...), part...)
	}
	return string(text)
}
