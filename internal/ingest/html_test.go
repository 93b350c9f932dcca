package ingest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

const filler = "The harbour board met on Monday, heard from the captain, and agreed that the ferry could sail again once the pump had been tested."

// between returns what is read of markup that stands in the middle of a story.
func between(t *testing.T, markup string) (ingest.Document, string) {
	t.Helper()
	story := strings.Repeat("<p>"+filler+"</p>", 8)
	doc, err := newReader(t, ingest.Config{}).HTML("<html><body><article>" + story + markup + story + "</article></body></html>")
	if err != nil {
		t.Fatal(err)
	}
	return doc, strings.TrimSpace(strings.ReplaceAll(doc.Text, filler, ""))
}

func TestHTMLText(t *testing.T) {
	const kept = "Crews worked through the night, and the quay reopened at dawn."
	for name, test := range map[string]struct{ markup, want string }{
		"inline tags and entities":   {"<p>Fish &amp; <b>chi</b>ps\n\tcost&nbsp;more.</p>", "Fish & chips cost more."},
		"one break and two":          {"<p>One,<br>two.<br> <br>Three.</p>", "One,\ntwo.\n\nThree."},
		"a list":                     {"<ul><li>Rope</li><li><p>Tar</p></li></ul>", "• Rope\n\n• Tar"},
		"a table of values":          {"<table><tr><th>Fare</th><th>Price</th></tr><tr><td>Adult</td><td>£4</td></tr></table>", "Fare\tPrice\n\nAdult\t£4"},
		"a footnote mark":            {`<p>It sank.<sup><a href="#n1">[1]</a></sup> None died.</p>`, "It sank. None died."},
		"deleted words":              {"<p>It sails on <del>Friday</del> Monday.</p>", "It sails on Monday."},
		"words for screen readers":   {`<p>See the tides<span class="sr-only">(new window)</span> first.</p>`, "See the tides first."},
		"a line that is only a link": {`<p><a href="/x">Ten islands to see this summer</a></p>`, ""},
		"an author's biography":      {`<p class="authorBio">` + kept + `</p>`, ""},
		"a card behind a name": {
			`<p>Mayor <span><a href="/m">Holt</a><span><a href="/1">One</a><a href="/2">Two</a><a href="/3">Three</a></span></span> spoke at length on the quay.</p>`,
			"Mayor Holt spoke at length on the quay."},
		"a link in a sentence, whatever its class": {`<p>The <a class="related-topic" href="/q">quay</a> reopened.</p>`, "The quay reopened."},
		"a class that tells what a block has":      {`<p class="has-newsletter">` + kept + `</p>`, kept},
		"a class on many paragraphs":               {strings.Repeat(`<p class="subscribe-gate">`+kept+`</p>`, 25), strings.Repeat(kept+"\n\n", 24) + kept},
	} {
		t.Run(name, func(t *testing.T) {
			if _, got := between(t, test.markup); got != test.want {
				t.Errorf("text = %q, want %q", got, test.want)
			}
		})
	}
}

func TestHTMLCaptions(t *testing.T) {
	const caption = "The ferry leaves the quay on Monday morning."
	for name, markup := range map[string]string{
		"by element": `<figure><img src="a.jpg"><figcaption>` + caption + `</figcaption></figure>`,
		"by class":   `<img src="a.jpg"><p class="photo-caption">` + caption + `</p>`,
	} {
		t.Run(name, func(t *testing.T) {
			if doc, text := between(t, markup); text != caption || !slices.Equal(doc.Captions, []string{caption}) {
				t.Errorf("text %q, captions %q", text, doc.Captions)
			}
		})
	}
}

func TestMarkdown(t *testing.T) {
	reader := newReader(t, ingest.Config{})
	for name, test := range map[string]struct{ markdown, want, title string }{
		"escapes and entities":    {`A \*star\* &amp; a [link](http://example.org).`, "A *star* & a link.", ""},
		"an underlined heading":   {"Ferry\r\n=====\r\nIt sails.", "Ferry\n\nIt sails.", "Ferry"},
		"an image":                {"![Map](map.png)\n\nIt sails.", "It sails.", ""},
		"a table":                 {"Fare | Price\n--|--\nAdult | £4", "Fare\tPrice\n\nAdult\t£4", ""},
		"a footnote":              {"It sails.[^1]\n\n[^1]: Weather allowing.", "It sails.\n\n• Weather allowing.", ""},
		"a script":                {"<script>go()</script>\n\nIt sails.", "It sails.", ""},
		"YAML front matter":       {"---\ntitle: \"Ferry: back\"\n---\nIt sails.", "It sails.", "Ferry: back"},
		"TOML front matter":       {"+++\ntitle = 'Ferry'\n+++\nIt sails.", "It sails.", "Ferry"},
		"prose between two rules": {"---\nShe said this: it sails.\n\n---\nIt did.", "She said this: it sails.\n\nIt did.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if doc := mustRead(t, reader, "a.md", []byte(test.markdown)); doc.Text != test.want || doc.Title != test.title {
				t.Errorf("text %q, title %q; want %q, %q", doc.Text, doc.Title, test.want, test.title)
			}
		})
	}
}
