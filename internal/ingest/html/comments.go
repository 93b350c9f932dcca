package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// removeComments takes out what readers wrote below the story, which may be much
// longer than it. Past the end of the story's <article>, any list of posts goes.
func removeComments(page, headline *html.Node) {
	var sections []*html.Node
	var article *html.Node
	if headline != nil {
		article = closest(headline, is(atom.Article))
	}
	pastHeadline, pastArticle, paragraphs := headline == nil, false, 0
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		if paragraphs > 0 && isComments(node) || pastArticle && isListOfPosts(node) {
			sections = append(sections, node)
			return
		}
		for child := range node.ChildNodes() {
			visit(child)
		}
		pastHeadline = pastHeadline || node == headline
		if pastHeadline && paragraphs < 2 && node.DataAtom == atom.P && isProse(node) {
			paragraphs++
		}
		// With one paragraph, it may hold only the headline and a standfirst.
		pastArticle = pastArticle || node == article && paragraphs == 2
	}
	visit(page)
	for _, section := range sections {
		section.Parent.RemoveChild(section)
	}
}

// isComments goes by a block's names, or by the heading that it opens with.
func isComments(node *html.Node) bool {
	if !isBlock(node) {
		return false
	}
	first := firstFrom(node.FirstChild)
	// An opinion piece may be classed "comment" too, but not beside another.
	isOne := func(n *html.Node) bool {
		return n != nil && slices.Contains(strings.Fields(attribute(n, "class")), "comment")
	}
	return attribute(node, "itemprop") == "comment" || isOne(first) && isOne(firstFrom(first.NextSibling)) ||
		slices.ContainsFunc(namesOf(node), namesComments) ||
		first != nil && roleOf(first).IsHeading() && weigh(first).text <= plain.LongestHeading && plain.CueComments.Is(textOf(first))
}

// firstFrom skips the white space among siblings.
func firstFrom(node *html.Node) *html.Node {
	for node != nil && node.Type != html.ElementNode && !hasText(node) {
		node = node.NextSibling
	}
	return node
}

// isListOfPosts tells an element with several blocks in the same markup, each
// of which has a label, such as a name or a headline, beside its prose.
func isListOfPosts(node *html.Node) bool {
	const fewest = 3
	alike := map[string]int{}
	for post := range node.ChildNodes() {
		if !isBlock(post) {
			continue
		}
		if paragraph := find(post, is(atom.P)); paragraph != nil && isProse(paragraph) && !contains(paragraph, find(post, hasText)) {
			kind := post.Data + "." + attribute(post, "class")
			if alike[kind]++; alike[kind] == fewest {
				return true
			}
		}
	}
	return false
}

func namesComments(name string) bool {
	switch name {
	case "comments", "commentlist", "commentbody", "commentcontent", "commenttext", "commentthread", "commentsection", "disqus", "replies":
		return true
	}
	return false
}
