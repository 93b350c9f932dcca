package fetch

import (
	"net/url"
	"strings"
)

// WithoutLogin returns a link, valid or not, without its name and password.
func WithoutLogin(link string) string {
	scheme, rest, found := strings.Cut(link, "://")
	if scheme += "://"; !found {
		scheme, rest = "", link
	}
	// A password that holds "/", "?" or "#" makes the link invalid, and then it
	// may reach to the last "@".
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		if _, err := url.Parse("//" + rest[:end]); err == nil && !strings.HasSuffix(rest[:end], ":") {
			authority = rest[:end]
		}
	}
	return scheme + rest[strings.LastIndexByte(authority, '@')+1:]
}

// PassLogin gives an address the name and password of the one that led to it, if
// it has none of its own and both are of one site. They never go from HTTPS to HTTP.
func PassLogin(from, to *url.URL) {
	site := func(address *url.URL) string {
		port := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
		return strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(address.Host), port), "www.")
	}
	if to.User == nil && site(from) == site(to) && (from.Scheme == to.Scheme || to.Scheme == "https") {
		to.User = from.User
	}
}
