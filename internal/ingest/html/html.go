// Package html reads the article in a web page, and the text of a piece of HTML.
package html

import (
	"cmp"
	"errors"
	"log/slog"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

var errNoText = errors.New("the page holds no article text; it may need scripts or a login, so paste its text")

// Page finds the article in a page.
func Page(work *budget.Budget, markup string) (doc plain.Document, err error) {
	page, err := parse(work, markup)
	if err != nil {
		return plain.Document{}, err
	}
	if stopped := budget.Run(func() { doc, err = articleIn(work, page) }); stopped != nil {
		return plain.Document{}, stopped
	}
	return doc, err
}

// articleIn asks between its passes whether to go on. They were paid for with the tree.
func articleIn(work *budget.Budget, page *html.Node) (plain.Document, error) {
	meta := metadataOf(page)
	keepShown(work, page, true)
	work.Charge(0)
	headline := meta.headlineIn(page)
	doc := plain.Document{
		Title: meta.title(headline), Source: meta.site, URL: meta.url,
		Published: cmp.Or(meta.published, dateNear(headline)),
	}
	signs := signsOf(page, meta, doc.Title)
	work.Charge(0)
	signs.paid = removeGates(page) || signs.paid
	removeContents(page)
	forgetAnchors(page)
	removeComments(page, headline)
	removeFurniture(page)
	story := flatten(storyOf(work, page, headline))
	doc.Text, doc.Marks = story.Text, story.Marks
	if err := signs.judge(&doc); err != nil {
		return plain.Document{}, err
	}
	if headline != nil {
		doc.OpenWith(doc.Title)
	} else {
		// A short title is more often the site's than the story's.
		if len(strings.Fields(doc.Title)) <= 3 {
			doc.Title = cmp.Or(doc.Headline(), doc.Title)
		}
		doc.ReadOpening()
	}
	return doc, nil
}

// Fragment reads markup with no page around it.
func Fragment(work *budget.Budget, markup string) (plain.Document, error) {
	page, err := parse(work, markup)
	if err != nil {
		return plain.Document{}, err
	}
	if err := budget.Run(func() { keepShown(work, page, false); removeContents(page) }); err != nil {
		return plain.Document{}, err
	}
	return flatten(page), nil
}

// storyOf returns the part of a page that is its story.
func storyOf(work *budget.Budget, page, headline *html.Node) *html.Node {
	work.Charge(0)
	markSmallPrint(page)
	protectSentences(page)
	blocks := numberBlocks(page)
	parser := readability.NewParser()
	parser.DisableJSONLD, parser.Logger = true, slog.New(brake{slog.DiscardHandler, work})
	article, err := parser.ParseAndMutate(page, nil)
	if err != nil || article.Node == nil {
		return textNode("")
	}
	// Readability makes and renames elements without setting their atoms, and makes each <h1> an <h2>.
	for node := range article.Node.Descendants() {
		if node.Type == html.ElementNode {
			node.DataAtom = atom.Lookup([]byte(node.Data))
		}
		if node.DataAtom == atom.H2 && blocks[numberOf(node)].DataAtom == atom.H1 {
			rename(node, atom.H1)
		}
	}
	work.Charge(0)
	story := manualAround(article.Node, blocks)
	if story == nil {
		story = article.Node
		restoreLost(story, headline, blocks)
	}
	removeLinkLines(story)
	removeSmallPrint(story)
	return story
}
