package html

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// headlineIn returns the heading that a page shows as its story's, or nil: the
// one that is most of a title, or else the last <h1> before the prose.
func (m metadata) headlineIn(page *html.Node) *html.Node {
	var titled, last *html.Node
	longest, pastStart := 0, false
	titles := make([]string, len(m.titles))
	for i, title := range m.titles {
		titles[i] = plain.Letters(title)
	}
	for node := range page.Descendants() {
		pastStart = pastStart || last != nil && node.DataAtom == atom.P && isProse(node)
		if node.DataAtom != atom.H1 && node.DataAtom != atom.H2 || weigh(node).text > plain.LongestHeading {
			continue
		}
		text := plain.Letters(textOf(node))
		if text == "" || text == plain.Letters(m.site) || leadsHome(node) || plain.CueLabel.Is(textOf(node)) {
			continue
		}
		if len(text) > longest && slices.ContainsFunc(titles, func(title string) bool {
			return strings.Contains(title, text) && (2*len(text) > len(title) || node.DataAtom == atom.H1 && strings.HasPrefix(title, text))
		}) {
			titled, longest = node, len(text)
		}
		// A heading that only ends the title is the site's name.
		endsTitle := slices.ContainsFunc(titles, func(title string) bool { return strings.HasSuffix(title, text) })
		if node.DataAtom == atom.H1 && !pastStart && !endsTitle && closest(node, is(atom.Nav, atom.Aside, atom.Footer)) == nil {
			last = node
		}
	}
	return cmp.Or(titled, last)
}

// leadsHome tells a heading that is the link to a site's front page.
func leadsHome(heading *html.Node) bool {
	link := cmp.Or(find(heading, is(atom.A)), closest(heading, is(atom.A)))
	if link == nil {
		return false
	}
	address, err := url.Parse(attribute(link, "href"))
	return err == nil && address.RawQuery == "" && (address.Path == "/" || address.Path == "" && address.Host != "")
}

var titleSeparator = lazy.Regexp(` (?:[-–—|·•»/]|::) `)

// title prefers the headline that the page shows. A title loses only what is
// sure to be the site's name, since a headline may hold a dash of its own.
func (m metadata) title(headline *html.Node) string {
	if headline != nil {
		return textOf(headline)
	}
	if len(m.titles) == 0 {
		return ""
	}
	title := m.titles[0]
	names := plain.Letters(m.site)
	if address, err := url.Parse(m.url); err == nil {
		names += " " + plain.Letters(address.Host)
	}
	isSite := func(part string) bool { return strings.Contains(names, plain.Letters(part)) }
	for _, at := range slices.Backward(titleSeparator().FindAllStringIndex(title, 4)) {
		if head, tail := title[:at[0]], title[at[1]:]; isSite(head) {
			return tail
		} else if isSite(tail) || title[at[0]+1] == '|' && len(head) > len(tail) {
			title = head
		}
	}
	return title
}

// dateNear returns the date that stands with a headline: in a <time> or in words
// before the prose starts, or else in the one <time> that its article has.
func dateNear(headline *html.Node) string {
	if headline == nil {
		return ""
	}
	// Above the headline, and outside its article, a page shows today's date.
	article := closest(headline, is(atom.Article))
	const mostLines = 40
	var lines, times []string
	paragraphs, started, triesLeft := 0, article != nil, 64
	for node := range cmp.Or(article, closest(headline, is(atom.Body)), headline).Descendants() {
		started = started || node == headline
		switch {
		case !started, triesLeft == 0, !isBlock(node) && node.DataAtom != atom.Time && attribute(node, "itemprop") != "datePublished":
		case closest(node, is(atom.Article, atom.Aside, atom.Nav, atom.Figure)) != article:
		case !isBlock(node):
			triesLeft--
			date := plain.Published(cmp.Or(attribute(node, "datetime"), attribute(node, "content"), textOf(node)))
			if date == "" || inProse(node) || plain.CueUpdated.In(strings.Join(namesOf(node), " ")+" "+attribute(node, "itemprop")+" "+textBefore(node)) {
				continue
			}
			if paragraphs < 2 || attribute(node, "itemprop") == "datePublished" || hasAttribute(node, "pubdate") {
				return date
			}
			times = append(times, date)
		case paragraphs < 2 && len(lines) < mostLines && node != headline && find(node, isBlock) == nil:
			// The first paragraph may be a standfirst, with the date below it.
			if line := textOf(node); isProse(node) {
				paragraphs, lines = paragraphs+1, append(lines, plain.DatelineOf(line))
			} else if line != "" && !roleOf(node).IsHeading() {
				lines = append(lines, line)
			}
		}
	}
	if date := plain.FirstDate(lines); date != "" || article == nil || len(times) != 1 {
		return date
	}
	return times[0]
}

func inProse(node *html.Node) bool {
	block := closest(node, isBlock)
	return block != nil && block.DataAtom == atom.P && (weigh(block).text > plain.LongestHeading || isProse(block))
}

func textBefore(node *html.Node) string {
	if before := node.PrevSibling; before != nil && before.Type == html.TextNode {
		return before.Data
	}
	return ""
}
