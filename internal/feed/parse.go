package feed

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

var errNotFeed = errors.New("it is not an RSS, Atom or JSON feed")

// document is a feed as it was read.
type document struct {
	title, site string
	entries     []entry
}

// parseFeed reads RSS 0.9 to 2.0, Atom or JSON Feed that came from address. One
// budget covers the markup of all its items.
func parseFeed(ctx context.Context, data []byte, contentType string, address *url.URL) (document, error) {
	text, err := ingest.Decode(data, contentType)
	if err != nil {
		return document{}, errNotFeed
	}
	work := budget.New(ctx, len(data))
	switch text = strings.TrimSpace(text); {
	case text == "":
		return document{}, ingest.ErrEmpty
	case text[0] == '{':
		return parseJSON(work, text, address)
	case !hasRoot(text, "rss", "rdf", "feed"):
		return document{}, errNotFeed
	}
	root, err := parseTree(work, text)
	if err != nil {
		return document{}, err
	}
	return readXML(work, root, address)
}

// readXML reads RSS and Atom alike, because each borrows the other's elements.
func readXML(work *budget.Budget, root *element, address *url.URL) (document, error) {
	channel, items := root, root.all("item", "entry", "atom:entry")
	if channels := root.all("channel"); len(channels) > 0 {
		// RSS 0.90 and 1.0 have their items beside the channel, and the others in it.
		channel, items = channels[0], append(items, channels[0].all("item")...)
		address = root.base(address)
	}
	address = channel.base(address)
	doc := document{title: channel.first("title", "atom:title", "dc:title").content().oneLine(work), site: channel.link(address, "")}
	all := make([]fields, 0, len(items))
	for _, item := range items {
		if err := work.Err(); err != nil {
			return document{}, err
		}
		id := item.first("guid", "id", "atom:id")
		permalink := ""
		if !strings.EqualFold(id.attr("isPermaLink"), "false") && (id.name == "guid" || id.name == "") {
			permalink = cmp.Or(id.text, item.attr("about"))
		}
		var dates []string
		for _, name := range []string{
			"pubdate", "published", "atom:published", "atom:issued", "dc:issued", "dc:date", "updated", "atom:updated", "atom:modified",
		} {
			dates = append(dates, item.first(name).text)
		}
		summary := item.first("description", "summary", "atom:summary", "dc:description", "media:description", "itunes:summary", "media:group")
		if summary.name == "media:group" {
			summary = summary.first("media:description")
		}
		all = append(all, fields{
			id: cmp.Or(id.text, item.attr("about")), link: item.link(item.base(address), permalink), published: firstDate(dates...),
			title:   item.first("title", "atom:title", "dc:title").content(),
			body:    item.first("content:encoded", "content", "atom:content").content(),
			summary: summary.content(),
		})
	}
	doc.addNewest(work, all)
	return doc, work.Err()
}

// base applies the element's xml:base.
func (e *element) base(outer *url.URL) *url.URL {
	if base, err := outer.Parse(e.attr("base")); err == nil {
		return base
	}
	return outer
}

// link returns the address of the page that a channel or an item stands for: that
// of its links, or else its id if that is one. A recording or a picture comes last.
func (e *element) link(base *url.URL, id string) string {
	var page, media string
	for _, link := range slices.Concat(e.all("feedburner:origlink"), e.all("link"), e.all("atom:link")) {
		if rel := path.Base(strings.ToLower(link.attr("rel"))); rel != "." && rel != "alternate" {
			continue
		}
		address := webLink(link.base(base), cmp.Or(link.attr("href"), link.text))
		if kind := strings.ToLower(link.attr("type")); kind != "" && !strings.Contains(kind, "html") || mediaFile().MatchString(address) {
			media = cmp.Or(media, address)
		} else {
			page = cmp.Or(page, address)
		}
	}
	return cmp.Or(page, webLink(nil, id), media)
}

var mediaFile = lazy.Regexp(`(?i)^[^?#]*\.(?:mp[34]|m4[av]|og[agv]|opus|wav|aac|webm|jpe?g|png)(?:$|[?#])`)

// parseJSON reads https://www.jsonfeed.org/version/1.1/ and its version 1.
func parseJSON(work *budget.Budget, text string, address *url.URL) (document, error) {
	var feed struct {
		Version, Title string
		Home           string `json:"home_page_url"`
		Items          []json.RawMessage
	}
	if strings.Count(text, ",") > 5*maxElements {
		return document{}, fmt.Errorf("it is past the limit of %d values", 5*maxElements)
	}
	// A value of the wrong type is passed over, and the rest is still read.
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &feed)); broken {
		return document{}, fmt.Errorf("its JSON is broken at byte %d: %w", syntax.Offset, syntax)
	}
	if !strings.Contains(feed.Version, "jsonfeed.org") {
		return document{}, errNotFeed
	}
	doc := document{title: content{feed.Title, asText}.oneLine(work), site: webLink(address, feed.Home)}
	if len(feed.Items) > maxElements {
		return document{}, fmt.Errorf("it is past the limit of %d items", maxElements)
	}
	all := make([]fields, 0, len(feed.Items))
	for _, raw := range feed.Items {
		if err := work.Err(); err != nil {
			return document{}, err
		}
		var item struct {
			ID                  json.RawMessage // a string, or against the rules a number
			URL, Title, Summary string
			External            string `json:"external_url"`
			HTML                string `json:"content_html"`
			Text                string `json:"content_text"`
			Published           string `json:"date_published"`
			Modified            string `json:"date_modified"`
		}
		_ = json.Unmarshal(raw, &item) // as above
		id := string(item.ID)
		if id == "null" || json.Unmarshal(item.ID, &id) != nil && strings.ContainsAny(id, "[{") {
			id = ""
		}
		body := content{item.HTML, asHTML}
		if item.HTML == "" {
			body = content{item.Text, asText}
		}
		all = append(all, fields{
			id: id, link: webLink(address, cmp.Or(item.URL, item.External)), published: firstDate(item.Published, item.Modified),
			title: content{item.Title, asText}, body: body, summary: content{item.Summary, asText},
		})
	}
	doc.addNewest(work, all)
	return doc, work.Err()
}
