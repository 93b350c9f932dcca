package feed

import (
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func TestFeedInAnyFormGivesItsStory(t *testing.T) {
	const title = "Café’s ramp & R&D: 1 < 2"
	story := []string{"The board will spend €9 million, or £7.6 million, on a ramp for 10–15 ferries.", "Renée said “gaps of < 2 mm & 6% rust” were found at -4 degrees…"}
	published := time.Date(2026, 12, 30, 10, 0, 0, 0, time.UTC)
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	// spelled writes each sign outside ASCII as itself or as a reference.
	spelled := func(text string) string {
		return regexp.MustCompile(`[^\x00-\x7F]`).ReplaceAllStringFunc(html.EscapeString(text), func(sign string) string {
			r, _ := utf8.DecodeRuneInString(sign)
			code, _ := charmap.Windows1252.EncodeRune(r)
			return pick(sign, fmt.Sprintf("&#%d;", r), fmt.Sprintf("&#%d;", code), fmt.Sprintf("&#x%X;", code))
		})
	}
	for range 500 {
		text := spelled(strings.Join(story, "\n\n"))
		markup := "<p>" + strings.ReplaceAll(text, "\n\n", "</p><p>") + "</p>" + pick("", "<p>The post <a href='/a'>"+spelled(title)+"</a> appeared first on Coast Wire.</p>")
		escaped := pick(spelled(markup), "<![CDATA["+markup+"]]>")
		feed := pick(
			rss("<title>"+spelled(title)+"</title><link>/ramp</link><pubDate>"+
				pick("30 Dec 26 10:00 GMT", "Wed, 30 Dec 2026 23:00:00 NZDT", "Wed, 30 Dec 2026 18:00 HKT", "30 Dec 2026 05:00:00 -0500 (EST)")+"</pubDate>"+
				pick("<description>"+text+"</description>", "<description>"+escaped+"</description>", "<content:encoded>"+escaped+"</content:encoded>")),
			atom(pick("<title>"+spelled(title), `<title type="html">`+spelled(spelled(title)))+"</title><updated>2026-12-30T11:00:00+01:00</updated>"+
				pick("", `<link type="audio/ogg" href="/7"/>`)+pick(`<link href="/ramp"/>`, `<link rel="alternate" xml:base="/" href="ramp"/>`)+
				pick("<content>"+text, `<content type="text">`+text, `<content type="html">`+escaped, `<content type="application/x-news">`+escaped,
					`<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">`+markup+"</div>")+"</content>"),
		)
		switch declared := pick("", "UTF-8", "UTF-16", "windows-1252"); declared {
		case "windows-1252":
			feed, _ = charmap.Windows1252.NewEncoder().String(feed)
			fallthrough
		case "UTF-8", "UTF-16":
			feed = `<?xml version="1.0" encoding="` + declared + `"?>` + feed
		}
		doc, err := parseText(feed)
		if err != nil || len(doc.entries) != 1 {
			t.Fatalf("%s\ngave %+v, %v", feed, doc, err)
		}
		if e := doc.entries[0]; e.Title != title || e.Text != strings.Join(story, "\n\n") || e.URL != "https://coast.example/ramp" || !e.published.Equal(published) {
			t.Fatalf("%s\ngave %+v", feed, e)
		}
	}
}
