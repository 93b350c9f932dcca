package export_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func outlined() *api.Reply {
	return &api.Reply{
		Summary: []api.Choice{
			{Span: api.Span{ID: "a1s1", Text: "These are the rules."}, Page: 1},
			{Span: api.Span{ID: "a1s3", Text: "Moor with care."}, Section: "Moorings", Page: 2},
			{Span: api.Span{ID: "a1s5", Text: "Check the chain."}, Section: "Chains", Page: 3},
			{Span: api.Span{ID: "a2s2", Article: 1, Text: "Fees rose."}, Section: "Fees up"},
		},
		Outline: []api.Section{
			{Span: api.Span{ID: "a1s1"}, Page: 1, Sentences: []string{"a1s1"}},
			{Span: api.Span{ID: "a1s2", Text: "Moorings"}, Page: 2, Sentences: []string{"a1s3", "a1s5"}},
			{Span: api.Span{ID: "a1s6", Text: "Fuel"}, Page: 4},
		},
		Articles: []api.Source{{Title: "Handbook", Sections: 3}, {Source: "Courier"}},
	}
}

func TestPlacesInText(t *testing.T) {
	summary := outlined()
	summary.Outline = nil
	for name, test := range map[string]struct {
		reply *api.Reply
		want  string
	}{
		"a summary": {summary, `- These are the rules. [1, p. 1]
- Moor with care. [1, “Moorings”, p. 2]
- Check the chain. [1, “Chains”, p. 3]
- Fees rose. [2]
`},
		"an outline": {outlined(), `== Handbook ==

- These are the rules. [1, p. 1]

== Moorings ==

- Moor with care. [1, p. 2]
- Check the chain. [1, “Chains”, p. 3]

== Fuel [1, p. 4] ==

== Courier ==

- Fees rose. [2]
`},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _, _ := strings.Cut(write(t, test.reply, export.Options{Format: export.Text}), "\nSources:"); got != test.want {
				t.Errorf("text:\n%s\nwant:\n%s", got, test.want)
			}
		})
	}
}

func TestAnOutlineInCSV(t *testing.T) {
	reply := outlined()
	reply.Summary[2].Section, reply.Outline[2].Text = "=A1", "@Fuel"
	rows, err := csv.NewReader(strings.NewReader(write(t, reply, export.Options{Format: export.CSV}))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range rows {
		got = append(got, row[1]+"|"+strings.Join(row[14:], "|"))
	}
	want := []string{
		"id|related|section|page|heading", "a1s1|||1|Handbook", "a1s3||Moorings|2|Moorings", "a1s5||'=A1|3|Moorings", "|||4|'@Fuel", "a2s2||||Courier",
	}
	if !slices.Equal(got, want) {
		t.Errorf("rows = %q, want %q", got, want)
	}
}

func TestMarkupInHeadingsStaysText(t *testing.T) {
	reply := outlined()
	reply.Summary[2].Section, reply.Outline[2].Text = "<i>Chains", "1. <b>Fuel\n#"
	for format, wants := range map[export.Format][]string{
		export.Markdown: {`“\<i\>Chains”`, `## 1\. \<b\>Fuel \# \[1, p. 4\]`},
		export.HTML:     {"“&lt;i&gt;Chains”", `<h2 dir="auto">1. &lt;b&gt;Fuel # [1, p. 4]</h2>`},
	} {
		t.Run(string(format), func(t *testing.T) {
			got := write(t, reply, export.Options{Format: format})
			for _, want := range wants {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in:\n%s", want, got)
				}
			}
		})
	}
}
