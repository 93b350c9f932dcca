package html

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Readability finds the element that holds the story. These rules take out the
// page furniture that sites put inside that element, which only its markup gives
// away. What can be told from the words alone is left to the summarizer, which
// labels it.

// The largest furniture and caption, in bytes of text. Anything larger is a
// wrapper that is only named after something in it.
const (
	largestFurniture = 1200
	largestCaption   = 600
)

// removeFurniture prepares a page for Readability. It also turns what a class
// calls a caption into a <figcaption>, since Readability drops classes.
func removeFurniture(page *html.Node) {
	// Furniture is measured by class, since a class on each paragraph of the
	// story adds up to more than any one of them.
	prose := map[string]int{}
	all := prune(page, func(node *html.Node, w weight) bool {
		if class := attribute(node, "class"); class != "" {
			prose[class] += w.text - w.linked
		}
		return false
	})
	prune(page, func(node *html.Node, w weight) bool {
		// On a small page the story itself is no larger than furniture.
		if w.text == 0 || w.text > largestFurniture || 2*w.text > all.text {
			return false
		}
		names, classProse := namesOf(node), prose[attribute(node, "class")]
		switch {
		case isHoverCard(node, w):
			return true
		case inSentence(node):
			return false
		case slices.ContainsFunc(names, namesCaption) && w.text <= largestCaption && node.DataAtom != atom.Figure:
			rename(node, atom.Figcaption)
			return false
		}
		return node.DataAtom == atom.Nav ||
			slices.ContainsFunc(names, namesFurniture) && classProse <= largestFurniture && 2*classProse <= all.text
	})
}

// inSentence tells an inline element that has text right beside it.
func inSentence(node *html.Node) bool {
	return node.Type == html.ElementNode && !isBlock(node) && (hasText(node.PrevSibling) || hasText(node.NextSibling))
}

func hasText(node *html.Node) bool {
	return node != nil && node.Type == html.TextNode && strings.TrimSpace(node.Data) != ""
}

// namesOf returns the words and pairs of words in an element's classes and id, in
// lower case: "authorBio-box" gives author, bio, authorbio, box and biobox.
func namesOf(node *html.Node) []string {
	var names []string
	classes := attribute(node, "class")
	if node.DataAtom != atom.A || hasAttribute(node, "href") { // An anchor's id names a place in the text.
		classes += " " + attribute(node, "id")
	}
	for class := range strings.FieldsSeq(classes) {
		words := splitName(class)
		// Such a class tells what an element has or is filed under, not what it is.
		if len(words) > 1 && slices.Contains([]string{"has", "no", "with", "is", "tag", "category"}, words[0]) {
			continue
		}
		for i, word := range words {
			if names = append(names, word); i > 0 {
				names = append(names, words[i-1]+word)
			}
		}
	}
	return names
}

func splitName(class string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range class {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func namesCaption(name string) bool {
	switch name {
	case "caption", "credit", "credits", "cutline":
		return true
	}
	return false
}

func namesFurniture(name string) bool {
	switch name {
	case "bio", "authorbox", "authorinfo", "aboutauthor", "postauthor", "byline", "timestamp",
		"related", "recommended", "recirc", "readmore", "readnext", "trending", "mostread", "rail",
		"newsletter", "subscribe", "signup", "cta", "promo", "advert", "advertisement", "adcontainer", "adslot",
		"share", "sharing", "breadcrumb", "breadcrumbs", "pagination", "submenu", "subnav", "editsection",
		"cookie", "cookies", "consent", "copyright", "disclaimer", "disclosure",
		"noscript", "printheader", "printonly", "popover", "flyout", "overlay":
		return true
	}
	return false
}

// isHoverCard tells an inline box of links with not even a comma between them,
// which a style sheet hides until the pointer is over a name.
func isHoverCard(node *html.Node, w weight) bool {
	const fewestLinks = 3
	if node.DataAtom != atom.Span || w.links < fewestLinks || w.linked < w.text {
		return false
	}
	// The name itself is in the same box as its card, so only the innermost goes.
	return weigh(node).links >= fewestLinks
}

// removeLinkLines takes out the blocks of a story that are only a link to
// somewhere else, unless links are most of what it is.
func removeLinkLines(story *html.Node) {
	if all := weigh(story); 2*all.linked > all.text {
		return
	}
	prune(story, func(node *html.Node, w weight) bool {
		return (node.DataAtom == atom.P || node.DataAtom == atom.Li) && w.isLink()
	})
}
