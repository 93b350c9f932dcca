package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

func attribute(node *html.Node, name string) string {
	for _, attr := range node.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

func hasAttribute(node *html.Node, name string) bool {
	return slices.ContainsFunc(node.Attr, func(attr html.Attribute) bool { return attr.Key == name })
}

func rename(node *html.Node, to atom.Atom) {
	node.DataAtom, node.Data, node.Namespace = to, to.String(), ""
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// is returns a test for the given kinds of element.
func is(kinds ...atom.Atom) func(*html.Node) bool {
	return func(node *html.Node) bool { return slices.Contains(kinds, node.DataAtom) }
}

// find returns the first node below root that passes a test, or nil.
func find(root *html.Node, test func(*html.Node) bool) *html.Node {
	for node := range root.Descendants() {
		if test(node) {
			return node
		}
	}
	return nil
}

// closest returns the innermost node around node that passes a test, or nil.
func closest(node *html.Node, test func(*html.Node) bool) *html.Node {
	for outer := range node.Ancestors() {
		if test(outer) {
			return outer
		}
	}
	return nil
}

func contains(outer, node *html.Node) bool {
	return node != nil && (node == outer || closest(node, func(n *html.Node) bool { return n == outer }) != nil)
}

// textOf returns a node's text on one line.
func textOf(node *html.Node) string { return plain.Tidy(flatten(node).Text) }

// rawText returns a node's text with its spaces as they stand.
func rawText(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode && !isUnread(inner.Parent) {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}

// weight counts the text below a node, in bytes and without whitespace at the
// ends of its runs.
type weight struct {
	text, linked int
	links        int
	// jumps is the part of linked that leads to a place in the same page.
	jumps int
}

// isLink tells a block that is little else.
func (w weight) isLink() bool { return w.linked > 0 && 10*w.linked >= 8*w.text }

// isJump tells a link within the page.
func isJump(node *html.Node) bool {
	return node.DataAtom == atom.A && strings.HasPrefix(attribute(node, "href"), "#")
}

// prune removes the elements below node that unwanted picks, innermost first. It
// returns the weight of node as it was.
func prune(node *html.Node, unwanted func(*html.Node, weight) bool) weight {
	var total weight
	if node.Type == html.TextNode {
		total.text = len(strings.TrimSpace(node.Data))
	}
	if isUnread(node) {
		return total
	}
	for child := node.FirstChild; child != nil; {
		next, below := child.NextSibling, prune(child, unwanted)
		total = weight{total.text + below.text, total.linked + below.linked, total.links + below.links, total.jumps + below.jumps}
		if child.Type == html.ElementNode && unwanted(child, below) {
			node.RemoveChild(child)
		}
		child = next
	}
	if node.DataAtom == atom.A && attribute(node, "href") != "" && total.text > 0 {
		total.linked, total.links = total.text, 1
		if isJump(node) {
			total.jumps = total.text
		}
	}
	return total
}

func weigh(node *html.Node) weight {
	return prune(node, func(*html.Node, weight) bool { return false })
}
