package feed

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// advertised lists the feeds that a page's <link> elements name, in its order,
// which puts a site's main feed before that of its comments.
func advertised(page []byte, address *url.URL) []*url.URL {
	var feeds []*url.URL
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		tag := tokens.Token()
		if tag.Data != "link" && tag.Data != "base" {
			continue
		}
		attrs := map[string]string{}
		for _, attr := range tag.Attr {
			attrs[attr.Key] = strings.TrimSpace(attr.Val)
		}
		target, err := address.Parse(attrs["href"])
		switch {
		case err != nil || attrs["href"] == "" || !isWeb(target):
		case tag.Data == "base":
			address = target
		case slices.Contains(strings.Fields(strings.ToLower(attrs["rel"])), "alternate") && isFeedType(attrs["type"]):
			feeds = append(feeds, target)
		}
	}
	return feeds
}

func isFeedType(contentType string) bool {
	switch mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";"); mediaType {
	case "application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json", "application/json":
		return true
	}
	return false
}
