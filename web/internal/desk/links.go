package desk

import (
	"net/netip"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

var (
	plainWord    = lazy.Regexp(`^\s*["“]?\pL+,?\s`)
	markdownLink = lazy.Regexp(`\[[^\]\n]*\]\((https?://\S+)\)`)
	// nextLink finds a link that follows a comma with no space between.
	nextLink = lazy.Regexp(`(?i)[,;](<?(?:https?://|www\.))`)
	// listMarker matches a number or bullet, alone or set close to its item.
	listMarker = lazy.Regexp(`^(?:[(\[]?\d{1,3}[.):\]]+|[-*•–])(\D|$)`)
)

// linksIn returns the web addresses in a text as people list them, and whether
// it has other words too.
func linksIn(text string) (links []string, prose bool) {
	for word := range strings.FieldsSeq(nextLink().ReplaceAllString(markdownLink().ReplaceAllString(text, "$1"), " $1")) {
		word = listMarker().ReplaceAllString(word, "$1")
		if link := asLink(word); link != "" {
			links = append(links, link)
		} else if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			prose = true
		}
	}
	return links, prose
}

// onlyLinks returns the links of a text that is a list of them.
func onlyLinks(text string) []string {
	const longestLine = 20_000 // bytes
	if plainWord().MatchString(text) {
		return nil // Most articles are told by their first word.
	}
	var all []string
	for line := range strings.Lines(text) {
		if len(line) > longestLine {
			return nil
		}
		links, prose := linksIn(line)
		if all = append(all, links...); prose {
			return nil
		}
	}
	return all
}

// asLink returns the address that a word stands for, or "".
func asLink(word string) string {
	word = strings.TrimRight(strings.TrimLeft(word, `<("'“‘«`), `>"'”’».,;`)
	if strings.Count(word, ")") > strings.Count(word, "(") {
		word = strings.TrimSuffix(word, ")")
	}
	if scheme, rest, _ := strings.Cut(word, "://"); rest != "" && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")) {
		return strings.ToLower(scheme) + "://" + rest
	}
	address, err := url.Parse("//" + word)
	if err != nil || address.User != nil {
		return ""
	}
	host := strings.ToLower(address.Hostname())
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return "http://" + word // Such hosts seldom have a certificate.
	}
	if dot := strings.LastIndexByte(host, '.'); dot > 0 {
		if _, known := publicsuffix.PublicSuffix(host[dot+1:]); known || strings.HasPrefix(host, "www.") {
			return "https://" + word
		}
	}
	return ""
}
