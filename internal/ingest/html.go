package ingest

import (
	"cmp"
	"errors"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var errNoText = errors.New("the page holds no article text; it may need scripts or a login, so paste its text")

// readHTML finds the article in a page.
func readHTML(markup string) (Document, error) {
	page, err := parseHTML(markup)
	if err != nil {
		return Document{}, err
	}
	meta := metadataOf(page)
	keepShown(page)
	headline := meta.headlineIn(page)
	doc := Document{
		Title: meta.title(headline), Source: meta.site, URL: meta.url,
		Published: cmp.Or(meta.published, dateNear(headline)),
	}
	signs := signsOf(page, meta, doc.Title)
	signs.paid = removeGates(page) || signs.paid
	removeComments(page, headline)
	removeFurniture(page)
	story := flatten(storyOf(page, headline))
	doc.Text, doc.Headings, doc.Captions = story.Text, story.Headings, story.Captions
	if err := signs.judge(&doc); err != nil {
		return Document{}, err
	}
	if headline != nil {
		doc.openWith(doc.Title)
	} else {
		// A short title is more often the site's than the story's.
		if len(strings.Fields(doc.Title)) <= 3 {
			doc.Title = cmp.Or(doc.headline(), doc.Title)
		}
		doc.readOpening()
	}
	return doc, nil
}

// readFragment reads markup with no page around it.
func readFragment(markup string) (Document, error) {
	page, err := parseHTML(markup)
	if err != nil {
		return Document{}, err
	}
	keepShown(page)
	return flatten(page), nil
}

// storyOf returns the part of a page that is its story.
func storyOf(page, headline *html.Node) *html.Node {
	markSmallPrint(page)
	protectSentences(page)
	blocks := numberBlocks(page)
	parser := readability.NewParser()
	parser.DisableJSONLD = true
	article, err := parser.ParseAndMutate(page, nil)
	if err != nil || article.Node == nil {
		return textNode("")
	}
	// Readability makes and renames elements without setting their atoms.
	for node := range article.Node.Descendants() {
		if node.Type == html.ElementNode {
			node.DataAtom = atom.Lookup([]byte(node.Data))
		}
	}
	restoreLost(article.Node, headline, blocks)
	removeLinkLines(article.Node)
	removeSmallPrint(article.Node)
	return article.Node
}
