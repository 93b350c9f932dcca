package feed

import (
	"cmp"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const hidden = "xxxxx"

var (
	// queryValue matches a parameter's value, or a parameter that has no name.
	queryValue    = lazy.Regexp(`([?&](?:[^&=]*=)?)[^&=][^&]*`)
	addressInText = lazy.Regexp(`(?i)https?://[^\s"<>]*[^\s"<>.,;:!?)]`)
	longRun       = lazy.Regexp(`[[:alnum:]]{8,}`)
	plainWords    = lazy.Regexp(`^(?:[A-Z]{0,4}[a-z]{2,})+\d{0,4}$`)
)

// Shown returns an address, valid or not, as its owner is shown it: without its
// name, password and fragment, and with every value of its query hidden.
func Shown(address string) string {
	address, _, _ = strings.Cut(fetch.WithoutLogin(strings.TrimSpace(address)), "#")
	if at := strings.IndexByte(address, '?'); at >= 0 {
		address = address[:at] + queryValue().ReplaceAllString(address[at:], "${1}"+hidden)
	}
	return address
}

// isShown reports whether an address is one that Shown has hidden values of.
func isShown(address *url.URL) bool {
	return slices.ContainsFunc(parameters(address), func(p parameter) bool { return p.value == hidden })
}

// home is all that anyone but its owner is shown of an address.
func home(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host + "/"
}

// parameter is a part of a query, decoded. One with no "=" has only a value.
type parameter struct{ name, value string }

func parameters(address *url.URL) []parameter {
	var all []parameter
	for part := range strings.SplitSeq(address.RawQuery, "&") {
		if decoded, err := url.QueryUnescape(part); err == nil {
			part = decoded
		}
		name, value, named := strings.Cut(part, "=")
		if !named {
			name, value = "", name
		}
		all = append(all, parameter{name, value})
	}
	return all
}

// Veil keeps the secrets of a feed's address out of what the feed says. Items are
// stored as they came, since a page may need its token, so each one passes
// through its feed's Veil on the way to a reader.
type Veil struct {
	// keys holds the LinkKey of each address that the feed has had, less its query.
	keys       []string
	parameters []parameter
	// tokens are the parts of the address that are no words, and so can be hidden
	// wherever they stand. A feed for "?q=harbour" must still be able to say "harbour".
	tokens []string
}

// VeilOf returns a feed's Veil.
func VeilOf(feed store.Feed) Veil {
	var v Veil
	for _, location := range []string{withLogin(feed.Location, feed.Login), feed.FirstLocation} {
		address, err := url.Parse(location)
		if err != nil || location == "" {
			continue
		}
		// A name is a secret only where it stands for the password.
		password, given := address.User.Password()
		if !given {
			password = address.User.Username()
		}
		parts := append(strings.Split(address.Path, "/"), password)
		for _, p := range parameters(address) {
			if p.value != "" {
				v.parameters, parts = append(v.parameters, p), append(parts, p.value)
			}
		}
		for _, part := range parts {
			runs := longRun().FindAllString(part, -1)
			if tokens := slices.DeleteFunc(runs, plainWords().MatchString); len(tokens) > 0 {
				v.tokens = append(append(v.tokens, part, url.QueryEscape(part)), tokens...)
			}
		}
		address.RawQuery = ""
		v.keys = append(v.keys, LinkKey(address.String()))
	}
	return v
}

// Item returns an item as it may be shown.
func (v Veil) Item(item store.Item) store.Item {
	item.URL, item.Title = v.link(item.URL), v.Text(item.Title)
	item.Text, item.EarlierText = v.Text(item.Text), v.Text(item.EarlierText)
	for _, lines := range [][]string{item.Headings, item.Captions} {
		for i := range lines {
			lines[i] = v.Text(lines[i])
		}
	}
	return item
}

// Text hides the feed's tokens in a text, and its secrets in the text's links.
func (v Veil) Text(text string) string { return v.hide(text, v.link) }

// HTML is Text for markup.
func (v Veil) HTML(markup string) string {
	return v.hide(markup, func(link string) string { return html.EscapeString(v.link(html.UnescapeString(link))) })
}

func (v Veil) hide(text string, inLink func(string) string) string {
	if strings.Contains(text, "://") {
		text = addressInText().ReplaceAllStringFunc(text, inLink)
	}
	for _, token := range v.tokens {
		text = strings.ReplaceAll(text, token, hidden)
	}
	return text
}

// link drops a link's password, and the parameters that repeat a secret. If it
// then still holds a token, or is the feed's own address, only its site is left.
func (v Veil) link(link string) string {
	link = fetch.WithoutLogin(link)
	address, err := url.Parse(link)
	if err != nil {
		return Shown(link)
	}
	var kept []string
	given := strings.Split(address.RawQuery, "&")
	for i, p := range parameters(address) {
		if !v.repeats(p) {
			kept = append(kept, given[i])
		}
	}
	if v.repeats(parameter{value: address.Fragment}) {
		address.Fragment = ""
		link = address.String()
	}
	if len(kept) < len(given) {
		address.RawQuery = strings.Join(kept, "&")
		link = address.String()
	}
	if address.Fragment = ""; v.holdsToken(address.Path) || address.Path != "/" && slices.Contains(v.keys, LinkKey(address.String())) {
		return cmp.Or(home(link), link)
	}
	return link
}

// repeats reports whether a link's parameter gives away a secret. Under another
// name a short value is a coincidence, as in "?page=1" and "?id=1".
func (v Veil) repeats(p parameter) bool {
	const telling = 6
	whole := p.name + "=" + p.value
	return v.holdsToken(whole) || slices.ContainsFunc(v.parameters, func(own parameter) bool {
		if len(own.value) < telling {
			return p == own
		}
		return p.value == own.value || strings.Contains(p.value, own.name+"="+own.value)
	})
}

func (v Veil) holdsToken(text string) bool {
	return slices.ContainsFunc(v.tokens, func(token string) bool { return strings.Contains(text, token) })
}
