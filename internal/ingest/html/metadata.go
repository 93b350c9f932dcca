package html

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// metadata is what a page says of itself, apart from its text.
type metadata struct {
	// titles are in order of trust, and may carry the site's name.
	titles               []string
	site, url, published string
	// article is set when it calls itself one, and paid when not all of it is free.
	article, paid bool
}

// dateFields are the names under which pages give the day of publication, in
// order of trust: schema.org, Open Graph, Dublin Core, citation tags and others.
var dateFields = []string{
	"ld:datepublished", "article:published_time", "datepublished", "og:published_time", "og:article:published_time",
	"dcterms.issued", "dc.date.issued", "citation_publication_date", "citation_date", "citation_online_date",
	"prism.publicationdate", "parsely-pub-date", "sailthru.date", "pubdate", "publishdate", "publish-date", "publish_date",
	"dc.date", "dcterms.date", "dcterms.available", "dcterms.created", "dc.date.created", "date", "ld:page:datepublished",
}

func metadataOf(page *html.Node) metadata {
	f := fieldsOf(page)
	meta := metadata{
		site:    cmp.Or(f["ld:publisher"], f["og:site_name"]),
		url:     cmp.Or(plain.WebAddress(f["canonical"]), plain.WebAddress(f["og:url"])),
		article: f["ld:type"] != "" || f["article:published_time"] != "",
		paid:    strings.EqualFold(f["ld:isaccessibleforfree"], "false"),
	}
	for _, name := range []string{"ld:headline", "citation_title", "dc.title", "og:title", "twitter:title", "<title>"} {
		if f[name] != "" && len(f[name]) <= 2*plain.LongestHeading {
			meta.titles = append(meta.titles, f[name])
		}
	}
	for _, name := range dateFields {
		meta.published = cmp.Or(meta.published, plain.Published(f[name]))
	}
	return meta
}

// fields holds the first value given under each name.
type fields map[string]string

func (f fields) set(name, value string) {
	if name = strings.ToLower(name); f[name] == "" {
		f[name] = plain.Tidy(value)
	}
}

func fieldsOf(page *html.Node) fields {
	f := fields{}
	for node := range page.Descendants() {
		switch {
		case node.DataAtom == atom.Title && node.Namespace == "":
			f.set("<title>", rawText(node))
		case node.DataAtom == atom.Link && attribute(node, "rel") == "canonical":
			f.set("canonical", attribute(node, "href"))
		case node.DataAtom == atom.Meta:
			for name := range strings.FieldsSeq(attribute(node, "property") + " " + attribute(node, "name") + " " + attribute(node, "itemprop")) {
				f.set(name, attribute(node, "content"))
			}
		case node.DataAtom == atom.Script && strings.EqualFold(attribute(node, "type"), "application/ld+json") && node.FirstChild != nil:
			f.addLinkedData(node.FirstChild.Data)
		}
	}
	return f
}

// addLinkedData adds the fields of a JSON-LD script's article, under "ld:".
func (f fields) addLinkedData(script string) {
	const largest = 1 << 20 // bytes
	var data any
	// Pages leave line ends inside strings, and wrap the whole in CDATA.
	script = strings.TrimRight(strings.TrimLeft(strings.NewReplacer("<![CDATA[", "", "]]>", "").Replace(plain.Tidy(script)), "/* "), "/*; ")
	if len(script) <= largest && json.Unmarshal([]byte(script), &data) == nil {
		f.addThing(data)
	}
}

var articleType = lazy.Regexp(`Article|Posting|Report`)

func (f fields) addThing(data any) {
	switch thing := data.(type) {
	case []any:
		for _, item := range thing {
			f.addThing(item)
		}
	case map[string]any:
		switch kind := linkedText(thing["@type"]); {
		case articleType().MatchString(kind):
			f.set("ld:type", kind)
			for _, name := range []string{"headline", "datePublished", "publisher", "isAccessibleForFree"} {
				f.set("ld:"+name, html.UnescapeString(linkedText(thing[name])))
			}
		case strings.Contains(kind, "Page"):
			f.set("ld:page:datePublished", linkedText(thing["datePublished"]))
		}
		f.addThing(thing["@graph"])
		f.addThing(thing["mainEntity"])
	}
}

// linkedText returns a JSON-LD value as text: a thing by its name.
func linkedText(data any) string {
	switch value := data.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case map[string]any:
		return linkedText(cmp.Or(value["name"], value["@value"]))
	case []any:
		texts := make([]string, len(value))
		for i, item := range value {
			texts[i] = linkedText(item)
		}
		return strings.Join(texts, ", ")
	}
	return ""
}
