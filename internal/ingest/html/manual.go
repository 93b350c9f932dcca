package html

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// Readability is made for news. Of a manual it may keep one chapter, and it drops
// headings in wrappers and sections with many links or a name such as "related-work".

// fewestSections tells a manual from a story with a few subheadings.
const fewestSections = 5

// removeContents takes out each list of links within the page, with its title.
func removeContents(page *html.Node) {
	const fewestEntries = 3
	isList := is(atom.Ul, atom.Ol, atom.Dl)
	shortenJumps(page)
	var titles []*html.Node
	prune(page, func(node *html.Node, w weight) bool {
		// An entry's number may stand outside its link.
		if !isList(node) && node.DataAtom != atom.Nav || w.links < fewestEntries || 10*w.jumps < 7*w.text {
			return false
		}
		titles = append(titles, blockBefore(node))
		return true
	})
	for _, title := range titles {
		if title != nil && title.Parent != nil && weigh(title).text < plain.ShortestProse && plain.CueContents.Is(textOf(title)) {
			title.Parent.RemoveChild(title)
		}
	}
}

// shortenJumps rewrites links such as "guide.html#fares" as "#fares", where the page has that place.
func shortenJumps(page *html.Node) {
	places := map[string]bool{}
	for node := range page.Descendants() {
		places[cmp.Or(attribute(node, "id"), attribute(node, "name"))] = true
	}
	for node := range page.Descendants() {
		for i, attr := range node.Attr {
			if file, place, _ := strings.Cut(attr.Val, "#"); attr.Key == "href" && place != "" && places[place] && !strings.Contains(file, "/") {
				node.Attr[i].Val = "#" + place
			}
		}
	}
}

// blockBefore returns the element before a node or before the wrappers that it opens, or nil.
func blockBefore(node *html.Node) *html.Node {
	for ; node != nil; node = node.Parent {
		for before := node.PrevSibling; before != nil; before = before.PrevSibling {
			if before.Type == html.ElementNode {
				return before
			}
		}
	}
	return nil
}

// forgetAnchors removes the ids that a manual makes of its headings' words. They
// tell what a section is about, and not that it is furniture.
func forgetAnchors(page *html.Node) {
	var anchors []*html.Node
	for node := range page.Descendants() {
		if id := plain.Letters(attribute(node, "id")); id != "" {
			if heading := headingOf(node); heading != nil && strings.Contains(plain.Letters(rawText(heading)), id) {
				anchors = append(anchors, node)
			}
		}
	}
	if len(anchors) < fewestSections {
		return
	}
	for _, node := range anchors {
		node.Attr = slices.DeleteFunc(node.Attr, func(attr html.Attribute) bool { return attr.Key == "id" })
	}
}

// headingOf returns the heading that an element is or opens with, or nil. One
// that links to another page is a teaser's, and does not count.
func headingOf(node *html.Node) *html.Node {
	const deepest = 6
	for depth := 0; node != nil && depth < deepest; depth++ {
		if roleOf(node).IsHeading() {
			if w := weigh(node); w.text > plain.LongestHeading || 2*(w.linked-w.jumps) >= w.text {
				return nil
			}
			return node
		}
		node = firstFrom(node.FirstChild)
		for node != nil && node.Type == html.ElementNode && node.FirstChild == nil {
			node = firstFrom(node.NextSibling)
		}
	}
	return nil
}

// manualAround returns the page's own element that holds a story and the sections
// beside it, if that is a long text under many headings, or else nil.
func manualAround(story *html.Node, blocks []*html.Node) *html.Node {
	const shortest = 10_000 // bytes
	var root *html.Node
	around := map[*html.Node]int{}
	kept := 0
	for node := range story.Descendants() {
		if hasAttribute(node, blockNumber) && find(node, isBlock) == nil {
			root, kept = blocks[numberOf(node)], kept+1
			for outer := root; outer != nil; outer = outer.Parent {
				around[outer]++
			}
		}
	}
	for root != nil && around[root] < kept {
		root = root.Parent
	}
	for outer := root; outer != nil; outer = outer.Parent {
		if isOneOfSections(outer) {
			root = outer.Parent
		}
	}
	if root == nil || weigh(root).text < shortest {
		return nil
	}
	sections, headed := 0, false
	for node := range root.Descendants() {
		if roleOf(node).IsHeading() {
			headed = headingOf(node) != nil
		} else if headed && node.DataAtom == atom.P && isProse(node) {
			sections, headed = sections+1, false
		}
	}
	if sections < fewestSections {
		return nil
	}
	prune(root, func(node *html.Node, _ weight) bool {
		return is(atom.Nav, atom.Aside, atom.Footer, atom.Form)(node) || attribute(node, "role") == "navigation"
	})
	return root
}

// isOneOfSections tells an element that opens with a heading, beside another in the same markup.
func isOneOfSections(node *html.Node) bool {
	heading := headingOf(node)
	if heading == nil || node.Parent == nil || node.DataAtom == atom.Article {
		return false
	}
	for other := range node.Parent.ChildNodes() {
		if other != node && other.Data == node.Data && attribute(other, "class") == attribute(node, "class") {
			if own := headingOf(other); own != nil && own.DataAtom == heading.DataAtom {
				return true
			}
		}
	}
	return false
}
