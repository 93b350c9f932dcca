package feed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

func parseText(text string) (document, error) {
	address, _ := url.Parse("https://coast.example/news/feed?token=secret")
	return parseFeed(context.Background(), []byte(text), "", address)
}

func rss(item string) string {
	return "<rss><channel><title>Coast Wire</title><item>" + item + "</item></channel></rss>"
}

func atom(entry string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"><title>Coast Wire</title><entry>` + entry + "</entry></feed>"
}

type wantEntry struct{ title, link, text, date string }

var formats = map[string]struct {
	feed string
	want wantEntry
}{
	"RSS 2.0": {
		rss(`<title>Ferry sails</title><link>https://coast.example/ferry?id=7&amp;utm_source=rss#xtor=RSS-1</link>
			<description>Short.</description><content:encoded><![CDATA[<p>It <b>sails</b>.</p><script>alert(1)</script><p>At noon.</p>]]></content:encoded>
			<pubDate>Mon, 04 Mar 2024 16:15 EST</pubDate>`),
		wantEntry{"Ferry sails", "https://coast.example/ferry?id=7", "It sails.\n\nAt noon.", "2024-03-04T16:15:00-05:00"},
	},
	"RSS 0.90, with items beside the channel": {
		`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://my.netscape.com/rdf/simple/0.9/">
			<channel><title>Coast Wire</title></channel><item><title>Ferry sails</title><link>/ferry</link></item></rdf:RDF>`,
		wantEntry{title: "Ferry sails", link: "https://coast.example/ferry"},
	},
	"RSS 1.0 with prefixes of its own": {
		`<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
			<s:channel><s:title>Coast Wire</s:title></s:channel>
			<s:item r:about="https://coast.example/ferry"><s:title>Ferry sails</s:title><d:date>2024-03-04</d:date></s:item></r:RDF>`,
		wantEntry{title: "Ferry sails", link: "https://coast.example/ferry", date: "2024-03-04T00:00:00Z"},
	},
	"Atom with XHTML and a base": {
		strings.Replace(atom(`<title type="html">Ferry &lt;i&gt;sails&lt;/i&gt;</title><link rel="enclosure" href="a.mp3"/><link href="ferry"/>
			<updated>2024-03-05T00:00:00Z</updated><published>2024-03-04T08:00:00+01:00</published>
			<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>1 &lt; 2<br/>Yes.</p></div></content>`),
			"<entry>", `<entry xml:base="/2024/">`, 1),
		wantEntry{"Ferry sails", "https://coast.example/2024/ferry", "1 < 2\nYes.", "2024-03-04T08:00:00+01:00"},
	},
	"Atom text stays text": {
		atom(`<title type="text">The &lt;b&gt;bold&lt;/b&gt; tag</title><updated>2024-03-05T00:00:00Z</updated>`),
		wantEntry{title: "The <b>bold</b> tag", date: "2024-03-05T00:00:00Z"},
	},
	"JSON Feed with a number for an id and a value of the wrong type": {
		`{"version": "https://jsonfeed.org/version/1.1", "title": "Coast Wire", "items": [
			{"id": 7, "url": "ferry", "summary": 5, "title": "Ferry sails", "content_text": "a <b> c\u0000", "date_published": "2024-03-04T08:00:00Z"}]}`,
		wantEntry{"Ferry sails", "https://coast.example/news/ferry", "a <b> c", "2024-03-04T08:00:00Z"},
	},
	"a title of another namespace": {
		rss(`<media:title>A photo</media:title><title>Ferry sails</title>`), wantEntry{title: "Ferry sails"},
	},
	"a guid for a link": {
		rss(`<guid>https://coast.example/ferry</guid>`), wantEntry{link: "https://coast.example/ferry"},
	},
	"HTML's entities, a bare ampersand and escaping done twice": {
		rss(`<title>Fish &amp;amp; chips&nbsp;at R&D&amp;#8217;s</title>`), wantEntry{title: "Fish & chips at R&D’s"},
	},
	"HTML that is not escaped, and left open": {
		rss(`<description>One.<br>Two <em>more</description><title>Ferry sails</title>`), wantEntry{title: "Ferry sails", text: "One.\nTwo more"},
	},
	"control characters": {
		rss("<title>Ferry\x1b&#11;sa&#8;ils</title>"), wantEntry{title: "Ferry sails"},
	},
	"text before the declaration and after the end": {
		"\n Warning: slow\n<?xml version=\"1.1\"?><!DOCTYPE rss><!-- <html> -->" + rss(`<title>Ferry sails</title>`) + "<script>",
		wantEntry{title: "Ferry sails"},
	},
	"a declared encoding": {
		`<?xml version="1.0" encoding="windows-1251"?>` + rss("<title>\xcf\xe0\xf0\xee\xec</title>"), wantEntry{title: "Паром"},
	},
	"an entity of its own is not expanded": {
		`<!DOCTYPE rss [<!ENTITY big "ha ha">]>` + rss(`<title>&big;</title>`), wantEntry{title: "&big;"},
	},
	"a script for a link": {
		rss(`<title>Ferry sails</title><link>javascript:alert(1)</link>`), wantEntry{title: "Ferry sails"},
	},
	"references to Windows-1252": {
		rss(`<title>&#128;9 million for 10&#150;15 boats&#x85;</title>`), wantEntry{title: "€9 million for 10–15 boats…"},
	},
	"a character cut in two": {
		`<?xml version="1.0" encoding="UTF-8"?>` + rss("<title>Fähre</title><description>Br\xc3...</description>"), wantEntry{title: "Fähre", text: "Br\uFFFD..."},
	},
	"UTF-8 that is declared as UTF-16": {
		`<?xml version="1.0" encoding="utf-16"?>` + rss("<title>Fähre</title>"), wantEntry{title: "Fähre"},
	},
	"UTF-8 that is declared as Latin-1": {
		`<?xml version="1.0" encoding="ISO-8859-1"?>` + rss("<title>Fähre</title>"), wantEntry{title: "Fähre"},
	},
	"an Atom title with no type": {
		atom(`<title>Use &lt;div&gt; and &lt;/div&gt;</title>`), wantEntry{title: "Use <div> and </div>"},
	},
	"a picture for content": {
		atom(`<title>Map</title><content type="image/png">iVBORw0K Ggo=</content>`), wantEntry{title: "Map"},
	},
	"a recording before the page, which has its own base": {
		atom(`<link type="audio/mpeg" href="/7"/><link href="/7.mp3"/><link xml:base="/2024/" href="ferry"/>`), wantEntry{link: "https://coast.example/2024/ferry"},
	},
	"a credit after an excerpt": {
		rss(`<title>Ferry sails</title><description>The post office is shut […] The post Ferry sails appeared first on The Wire.</description>`),
		wantEntry{title: "Ferry sails", text: "The post office is shut […]"},
	},
	"news that is worded like a credit": {
		rss(`<title>Ferry sails</title><description>The post about the ferry appeared first on a forum.</description>`),
		wantEntry{title: "Ferry sails", text: "The post about the ferry appeared first on a forum."},
	},
	"a ref that is the article's number": {
		rss(`<link>/story?ref=101&amp;ref=rss</link>`), wantEntry{link: "https://coast.example/story?ref=101"},
	},
	"a link gets no secret": {
		rss(`<link>#ferry</link>`), wantEntry{link: "https://coast.example/news/feed#ferry"},
	},
}

func TestParse(t *testing.T) {
	for name, test := range formats {
		t.Run(name, func(t *testing.T) {
			doc, err := parseText(test.feed)
			if err != nil || doc.title != "Coast Wire" || len(doc.entries) != 1 {
				t.Fatalf("got %+v, %v", doc, err)
			}
			e := doc.entries[0]
			got := wantEntry{title: e.Title, link: e.URL, text: e.Text}
			if !e.published.IsZero() {
				got.date = e.published.Format(time.RFC3339)
			}
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for name, test := range map[string]struct{ feed, want string }{
		"nothing":        {" \n", "it is empty"},
		"a page":         {"<!DOCTYPE html><html><p>a < b", "not an RSS"},
		"other JSON":     {`{"items": []}`, "not an RSS"},
		"cut short":      {"<rss><channel><item><title>Fer", "cut short"},
		"broken XML":     {rss("\n\n<title>a < b</title>"), "line 3"},
		"broken JSON":    {`{"version": ]`, "byte 13"},
		"endless nests":  {"<rss>" + strings.Repeat("<item>", 100), "limit"},
		"endless fields": {rss(strings.Repeat("<a/>", maxElements)), "limit"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := parseText(test.feed); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestTeasersAreTold(t *testing.T) {
	report := strings.Repeat("The ferry sails at noon. ", 20)
	for name, test := range map[string]struct {
		item string
		want bool
	}{
		"a line":                  {"<description>The ferry sails.</description>", true},
		"a whole report":          {"<description>" + report + "</description>", false},
		"a long one that fades":   {"<description>" + report + "And then […] Read more</description>", true},
		"short but whole content": {"<content:encoded>" + report[:250] + "</content:encoded>", false},
	} {
		t.Run(name, func(t *testing.T) {
			if doc, err := parseText(rss(test.item)); err != nil || doc.entries[0].teaser != test.want {
				t.Errorf("got %+v, %v", doc, err)
			}
		})
	}
}

func TestSharedFeeds(t *testing.T) {
	const folder = "../../../shared/feeds"
	listing, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil {
		t.Skipf("the shared feeds are not here: %v", err)
	}
	var expected map[string]struct {
		Items             int
		Titles, Published []string
	}
	if err := json.Unmarshal(listing, &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				t.Fatal(err)
			}
			doc, err := parseText(string(data))
			if err != nil || len(doc.entries) != want.Items {
				t.Fatalf("got %d items, %v; want %d", len(doc.entries), err, want.Items)
			}
			titles, dates := []string{}, []string{}
			for _, e := range doc.entries {
				if e.Title != "" {
					titles = append(titles, e.Title)
				}
				dates = append(dates, e.published.UTC().Format(time.RFC3339))
			}
			if !reflect.DeepEqual(titles, want.Titles) {
				t.Errorf("got %q, want %q", titles, want.Titles)
			}
			// The list leaves out Atom's <updated>, which stands in here for a missing date.
			for _, date := range want.Published {
				if !slices.Contains(dates, date) {
					t.Errorf("got %q, want %s among them", dates, date)
				}
			}
		})
	}
}

// FuzzParse's corpus is each sample and seeded damage to it.
func FuzzParse(f *testing.F) {
	samples := []string{sampleOPML}
	for _, test := range formats {
		samples = append(samples, test.feed)
	}
	slices.Sort(samples)
	pieces := []string{"<", ">", "</item>", "<item>", "&", "&#0;", "&#xD800;", "<![CDATA[", "]]>", "\x00", "\xff", `"`, "{", `\u0000`, "<!--", "%00"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range samples {
		f.Add(sample)
		for range 30 {
			from := random.IntN(len(sample))
			to := min(from+random.IntN(3)*random.IntN(20), len(sample))
			f.Add(sample[:from] + pieces[random.IntN(len(pieces))] + sample[to:])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		storable := func(limit int, values ...string) {
			for _, value := range values {
				if len(value) > limit || !utf8.ValidString(value) || strings.Contains(value, "\x00") {
					t.Errorf("%q cannot be stored", value)
				}
			}
		}
		outlines, _ := readOPML(t.Context(), strings.NewReader(text))
		for _, outline := range outlines {
			storable(maxTitleBytes, outline.Title)
		}
		doc, _ := parseText(text)
		storable(maxTitleBytes, doc.title)
		var all []marks
		for _, e := range doc.entries {
			storable(maxTitleBytes, e.Title)
			e.DropLostLines()
			storable(maxTextBytes, append(e.Headings, e.Text)...)
			storable(maxAddressBytes, e.URL, doc.site)
			if e.URL != "" && !strings.HasPrefix(e.URL, "http://") && !strings.HasPrefix(e.URL, "https://") {
				t.Errorf("%q is no link to a page", e.URL)
			}
			all = append(all, parseMarks(marksOf(e).String()))
		}
		if slices.Contains(recognize(all, all), -1) {
			t.Error("an entry is not recognized when it is read again")
		}
	})
}

func TestOneBudgetCoversAFeed(t *testing.T) {
	var fonts strings.Builder
	for i := range 400 {
		fmt.Fprintf(&fonts, "<p><font size=%d>Line.", i)
	}
	laborious := "<item><title>Fonts</title><description><![CDATA[" + fonts.String() + "]]></description></item>"
	const sound = "<item><description>The ferry sails.</description></item>"
	doc, err := parseText("<rss><channel>" + laborious + sound + "</channel></rss>")
	if err != nil || len(doc.entries) != 2 || doc.entries[0].Title != "Fonts" || doc.entries[1].Text != "The ferry sails." {
		t.Errorf("one such item: got %+v, %v", doc, err)
	}
	// The clock stands still, so that a slow machine does not meet the time limit first.
	synctest.Test(t, func(t *testing.T) {
		if _, err := parseText("<rss><channel>" + strings.Repeat(laborious, 1000) + "</channel></rss>"); !errors.Is(err, budget.ErrSpent) {
			t.Errorf("a feed of them: error = %v", err)
		}
	})
}

func TestParseStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range formats {
		if _, err := parseFeed(ctx, []byte(test.feed), "", &url.URL{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error = %v", name, err)
		}
	}
}

func TestTheNewestOfTooManyItemsAreRead(t *testing.T) {
	var items []string
	for i := range maxEntries + 1 {
		items = append(items, fmt.Sprintf("<item><title>%d</title><pubDate>%s</pubDate></item>", i, time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)))
	}
	for _, order := range []string{"oldest first", "newest first"} {
		doc, err := parseText("<rss><channel>" + strings.Join(items, "") + "</channel></rss>")
		if err != nil || len(doc.entries) != maxEntries || slices.ContainsFunc(doc.entries, func(e entry) bool { return e.Title == "0" }) {
			t.Errorf("%s: %d items with the oldest among them, or error %v", order, len(doc.entries), err)
		}
		slices.Reverse(items)
	}
}
