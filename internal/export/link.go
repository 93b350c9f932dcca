package export

import (
	"net/url"
	"strings"
)

// Link returns the address that opens a page at a sentence, by a text fragment,
// or the page's own address if sentence is empty. It returns "" unless page is
// an http or https URL, so its result is safe as a link's target.
func Link(page, sentence string) string {
	address, err := url.Parse(page)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	words := strings.Fields(sentence)
	if len(words) == 0 {
		return address.String()
	}
	// A long sentence is named by its two ends. That keeps the link short, and
	// it still matches where the page has a footnote mark in the middle.
	const end = 5
	directive := fragmentTerm(words)
	if len(words) > 2*end {
		directive = fragmentTerm(words[:end]) + "," + fragmentTerm(words[len(words)-end:])
	}
	base, _, _ := strings.Cut(address.String(), "#")
	anchor, _, _ := strings.Cut(address.EscapedFragment(), ":~:")
	return base + "#" + anchor + ":~:text=" + directive
}

// fragmentTerm escapes "-" too, which marks a prefix or suffix in a text directive.
func fragmentTerm(words []string) string {
	return strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(strings.Join(words, " ")))
}
