package desk

import (
	"net/netip"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

var (
	plainWord    = lazy.Regexp(`^\s*["“]?\pL+,?\s`)
	markdownLink = lazy.Regexp(`\[[^\]\n]*\]\((https?://\S+)\)`)
	wholeLink    = lazy.Regexp(`(?i)https?://|www\.`)
	// sentenceEnd finds a full stop after a line's last word, unless that is like "U.S.".
	sentenceEnd = lazy.Regexp(`(?:(?:^|[^.\pL]|\pL\pL)\.|[。।])["”’»)]*$`)
	// nextLink finds a link that follows a comma with no space between.
	nextLink = lazy.Regexp(`(?i)[,;](<?(?:https?://|www\.))`)
	// listMarker matches a number or bullet, alone or set close to its item.
	listMarker = lazy.Regexp(`^(?:[(\[]?\d{1,3}[.):\]]+|[-*•–])(\D|$)`)
)

// link is a web address, with the words that were pasted beside it.
type link struct{ address, label string }

// linksIn returns the web addresses in a text as people list them, and its other words.
func linksIn(text string) (links []link, words string) {
	var others []string
	for word := range strings.FieldsSeq(nextLink().ReplaceAllString(markdownLink().ReplaceAllString(text, "$1"), " $1")) {
		bare := listMarker().ReplaceAllString(word, "$1")
		if address := asLink(bare); address != "" {
			links = append(links, link{address: address})
		} else if strings.ContainsFunc(bare, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			others = append(others, word)
		}
	}
	return links, strings.Join(others, " ")
}

// onlyLinks returns the links of a text that is a list of them. Each may have a
// label, such as its headline or "Read this:", which is short and no sentence.
// Beside a label only a whole address is a link, since prose names sites too.
func onlyLinks(text string) []link {
	const (
		longestLine  = 20_000 // bytes
		longestLabel = 200    // code points
	)
	if plainWord().MatchString(text) && !wholeLink().MatchString(text[:min(len(text), 5*longestLabel)]) {
		return nil // Most articles are told by how they start.
	}
	var all []link
	label := ""
	for line := range strings.Lines(text) {
		if len(line) > longestLine {
			return nil
		}
		links, words := linksIn(line)
		if words != "" && !wholeLink().MatchString(line) {
			links, words = nil, collapse(line)
		}
		if label = strings.TrimSpace(label + " " + words); sentenceEnd().MatchString(words) || utf8.RuneCountInString(label) > longestLabel {
			return nil
		}
		if len(links) > 0 {
			links[0].label, label = label, ""
		}
		all = append(all, links...)
	}
	if last := len(all) - 1; last >= 0 {
		all[last].label = strings.TrimSpace(all[last].label + " " + label)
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
