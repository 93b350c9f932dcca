package html

import (
	"slices"

	"golang.org/x/net/html"
)

// smallPrintMark is an attribute that outlasts Readability, which drops styles.
const smallPrintMark = "data-small-print"

// markSmallPrint marks the elements whose own style sets them in small type. Styles
// are of no use after that, and Readability is slow to search them.
func markSmallPrint(page *html.Node) {
	for node := range page.Descendants() {
		if parseStyle(attribute(node, "style")).small() {
			node.Attr = append(node.Attr, html.Attribute{Key: smallPrintMark, Val: "true"})
		}
		node.Attr = slices.DeleteFunc(node.Attr, func(attr html.Attribute) bool { return attr.Key == "style" })
	}
}

// removeSmallPrint takes out the blocks in small type that close a story, such as
// a company's description of itself, unless they are much of what it is.
func removeSmallPrint(story *html.Node) {
	var closing []*html.Node
	size := 0
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		switch {
		case hasText(node):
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
