package feed

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

const (
	maxAddressBytes = 4 << 10
	// maxLocationBytes bounds a feed's own address. PostgreSQL indexes 2,704 at most.
	maxLocationBytes = 2000
)

var (
	errAddress = errors.New("it is not an http or https address")
	errLong    = fmt.Errorf("its address is longer than the limit of %d bytes", maxLocationBytes)
	errShown   = errors.New(`its address has "` + hidden + `" where a value was hidden; give the whole address, which "verbatim feeds export" writes`)
)

// parseAddress reads an address as people type and copy it: with no scheme, or
// with that of a "subscribe" link.
func parseAddress(typed string) (*url.URL, error) {
	typed = strings.TrimSpace(typed)
	if scheme, rest, _ := strings.Cut(typed, ":"); strings.EqualFold(scheme, "feed") {
		typed = strings.TrimPrefix(rest, "//")
	}
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	address, err := url.Parse(typed)
	if len(typed) > maxAddressBytes {
		return nil, errLong
	} else if err != nil || !isWeb(address) {
		return nil, errAddress
	}
	address.Host, address.Fragment, address.RawFragment = strings.ToLower(address.Host), "", ""
	return address, nil
}

func isWeb(address *url.URL) bool {
	text := address.String()
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != "" && clip(text, maxAddressBytes) == text
}

// withoutLogin splits an address into "user:password" and the rest.
func withoutLogin(address *url.URL) (location, login string) {
	bare := *address
	bare.User = nil
	return bare.String(), address.User.String()
}

// withLogin undoes withoutLogin.
func withLogin(location, login string) string {
	if login == "" {
		return location
	}
	return strings.Replace(location, "://", "://"+login+"@", 1)
}

// webLink resolves a link against base, which may be nil, and drops what only
// tracks readers. It returns "" unless the result is an http or https address.
func webLink(base *url.URL, link string) string {
	address, err := url.Parse(strings.TrimSpace(link))
	if err != nil || link == "" {
		return ""
	}
	if base != nil {
		// A link such as "#top" would inherit the feed's query, and any secret in it.
		outer := *base
		outer.RawQuery = ""
		address = outer.ResolveReference(address)
	}
	address.User, address.ForceQuery = nil, false
	address.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), tracking().MatchString), "&")
	if tracking().MatchString(address.Fragment) {
		address.Fragment, address.RawFragment = "", ""
	}
	if !isWeb(address) {
		return ""
	}
	return address.String()
}

// tracking matches a parameter that says how a reader came to a page. Sites use
// "ref" for an article's number too.
var tracking = lazy.Regexp(`(?i)^(?:(?:utm|at|mc|ns|pk|mtm|hsa|wt)[_.][\w.]+|\w*clid|[gw]braid|igshid|_hs(?:enc|mi)|_ga|mkt_tok|` +
	`ref=[\w-]*(?:rss|feed|atom)[a-z_-]*|ref_src|referrer|cmp|cmpid|[ino]cid|ito|smid|smtyp|emc|xtor|ftag|rss|traffic_source)(?:=|$)`)

// LinkKey is the same for links to one page. It is empty for an empty link.
func LinkKey(link string) string {
	address, err := url.Parse(link)
	if err != nil || link == "" {
		return link
	}
	query := strings.Split(address.RawQuery, "&")
	slices.Sort(query)
	return Site(link) + strings.TrimSuffix(address.Path, "/") + "?" + strings.Join(query, "&") + "#" + address.Fragment
}

// Site names the site of a link: its host, without "www.".
func Site(link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(address.Host), "www.")
}
