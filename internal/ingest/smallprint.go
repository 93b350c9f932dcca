package ingest

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// smallPrintMark is an attribute that outlasts Readability, which drops styles.
const smallPrintMark = "data-small-print"

// markSmallPrint marks the elements whose own style sets them in small type.
func markSmallPrint(page *html.Node) {
	for node := range page.Descendants() {
		if setsSmallType(attribute(node, "style")) {
			node.Attr = append(node.Attr, html.Attribute{Key: smallPrintMark, Val: "true"})
		}
	}
}

// setsSmallType tells a font size of at most three quarters of a browser's default.
func setsSmallType(style string) bool {
	_, size, found := strings.Cut(style, "font-size:")
	if !found {
		return false
	}
	size, _, _ = strings.Cut(size, ";")
	for unit, largest := range map[string]float64{"px": 12, "pt": 9, "em": 0.75, "rem": 0.75, "%": 75} {
		number, hasUnit := strings.CutSuffix(strings.TrimSpace(size), unit)
		if value, err := strconv.ParseFloat(number, 64); hasUnit && err == nil {
			return 0 < value && value <= largest
		}
	}
	return false
}

// removeSmallPrint takes out the blocks in small type that close a story, such as
// a company's description of itself, unless they are much of what it is.
func removeSmallPrint(story *html.Node) {
	var closing []*html.Node
	size := 0
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		switch {
		case node.Type == html.TextNode && strings.TrimSpace(node.Data) != "":
			closing, size = closing[:0], 0
		case node != story && isBlock(node) && attribute(node, smallPrintMark) != "":
			closing, size = append(closing, node), size+weigh(node).text
		case !isUnread(node):
			for child := range node.ChildNodes() {
				visit(child)
			}
		}
	}
	visit(story)
	if size == 0 || 3*size > weigh(story).text {
		return
	}
	for _, node := range closing {
		node.Parent.RemoveChild(node)
	}
}
