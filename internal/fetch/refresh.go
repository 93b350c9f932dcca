package fetch

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

const (
	// longestRefresh is in seconds. A page that waits longer is there to be
	// read, and moves on when a session ends or the news grows old.
	longestRefresh = 10
	// refreshBytes is how much of a page is searched. One that only leads on is small.
	refreshBytes = 64 << 10
)

// refreshSyntax follows HTML's "shared declarative refresh steps".
var refreshSyntax = lazy.Regexp(`(?is)^\s*(\d+)[\d.]*[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))`)

// refreshTarget returns the other page that a page sends a browser to, or nil.
func refreshTarget(page *Response) *url.URL {
	if !strings.Contains(cmp.Or(page.Header.Get("Content-Type"), http.DetectContentType(page.Body)), "html") {
		return nil
	}
	match := refreshSyntax().FindStringSubmatch(cmp.Or(page.Header.Get("Refresh"), metaRefresh(page.Body)))
	if match == nil {
		return nil
	}
	if seconds, err := strconv.Atoi(match[1]); err != nil || seconds > longestRefresh {
		return nil
	}
	target, err := page.URL.Parse(strings.TrimSpace(match[2] + match[3] + match[4]))
	if err != nil || target.Scheme == page.URL.Scheme && target.Host == page.URL.Host && target.RequestURI() == page.URL.RequestURI() {
		return nil
	}
	return target
}

// metaRefresh returns the content of a page's <meta http-equiv="refresh">. One
// inside <noscript> counts only on a page with no paragraph: beside an article
// it leads to advice to turn scripts on.
func metaRefresh(page []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(page[:min(len(page), refreshBytes)]))
	fallback, inNoscript, hasProse := "", false, len(page) > refreshBytes
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.DataAtom {
		case atom.Noscript:
			inNoscript = token.Type == html.StartTagToken
			tokens.NextIsNotRawText()
		case atom.P, atom.Article, atom.H1:
			hasProse = hasProse || !inNoscript
		case atom.Meta:
			if !inNoscript && refreshOf(token) != "" {
				return refreshOf(token)
			}
			fallback = cmp.Or(fallback, refreshOf(token))
		}
	}
	if hasProse {
		return ""
	}
	return fallback
}

func refreshOf(meta html.Token) string {
	values := map[string]string{}
	for _, attr := range meta.Attr {
		values[attr.Key] = attr.Val
	}
	if !strings.EqualFold(values["http-equiv"], "refresh") {
		return ""
	}
	return values["content"]
}
