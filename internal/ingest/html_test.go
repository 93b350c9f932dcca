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
	doc, err := newReader(t).Page(t.Context(), "<html><body><article>"+story+markup+story+"</article></body></html>")
	if err != nil {
		t.Fatal(err)
	}
	return doc, strings.TrimSpace(strings.ReplaceAll(doc.Text, filler, ""))
}

func TestHTMLText(t *testing.T) {
	const kept = "Crews worked through the night, and the quay reopened at dawn."
	for name, test := range map[string]struct{ markup, want string }{
		"inline tags and entities":              {"<p>Fish &amp; <b>chi</b>ps\n\tcost&nbsp;more.</p>", "Fish & chips cost more."},
		"one break and two":                     {"<p>One,<br>two.<br> <br>Three.</p>", "One,\ntwo.\n\nThree."},
		"a list":                                {"<ul><li>Rope</li><li><p>Tar</p></li></ul>", "• Rope\n\n• Tar"},
		"a table of values":                     {"<table><tr><th>Fare</th><th>Price</th></tr><tr><td>Adult</td><td>£4</td></tr></table>", "Fare\tPrice\n\nAdult\t£4"},
		"a footnote mark":                       {`<p>It sank.<sup><a href="#n1">[1]</a></sup> None died.</p>`, "It sank. None died."},
		"deleted words":                         {"<p>It sails on <del>Friday</del> Monday.</p>", "It sails on Monday."},
		"words for screen readers":              {`<p>See the tides<span class="sr-only">(new window)</span> first.</p>`, "See the tides first."},
		"powers, notes and indices":             {"<p>On the 4<sup>th</sup>, 10<sup>−6</sup> of CO<sub>2</sub> killed 412<sup>3</sup>.</p>", "On the 4th, 10⁻⁶ of CO₂ killed 412³."},
		"a note inside its link":                {`<p>It held 412<a href="#n3"><sup>3</sup></a> cars.</p>`, "It held 412 cars."},
		"formatting by class":                   {`<style>.c1{vertical-align:super}.c2{text-decoration:line-through}@media print{.c3{display:none}}</style><p>It is <span class="c2">not </span><span class="c3">10</span><span class="c1">6</span>.</p>`, "It is 10⁶."},
		"struck by a selector":                  {`<style>@import "a.css"; .price .old, p > b + i{text-decoration:line-through}</style><p class="price">It is <b><span class="old">£9</span></b> <i>£7</i> <span>£4</span>.</p><p>It is <span class="old">old</span>.</p>`, "It is £4.\n\nIt is old."},
		"a more specific rule":                  {`<style>#now.p{text-decoration:none}.p{text-decoration:line-through}b:hover{display:none}</style><p>It is <b class="p">£9</b> <b id="now" class="p">£4</b>.</p>`, "It is £4."},
		"a struck block":                        {`<style>p.void{text-decoration:line-through}.more{display:none}</style><p class="void">It is shut.</p><p class="more">It is open.</p>`, "It is open."},
		"struck-out words":                      {`<p>It costs <s>£9</s> <span style="text-decoration: line-through">£7</span> £4.</p>`, "It costs £4."},
		"words set off screen":                  {`<p>See the tides<span style="position:absolute; left:-9999px"> (PDF)</span> first.</p>`, "See the tides first."},
		"words hidden only from screen readers": {`<p><span aria-hidden="true">T</span><span class="sr-only">T</span>ides turn<i class="material-icons" aria-hidden="true">launch</i>.</p>`, "Tides turn."},
		"a mixed number":                        {`<p>It took 2<span class="sr-only">+</span><span>1</span>⁄2 or 2<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math> days.</p>`, "It took 2 1⁄2 or 2 1/3 days."},
		"a formula and its copy":                {`<p>It is <span class="sr-only"><math><semantics><msup><mn>10</mn><mn>6</mn></msup><annotation>10^6</annotation></semantics></math></span><span aria-hidden="true">106</span>.</p>`, "It is 10⁶."},
		"the Symbol font":                       {`<p>It holds 5 <font face="Symbol">m</font>g.</p>`, "It holds 5 µg."},
		"a quotation":                           {"<p>She said <q>no</q>.</p>", "She said “no”."},
		"names that Readability drops":          {`<p><b class="author">Ines Holt</b> <i class="social">chairs</i> the <button>board</button> of <x-tag class="related">the harbour</x-tag> until May next year.</p>`, "Ines Holt chairs the board of the harbour until May next year."},
		"a sentence with two links":             {`<div><div><a href="/a">The harbour board</a> has shut <a href="/b">both of the piers</a> for now.</div></div>`, "The harbour board has shut both of the piers for now."},
		"a line that is only a link":            {`<p><a href="/x">Ten islands to see this summer</a></p>`, ""},
		"an author's biography":                 {`<p class="authorBio">` + kept + `</p>`, ""},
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

func TestStoryInSeveralWrappers(t *testing.T) {
	wrapper := func(paragraphs string) string {
		return `<div class="row"><div><div class="text">` + paragraphs + `</div></div><div class="rail"></div></div><div>Advertisement</div>`
	}
	story := wrapper("<p>"+first+"</p>") + wrapper(strings.Repeat("<p>"+filler+"</p>", 9)) + wrapper("<p>"+second+"</p>") +
		`<div><div class="author"><p>Ines Holt has written about the harbour for the Courier since 1998.</p></div></div>`
	for name, markup := range map[string]string{
		"in an article":          "<article><h1>Pier</h1>" + story + "</article>",
		"beside their headline":  "<h1>Pier</h1>" + story,
		"of paragraphs as <div>": "<h1>Pier</h1>" + strings.ReplaceAll(story, "p>", "div>"),
	} {
		t.Run(name, func(t *testing.T) {
			want := "Pier\n\n" + first + "\n\n" + strings.Repeat(filler+"\n\n", 9) + second
			if got := mustRead(t, newReader(t), "a.html", []byte(site("Pier", markup))).Text; got != want {
				t.Errorf("text = %q", got)
			}
		})
	}
}

func TestStoryPartedByLineBreaksIsReadOnce(t *testing.T) {
	page := site("Pier", "<article><p>"+filler+"</p><div>"+first+"<br><br>"+second+"<br><br>"+strings.ToUpper(first)+"</div></article>")
	if got := mustRead(t, newReader(t), "a.html", []byte(page)).Text; strings.Count(got, second) != 1 {
		t.Errorf("text = %q", got)
	}
}

func TestCommentsAreNotTheStory(t *testing.T) {
	comments := strings.Repeat("<div><p>"+filler+"</p></div>", 9)
	for name, section := range map[string]string{
		"by name":      `<div class="post-comments">` + comments + "</div>",
		"each by name": "<div>" + strings.ReplaceAll(comments, "<div>", `<div class="comment">`) + "</div>",
		"as posts":     "<div>" + strings.ReplaceAll(comments, "<div>", "<div><b>Tom</b>") + "</div>",
		"by heading":   "<section> <h2>9 Comments</h2>" + comments + "</section>",
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, newReader(t), "a.html", []byte(site("Pier", "<article><h1>Pier</h1>"+brief+"</article>"+section))).Text; got != "Pier\n\n"+first+"\n\n"+second {
				t.Errorf("text = %q", got)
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
	reader := newReader(t)
	for name, test := range map[string]struct{ markdown, want, title string }{
		"escapes and entities":          {`A \*star\* &amp; a [link](http://example.org).`, "A *star* & a link.", ""},
		"an underlined heading":         {"Ferry\r\n=====\r\nIt sails.", "Ferry\n\nIt sails.", "Ferry"},
		"tildes":                        {"Wait ~~an hour~~ 5~10 or 20~30 minutes.", "Wait 5~10 or 20~30 minutes.", ""},
		"a no-break space after a mark": {"#\u00A0Ferry\nIt sails.", "Ferry\n\nIt sails.", "Ferry"},
		"a heading's anchor":            {"# Ferry {#ferry}\nIt sails.", "Ferry\n\nIt sails.", "Ferry"},
		"an image":                      {"![Map](map.png)\n\nIt sails.", "It sails.", ""},
		"a table":                       {"Fare | Price\n--|--\nAdult | £4", "Fare\tPrice\n\nAdult\t£4", ""},
		"a footnote":                    {"It sails.[^1]\n\n[^1]: Weather allowing.", "It sails.\n\n• Weather allowing.", ""},
		"a script":                      {"<script>go()</script>\n\nIt sails.", "It sails.", ""},
		"YAML front matter":             {"---\ntitle: \"Ferry: back\"\n---\nIt sails.", "It sails.", "Ferry: back"},
		"TOML front matter":             {"+++\ntitle = 'Ferry'\n+++\nIt sails.", "It sails.", "Ferry"},
		"prose between two rules":       {"---\nShe said this: it sails.\n\n---\nIt did.", "She said this: it sails.\n\nIt did.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if doc := mustRead(t, reader, "a.md", []byte(test.markdown)); doc.Text != test.want || doc.Title != test.title {
				t.Errorf("text %q, title %q; want %q, %q", doc.Text, doc.Title, test.want, test.title)
			}
		})
	}
}
