package html

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// Readability drops elements by their class and their share of links, and keeps
// one wrapper. These rules keep it from taking words out of the story.

// protectSentences makes a plain <span> of each element inside a sentence.
func protectSentences(node *html.Node) {
	if isUnread(node) {
		return
	}
	if isBlock(node) && find(node, isBlock) == nil && isProse(node) {
		if node.DataAtom == atom.Div && find(node, is(atom.Br)) == nil {
			rename(node, atom.P) // Readability would put a <p> of its own in its place.
		}
		for inner := range node.Descendants() {
			// Text on both sides tells a term that opens a note from a control.
			if inner.DataAtom == atom.A || inner.DataAtom == atom.Button && hasText(inner.PrevSibling) && hasText(inner.NextSibling) {
				rename(inner, atom.Span)
			}
			unmark(inner)
		}
		return
	}
	hasWords := node.DataAtom == atom.Td || slices.ContainsFunc(slices.Collect(node.ChildNodes()), hasText)
	for child := range node.ChildNodes() {
		if hasWords && !isBlock(child) {
			unmark(child)
		}
		protectSentences(child)
	}
}

func unmark(node *html.Node) {
	if node.Type != html.ElementNode {
		return
	}
	node.Attr = slices.DeleteFunc(node.Attr, func(attr html.Attribute) bool { return attr.Key != "href" })
	if node.DataAtom == 0 {
		rename(node, atom.Span) // Readability takes a site's own elements for blocks.
	}
}

// isProse tells a block that ends a sentence and is not just a link or a byline.
func isProse(block *html.Node) bool {
	w := weigh(block)
	if w.text < plain.ShortestProse || w.isLink() {
		return false
	}
	text := rawText(block)
	return words.EndsSentence(text) && (w.text > plain.LongestDateLine || plain.DateOfLine(plain.Tidy(text)) == "")
}

// blockNumber is an attribute that leads from Readability's copy of a block to
// the page's own.
const blockNumber = "data-block"

// numberBlocks returns a page's blocks in order, each marked with its index.
func numberBlocks(page *html.Node) []*html.Node {
	var blocks []*html.Node
	for node := range page.Descendants() {
		if isBlock(node) {
			node.Attr = slices.Insert(node.Attr, 0, html.Attribute{Key: blockNumber, Val: strconv.Itoa(len(blocks))})
			blocks = append(blocks, node)
		}
	}
	return blocks
}

func numberOf(block *html.Node) int { return plain.Number(attribute(block, blockNumber)) }

// restoreLost puts back the prose that stands with the story, after its headline
// and in wrappers that hold little else. Sites part a story into several to put
// advertising between them.
func restoreLost(story, headline *html.Node, blocks []*html.Node) {
	var kept []*html.Node
	// taken holds the page's own blocks that were kept, and all around them.
	taken := map[*html.Node]bool{}
	for node := range story.Descendants() {
		if hasAttribute(node, blockNumber) && find(node, isBlock) == nil {
			kept = append(kept, node)
			for outer := blocks[numberOf(node)]; outer != nil && !taken[outer]; outer = outer.Parent {
				taken[outer] = true
			}
		}
	}
	if len(kept) == 0 {
		return
	}
	// Readability makes blocks of its own, and pages repeat text for other screens.
	lines := map[string]bool{}
	for line := range strings.Lines(flatten(story).Text) {
		lines[strings.TrimSpace(line)] = len(line) > plain.ShortestProse
	}
	repeats := func(block *html.Node) bool {
		return slices.ContainsFunc(strings.Split(flatten(block).Text, "\n"), func(line string) bool { return lines[line] })
	}
	sample := blocks[numberOf(kept[len(kept)/2])]
	scope := scopeOf(sample, headline)
	for _, block := range blocks {
		if scope == nil || block.Parent == nil || !taken[block.Parent] || taken[block] || !contains(scope, block.Parent) ||
			headline != nil && numberOf(block) < numberOf(headline) || !continuesStory(block, sample) || repeats(block) {
			continue
		}
		block.Parent.RemoveChild(block)
		next, _ := slices.BinarySearchFunc(kept, numberOf(block), func(p *html.Node, n int) int { return numberOf(p) - n })
		if next < len(kept) {
			kept[next].Parent.InsertBefore(block, kept[next])
		} else {
			story.AppendChild(block)
		}
	}
}

// scopeOf returns the article that a paragraph is in, or what it shares with the
// headline short of the whole page, or nil.
func scopeOf(paragraph, headline *html.Node) *html.Node {
	scope := closest(paragraph, func(outer *html.Node) bool { return outer.DataAtom == atom.Article || contains(outer, headline) })
	if scope == nil || scope.DataAtom == atom.Body {
		return nil
	}
	return scope
}

// continuesStory tells a wrapper of plain paragraphs, with no name that sets it aside.
// A lone paragraph must be set like the sample from the story.
func continuesStory(wrapper, sample *html.Node) bool {
	setAside := func(node *html.Node) bool {
		return (isMargin(node) || is(atom.Form, atom.Article)(node) || attribute(node, "aria-hidden") == "true" ||
			attribute(node, "role") != "" || slices.ContainsFunc(namesOf(node), namesAside)) && find(node, hasText) != nil
	}
	if setAside(wrapper) || find(wrapper, setAside) != nil {
		return false
	}
	prose, alike := 0, false
	for node := range wrapper.Descendants() {
		if is(atom.P, atom.Div)(node) && find(node, isBlock) == nil && isProse(node) {
			alike = prose > 0 || attribute(node.Parent, "class") == attribute(sample.Parent, "class")
			prose += weigh(node).text
		}
	}
	all := weigh(wrapper)
	return alike && 10*prose >= 8*all.text && 10*all.linked <= all.text
}

func namesAside(name string) bool {
	switch name {
	case "author", "comment", "footer", "sidebar", "aside", "widget", "sponsor", "sponsored", "ad", "social", "meta", "gallery", "video", "modal", "popup", "hidden":
		return true
	}
	return namesFurniture(name) || namesComments(name) || namesCaption(name)
}
