package api_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// handbook has a title and three sections, each on a page of its own.
func handbook(t *testing.T) api.Article {
	t.Helper()
	data, err := os.ReadFile("../../testdata/documents/handbook.md")
	if err != nil {
		t.Fatal(err)
	}
	article := api.Article{
		Text:     strings.NewReplacer("## ", "", "# ", "", "nights.", "nights.\n\n"+strings.Repeat("—", 200)).Replace(string(data)), // Bytes are not code points.
		Headings: []string{"Harbour handbook", "Moorings", "Café and showers", "Fuel"}, Levels: []int{1, 2, 2, 2},
	}
	for _, heading := range article.Headings[1:] {
		before, _, _ := strings.Cut(article.Text, heading)
		article.Pages = append(article.Pages, utf8.RuneCountInString(before))
	}
	return article
}

func TestAnOutlineCitesSectionsAndPages(t *testing.T) {
	article := handbook(t)
	reply := mustSummarize(t, api.Request{Articles: []api.Article{article}, Outline: true})
	if len(reply.Outline) != 3 || len(reply.Summary) != 3 || reply.Articles[0].Sections != 3 {
		t.Fatalf("reply = %+v", reply)
	}
	for i, section := range reply.Outline {
		heading, choice := article.Headings[i+1], reply.Summary[i]
		if section.Text != heading || string([]rune(article.Text)[section.Start:section.End]) != heading ||
			section.Page != i+1 || !section.More || !slices.Equal(section.Sentences, []string{choice.ID}) {
			t.Errorf("section %d = %+v", i, section)
		}
		if choice.Section != heading || choice.Page != i+1 {
			t.Errorf("%s is in %q on page %d", choice.ID, choice.Section, choice.Page)
		}
	}
	id := reply.Outline[1].ID
	longer := mustSummarize(t, api.Request{Articles: []api.Article{article}, Outline: true, More: []string{id, id}})
	if len(longer.Summary) != 5 || len(longer.Outline[1].Sentences) != 3 {
		t.Errorf("with more, the outline is %+v", longer.Outline)
	}
}

func TestAnUnknownPlaceIsAbsent(t *testing.T) {
	const subtitles = "1\n00:00:01,000 --> 00:00:04,000\nThe ferry sailed again on Monday.\n"
	for name, article := range map[string]api.Article{
		"in news":                    {Text: ferry},
		"once timings are taken out": {Text: subtitles, Pages: []int{0, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			encoded, err := json.Marshal(mustSummarize(t, api.Request{Articles: []api.Article{article}}))
			if reply := string(encoded); err != nil || strings.Contains(reply, `"section`) || strings.Contains(reply, `"page"`) || strings.Contains(reply, `"outline"`) {
				t.Errorf("reply %s, error %v", reply, err)
			}
		})
	}
}

func TestGivenLevelsStayWithTheirHeadingsAfterAnImport(t *testing.T) {
	article := file("ferry.md", "# Back\n\nIt sails.\n\nFares\n\nThey are frozen.")
	article.Headings, article.Levels = []string{"Fares"}, []int{4}
	got, err := newService(t, api.ServerLimits()).Import(t.Context(), article)
	if err != nil || len(got.Levels) != len(got.Headings) || got.Levels[slices.Index(got.Headings, "Fares")] != 4 {
		t.Errorf("headings %q, levels %v, error %v", got.Headings, got.Levels, err)
	}
}

func TestStoriesHaveNoOutline(t *testing.T) {
	request := api.Request{Articles: []api.Article{{Text: ferry}}, Sentences: new(1), Outline: true, More: []string{"a9s9"}}
	if reply, err := newService(t, api.ServerLimits()).Stories(t.Context(), request); err != nil || len(reply.Stories[0].Warnings) > 0 {
		t.Errorf("reply %+v, error %v", reply, err)
	}
}
