package export

import (
	"net/url"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// Link returns the address that opens a page at a sentence, by a text fragment,
// or the page's own address if sentence is empty. It returns "" unless page is
// an http or https URL, so its result is safe as a link's target.
func Link(page, sentence string) string {
	address, err := url.Parse(page)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	// The url package escapes every part but the query.
	address.RawQuery = unprintable().ReplaceAllStringFunc(address.RawQuery, url.PathEscape)
	words := strings.Fields(sentence)
	if len(words) == 0 {
		return address.String()
	}
	base, _, _ := strings.Cut(address.String(), "#")
	anchor, _, _ := strings.Cut(address.EscapedFragment(), ":~:")
	return base + "#" + anchor + ":~:text=" + strings.Join(directives(words), "&text=")
}

var unprintable = lazy.Regexp(`[^!-~]+`)

// directives lists ways to find a sentence in its page, where a note mark or a line
// break may stand between any two words. A browser goes to the first that it finds.
// The first is the whole sentence, a long one by its two ends. The others are
// parts that a mark in those words leaves whole.
func directives(words []string) []string {
	const end, fewest = 5, 3 // words
	n := len(words)
	whole := fragmentTerm(words)
	if n > 2*end {
		whole = fragmentTerm(words[:end]) + "," + fragmentTerm(words[n-end:])
	}
	switch {
	case n >= 2*end+fewest:
		return []string{whole, fragmentTerm(words[end:min(2*end, n-end)])}
	case n >= 2*fewest:
		return []string{whole, fragmentTerm(words[:n/2]), fragmentTerm(words[n/2:])}
	}
	return []string{whole}
}

// fragmentTerm escapes "-" too, which marks a prefix or suffix in a text directive.
func fragmentTerm(words []string) string {
	return fragmentSigns.Replace(url.QueryEscape(strings.Join(words, " ")))
}

// fragmentSigns escapes what a query may hold and a text fragment may not.
var fragmentSigns = strings.NewReplacer("+", "%20", "-", "%2D")
