package html

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// fewestCards is how many make a list.
const fewestCards = 3

// cards holds a page's headlines that link to the site's other pages, and the
// summaries that go with them.
type cards struct {
	// count is of the headlines, and size is in bytes of text.
	count, size int
	// blocks holds the letters of each block.
	blocks map[string]bool
}

// fill tells a front page, where next to no prose is found outside the cards.
func (c cards) fill(story []string) bool {
	prose := 0
	for _, block := range story {
		if len(block) >= plain.ShortestProse && strings.ContainsAny(block, ".!?。") && !c.blocks[plain.Letters(block)] {
			prose += len(block)
		}
	}
	return c.count >= fewestCards && prose < 3*plain.ShortestProse && c.size > 2*prose
}

// cardsOf takes a card to be a linked headline and the first short paragraph
// after it, or all of a small element that holds no other headline.
func cardsOf(page *html.Node, address string) cards {
	weights := map[*html.Node]weight{}
	prune(page, func(node *html.Node, w weight) bool {
		weights[node] = w
		return false
	})
	c := cards{blocks: map[string]bool{}}
	headlines := map[*html.Node]int{}
	targets := map[string]bool{}
	for node := range page.Descendants() {
		if node.DataAtom == atom.A && !targets[attribute(node, "href")] && isCardLink(node, weights) && leadsToStory(node, address) {
			c.count, headlines[node], targets[attribute(node, "href")] = c.count+1, 1, true
			for outer := range node.Ancestors() {
				headlines[outer]++
			}
		}
	}
	if c.count < fewestCards {
		return c
	}
	afterHeadline := false
	for node := range page.Descendants() {
		if size := weights[node].text; size > 0 && isBlock(node) && find(node, isBlock) == nil {
			card := closest(node, func(outer *html.Node) bool { return headlines[outer] > 0 })
			isHeadline := headlines[node] > 0 || card != nil && card.DataAtom == atom.A
			if size <= largestCard && (isHeadline || headlines[card] == 1 && weights[card].text <= largestCard) ||
				size <= largestCard/2 && afterHeadline && !roleOf(node).IsHeading() {
				c.size, c.blocks[plain.Letters(textOf(node))] = c.size+size, true
			}
			afterHeadline = isHeadline || afterHeadline && size < plain.ShortestProse && !roleOf(node).IsHeading()
		}
	}
	return c
}

// isCardLink tells a link of several words, or one close to a heading.
func isCardLink(link *html.Node, weights map[*html.Node]weight) bool {
	if size := weights[link].text; size == 0 || size >= plain.ShortestProse/2 {
		return size > 0
	}
	const mostLevels = 3
	for outer, level := link, 0; outer.Parent != nil && level < mostLevels && weights[outer].text <= largestCard; outer, level = outer.Parent, level+1 {
		if roleOf(outer).IsHeading() || weights[outer].links <= fewestCards && find(outer, is(atom.H2, atom.H3, atom.H4)) != nil {
			return true
		}
	}
	return false
}

// leadsToStory tells a link to another page of the site that is neither in a
// sentence nor in the page's margins.
func leadsToStory(link *html.Node, address string) bool {
	own, _ := url.Parse(address)
	target, err := url.Parse(attribute(link, "href"))
	return err == nil && target.Path+target.RawQuery != "" && (target.Host == "" || own.Host == "" || target.Host == own.Host) &&
		!inSentence(link) && (closest(link, isMargin) == nil || closest(link, is(atom.Article)) != nil)
}
