package export_test

import (
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func sample() *api.Reply {
	twelve := api.Span{ID: "a1s1", Article: 0, Text: "The fire hurt 12."}
	fifteen := api.Span{ID: "a2s1", Article: 1, Text: "It hurt 15."}
	return &api.Reply{
		Language: "en",
		Summary: []api.Choice{
			{Span: twelve, Sources: 2, Also: []api.Span{fifteen}, Differs: true},
			{Span: api.Span{ID: "a2s2", Article: 1, Text: "The roof fell."}, Sources: 1},
		},
		Differences: []api.Difference{{Sentences: [2]api.Claim{
			{Span: twelve, Figure: api.Figure{Text: "12"}}, {Span: fifteen, Figure: api.Figure{Text: "15"}},
		}}},
		Articles: []api.Source{
			{Title: "Mill fire", Source: "Courier", Published: "2024-03-18T09:30:00Z", URL: "https://example.org/fire"},
			{File: "wire.txt"},
			{CopyOf: new(1)},
			{File: "scan.pdf", Error: "it is a scan"},
		},
	}
}

func write(t *testing.T, reply *api.Reply, opts export.Options) string {
	t.Helper()
	var out strings.Builder
	if err := export.Write(&out, reply, opts); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `- The fire hurt 12. [1; also 2; figures differ]
- The roof fell. [2]

Where the sources differ:

- 12 or 15: The fire hurt 12. [1] / It hurt 15. [2]

Sources:

[1] Mill fire, Courier, 2024-03-18, https://example.org/fire
[2] wire.txt
[3] Article 3 (a copy of 2)
[4] scan.pdf (not read: it is a scan)
`
	if got := write(t, sample(), export.Options{Format: export.Text}); got != want {
		t.Errorf("text:\n%s\nwant:\n%s", got, want)
	}
}

func TestFormats(t *testing.T) {
	const link = "https://example.org/fire#:~:text=The%20fire%20hurt%2012."
	for name, test := range map[string]struct {
		opts export.Options
		want string
	}{
		"a paragraph of text": {export.Options{Format: export.Text, Paragraph: true}, "figures differ] The roof fell. [2]\n"},
		"a Markdown citation": {export.Options{Format: export.Markdown}, `- The fire hurt 12. \[[1](` + link + `); also 2; figures differ\]`},
		"Markdown figures":    {export.Options{Format: export.Markdown}, "- **12** or **15**: "},
		"an HTML citation":    {export.Options{Format: export.HTML}, `<li dir="auto">The fire hurt 12. [<a href="` + link + `">1</a>; also 2`},
		"a paragraph of HTML": {export.Options{Format: export.HTML, Paragraph: true}, "The roof fell. [2]</p>"},
		"the page's language": {export.Options{Format: export.HTML}, `<html lang="en">`},
		"a CSV row":           {export.Options{Format: export.CSV}, "\r\nThe fire hurt 12.,a1s1,1,Mill fire,Courier,2024-03-18," + link + ",2,a2s1,true\r\n"},
		"a mark for Excel":    {export.Options{Format: export.CSV}, "\uFEFFsentence,"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := write(t, sample(), test.opts); !strings.Contains(got, test.want) {
				t.Errorf("no %q in:\n%s", test.want, got)
			}
		})
	}
	t.Run("an unknown format", func(t *testing.T) {
		if export.Write(io.Discard, sample(), export.Options{Format: "pdf"}) == nil {
			t.Error("no error")
		}
	})
}

func replyWith(text string) *api.Reply {
	return &api.Reply{
		Summary:  []api.Choice{{Span: api.Span{Text: text}}},
		Articles: []api.Source{{Title: text, URL: "javascript:go()"}},
	}
}

// shown returns the text of a page and the names of its elements.
func shown(t *testing.T, page string) (text, elements string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		} else {
			elements += node.Data + " "
		}
	}
	return text, elements
}

func TestMarkupInTextStaysText(t *testing.T) {
	render := func(t *testing.T, text string, opts export.Options) (string, string) {
		page := write(t, replyWith(text), opts)
		if opts.Format == export.Markdown {
			var rendered strings.Builder
			if err := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Convert([]byte(page), &rendered); err != nil {
				t.Fatal(err)
			}
			page = rendered.String()
		}
		return shown(t, page)
	}
	for name, text := range map[string]string{
		"tags":             `<b>Bold</b> <img src="x"> &amp; more`,
		"emphasis":         "A *star*, a _dash_, `code` and ~~this~~",
		"a link and image": "[See](http://example.org) ![it](a.png)",
		"a heading":        "# One",
		"a quotation":      "> Said",
		"a list":           "- Item",
		"a numbered list":  "1999. A year",
		"a backslash":      `C:\*\`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, opts := range []export.Options{{Format: export.Markdown}, {Format: export.Markdown, Paragraph: true}, {Format: export.HTML}} {
				_, plain := render(t, "Plain", opts)
				if got, elements := render(t, text, opts); strings.Count(got, text) != 2 || elements != plain || strings.Contains(elements, " a ") {
					t.Errorf("%+v shows %q in elements %q", opts, got, elements)
				}
			}
		})
	}
}

func TestControlCharactersDoNotReachATerminal(t *testing.T) {
	if got := write(t, replyWith("One\x1B[2J\nTwo"), export.Options{Format: export.Text}); !strings.HasPrefix(got, "- One [2J Two [1]\n") {
		t.Errorf("text = %q", got)
	}
}

func TestFormulasInCSVStayText(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"an equals sign":    {"=SUM(A1)", "'=SUM(A1)"},
		"a sign after tabs": {"\t\r+1 more", "'+1 more"},
		"a minus":           {"-5 degrees", "'-5 degrees"},
		"an at sign":        {"@harbour", "'@harbour"},
		"commas and quotes": {`"Yes", 1+1`, `"Yes", 1+1`},
	} {
		t.Run(name, func(t *testing.T) {
			rows, err := csv.NewReader(strings.NewReader(write(t, replyWith(test.text), export.Options{Format: export.CSV}))).ReadAll()
			if err != nil || rows[1][0] != test.want || rows[1][3] != test.want {
				t.Errorf("rows %q, error %v; want %q", rows, err, test.want)
			}
		})
	}
}

func TestLink(t *testing.T) {
	const page = "https://example.org/a?b=c"
	for name, test := range map[string]struct{ page, sentence, want string }{
		"the page alone":     {page, "", page},
		"reserved signs":     {page, "Tie-up, 5+5 & é", page + "#:~:text=Tie%2Dup%2C%205%2B5%20%26%20%C3%A9"},
		"a long sentence":    {page, "a b c d e f g h i j k", page + "#:~:text=a%20b%20c%20d%20e,g%20h%20i%20j%20k"},
		"an earlier mark":    {page + "#top:~:text=old", "New", page + "#top:~:text=New"},
		"a script":           {"javascript:go()", "New", ""},
		"a relative address": {"/a", "New", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := export.Link(test.page, test.sentence); got != test.want {
				t.Errorf("link = %q, want %q", got, test.want)
			}
		})
	}
}
