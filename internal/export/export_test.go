package export_test

import (
	"encoding/csv"
	"fmt"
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
			{File: "/home/desk/wire.txt"},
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
	const want = `- The fire hurt 12. [1; figures differ in 2]
- The roof fell. [2]

Where the sources differ:

- 12 or 15: The fire hurt 12. [1] / It hurt 15. [2]

Sources:

[1] Mill fire, Courier, 2024-03-18, https://example.org/fire
[2] wire.txt
[3] Article 3 (a version of 2)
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
		"a paragraph of text": {export.Options{Format: export.Text, Paragraph: true}, "figures differ in 2] The roof fell. [2]\n"},
		"a Markdown citation": {export.Options{Format: export.Markdown}, `- The fire hurt 12. \[[1](` + link + `); figures differ in 2\]`},
		"Markdown figures":    {export.Options{Format: export.Markdown}, "- **12** or **15**: "},
		"an HTML citation":    {export.Options{Format: export.HTML}, `<li dir="auto">The fire hurt 12. [<a href="` + link + `">1</a>; figures differ in 2`},
		"a paragraph of HTML": {export.Options{Format: export.HTML, Paragraph: true}, "The roof fell. [2]</p>"},
		"the page's language": {export.Options{Format: export.HTML}, `<html lang="en">`},
		"a CSV row":           {export.Options{Format: export.CSV}, "\r\nThe fire hurt 12.,a1s1,1,Mill fire,Courier,2024-03-18," + link + ",1,,true,a2s1,figure,false,The fire hurt 12.,,,\r\n"},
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
		"a long sentence":    {page, "a b c d e f g h i j k", page + "#:~:text=a%20b%20c%20d%20e,g%20h%20i%20j%20k&text=a%20b%20c%20d%20e&text=f%20g%20h%20i%20j%20k"},
		"a longer one":       {page, "a b c d e f g h i j k l m", page + "#:~:text=a%20b%20c%20d%20e,i%20j%20k%20l%20m&text=f%20g%20h"},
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

func TestACitationSaysHowSourcesDisagree(t *testing.T) {
	span := func(article int, text string) api.Span {
		return api.Span{ID: fmt.Sprintf("a%ds1", article+1), Article: article, Text: text}
	}
	own, second, third := span(0, "15 died."), span(1, "12 died."), span(2, "Twelve died.")
	pair := func(a, b api.Span) [2]api.Claim {
		return [2]api.Claim{{Span: a, Figure: api.Figure{Text: a.Text[:2]}}, {Span: b, Figure: api.Figure{Text: b.Text[:2]}}}
	}
	for name, test := range map[string]struct {
		choice     api.Choice
		difference api.Difference
		want       []string
	}{
		"two give another figure": {
			api.Choice{DisputedBy: []api.Span{second, third}}, api.Difference{Sentences: pair(own, second)}, []string{"[1; figures differ in 2, 3]"},
		},
		"one says the opposite": {
			api.Choice{Also: []api.Span{third}}, api.Difference{Kind: "statement", Sentences: pair(own, second)}, []string{"[1; also 3; disputed by 2]"},
		},
		"it is the later toll": {
			api.Choice{}, api.Difference{Update: true, Sentences: pair(second, own)}, []string{"[1; updates 2]", "Updated figures:\n\n- 12, later 15: "},
		},
		"it is the earlier toll": {api.Choice{}, api.Difference{Update: true, Sentences: pair(own, second)}, []string{"[1; updated by 2]"}},
		"it is a known lead-in, with a note": {
			api.Choice{Known: true, Display: "15 died [in Sorrey]."}, api.Difference{Sentences: pair(second, third)}, []string{"15 died [in Sorrey]. [1; already known]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.choice.Span = own
			reply := &api.Reply{Summary: []api.Choice{test.choice}, Differences: []api.Difference{test.difference}, Articles: make([]api.Source, 3)}
			got := write(t, reply, export.Options{Format: export.Text})
			for _, want := range test.want {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in:\n%s", want, got)
				}
			}
		})
	}
}

func TestARelatedSentenceIsCitedForComparison(t *testing.T) {
	reply := sample()
	reply.Summary[1].Related = []api.Span{{ID: "a3s4", Article: 2}, {ID: "a4s1", Article: 3}}
	for format, want := range map[export.Format]string{
		export.Text:     "The roof fell. [2; compare 3, 4]\n",
		export.Markdown: `The roof fell. \[2; compare 3, 4\]`,
		export.HTML:     "The roof fell. [2; compare 3, 4]</li>",
		export.CSV:      ",1,,false,,,false,The roof fell.,a3s4 a4s1,,\r\n",
	} {
		if got := write(t, reply, export.Options{Format: format}); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}

	var got strings.Builder
	short := &api.StoriesReply{Articles: reply.Articles, Stories: []api.Story{{Summary: reply.Summary, Articles: []int{0, 1, 2}}}}
	if err := export.WriteStories(&got, short, export.Options{Format: export.Text}); err != nil || !strings.Contains(got.String(), "[2; compare 3]") {
		t.Errorf("a source that is not listed is cited (%v):\n%s", err, &got)
	}
}

func TestWhichDifferencesAreListed(t *testing.T) {
	for name, test := range map[string]struct {
		listing        export.Listing
		chosen, listed bool
	}{
		"all, though not chosen":    {export.AllDifferences, false, true},
		"the summary's, chosen":     {export.SummaryDifferences, true, true},
		"the summary's, not chosen": {export.SummaryDifferences, false, false},
		"none":                      {export.NoDifferences, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			reply := sample()
			if !test.chosen {
				reply.Summary = reply.Summary[1:]
			}
			got := write(t, reply, export.Options{Format: export.Text, Differences: test.listing})
			if strings.Contains(got, "It hurt 15.") != test.listed || strings.Contains(got, "figures differ in 2") != test.chosen {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

func TestAPastedReportIsCitedByItsHeadline(t *testing.T) {
	reply := replyWith("The roof fell.")
	reply.Articles[0] = api.Source{Sentences: []api.Sentence{{Text: "Mill fire", Excluded: "heading"}, {Text: "The roof fell."}}}
	for format, want := range map[export.Format]string{export.Text: "[1] Mill fire\n", export.CSV: ",Mill fire,Mill fire,"} {
		if got := write(t, reply, export.Options{Format: format}); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestNoOverrideOrControlReachesAnExport(t *testing.T) {
	const hidden = "\u202E\u2067\u009B\u0085"
	reply := replyWith("The roof" + hidden + " fell.")
	reply.Articles[0] = api.Source{Title: hidden + "A", Source: hidden + "B", File: hidden + "C", URL: "https://example.org/" + hidden + "?" + hidden + "#" + hidden}
	for _, format := range []export.Format{export.Text, export.Markdown, export.HTML, export.CSV} {
		if got := write(t, reply, export.Options{Format: format, Title: hidden + "D"}); strings.ContainsAny(got, hidden) || !strings.Contains(got, "The roof fell.") {
			t.Errorf("%s: %q", format, got)
		}
	}
}

func TestTimeline(t *testing.T) {
	twelve, fifteen := api.Span{ID: "a1s1", Text: "The fire hurt 12."}, api.Span{ID: "a2s1", Article: 1, Text: "It hurt 15."}
	reply := &api.TimelineReply{
		Entries: []api.Entry{
			{Date: "2024-03-04", DatedBy: "published", Choice: api.Choice{Span: twelve}},
			{Date: "2024-05", DatedBy: "text", Planned: true, Choice: api.Choice{Span: api.Span{Article: 1, Text: "It reopens in May."}}},
		},
		Figures: []api.History{{Label: "hurt", Points: []api.Point{
			{Date: "2024-03-04", Value: 12, Sentence: api.Claim{Span: twelve, Figure: api.Figure{Text: "12"}}},
			{Date: "2024-03-06", Value: 15, Disputed: true, Sentence: api.Claim{Span: fifteen, Figure: api.Figure{Text: "15"}}},
		}}},
		Articles: []api.Source{{Source: "Courier"}, {Source: "Wire"}},
	}
	for format, want := range map[export.Format]string{
		export.Text: `- 4 March 2024 (reported): The fire hurt 12. [1]
- May 2024 (planned): It reopens in May. [2]

Figures for “hurt”:

- 4 March 2024: 12 [1]
- 6 March 2024: 15 [2; disputed]

Sources:
`,
		export.Markdown: "- **May 2024 (planned)**: It reopens",
		export.HTML:     "<title>Timeline</title>",
		export.CSV:      "\r\n2024-03-06,,,hurt,15,It hurt 15.,a2s1,2,",
	} {
		var got strings.Builder
		if err := export.WriteTimeline(&got, reply, export.Options{Format: format}); err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("no %q in:\n%s\nerror: %v", want, &got, err)
		}
	}
}
