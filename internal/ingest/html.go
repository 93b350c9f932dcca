package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// maxTags is some sixty times what a heavy news page has.
	maxTags = 200_000
	// maxNesting is the limit of package html. It is used for DOCX too.
	maxNesting = 512
	// maxNestedBytes is room for 10 MiB of text 20 elements deep.
	maxNestedBytes = 256 << 20
)

var errNesting = fmt.Errorf("its elements nest deeper than the limit of %d", maxNesting)

func parseHTML(markup string) (*html.Node, error) {
	if strings.Count(markup, "<") > maxTags {
		return nil, fmt.Errorf("it has more tags than the limit of %d", maxTags)
	}
	page, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		// Reading from a string, the parser has no other way to fail.
		return nil, errNesting
	}
	if nestedBytes(page, 0) > maxNestedBytes {
		return nil, fmt.Errorf("it nests too deeply for its size: its text times its depth is past the limit of %s", Size(maxNestedBytes))
	}
	return page, nil
}

// nestedBytes counts each byte of text once for each element around it, which
// is how often Readability may read it.
func nestedBytes(node *html.Node, depth int64) int64 {
	const nodeCost = 32 // in bytes of text that take as long
	total := depth * nodeCost
	if node.Type == html.TextNode && node.Parent.DataAtom != atom.Script && node.Parent.DataAtom != atom.Style {
		total += depth * int64(len(node.Data))
	}
	for child := range node.ChildNodes() {
		total += nestedBytes(child, depth+1)
	}
	return total
}

// readHTML finds the article in a page.
func readHTML(markup string) (Document, error) {
	page, err := parseHTML(markup)
	if err != nil {
		return Document{}, err
	}
	address, headlines := canonicalURL(page), headlinesOf(page)
	removeFurniture(page)
	markSmallPrint(page)
	parser := readability.NewParser()
	article, err := parser.ParseAndMutate(page, nil)
	var doc Document
	if err == nil && article.Node != nil {
		// Readability makes and renames elements without setting their atoms.
		for node := range article.Node.Descendants() {
			if node.Type == html.ElementNode {
				node.DataAtom = atom.Lookup([]byte(node.Data))
			}
		}
		removeLinkLines(article.Node)
		removeSmallPrint(article.Node)
		doc = flatten(article.Node)
	}
	if doc.Text == "" {
		return Document{}, errors.New("the page holds no article text; it may need scripts or a login, so paste its text")
	}
	doc.URL, doc.Source = address, tidy(article.SiteName())
	if published, err := article.PublishedTime(); err == nil && published.Year() > 1 && published.Year() < 10000 {
		doc.Published = strings.TrimSuffix(published.Format(time.RFC3339), "T00:00:00Z")
	}
	doc.setTitle(tidy(article.Title()), headlines)
	return doc, nil
}

// setTitle prefers the headline that the page shows to its title, which often
// carries the site's name. Readability takes that headline out of the text, so
// it is put back, as any other format would have it.
func (d *Document) setTitle(title string, headlines []string) {
	shown := ""
	for _, headline := range headlines {
		if len(headline) > len(shown) && (title == "" || strings.Contains(title, headline) && 2*len(headline) > len(title)) {
			shown = headline
		}
	}
	d.Title = cmp.Or(shown, title, d.headline())
	if shown != "" && !strings.Contains("\n"+d.Text+"\n", "\n"+shown+"\n") {
		d.Text = shown + "\n\n" + d.Text
		d.Headings = append([]string{shown}, d.Headings...)
	}
}

func headlinesOf(page *html.Node) []string {
	var headlines []string
	for node := range page.Descendants() {
		if node.DataAtom == atom.H1 && len(headlines) < 8 {
			headlines = append(headlines, textOf(node))
		}
	}
	return headlines
}

// canonicalURL returns the address that a page gives as its own, or "".
func canonicalURL(page *html.Node) string {
	for node := range page.Descendants() {
		address := ""
		switch {
		case node.DataAtom == atom.Link && attribute(node, "rel") == "canonical":
			address = attribute(node, "href")
		case node.DataAtom == atom.Meta && attribute(node, "property") == "og:url":
			address = attribute(node, "content")
		}
		if address = webAddress(address); address != "" {
			return address
		}
	}
	return ""
}

// webAddress returns link if it is a whole http or https URL, or else "".
func webAddress(link string) string {
	link = strings.TrimSpace(link)
	if address, err := url.Parse(link); err != nil || address.Host == "" || checkURL(address) != nil {
		return ""
	}
	return link
}
