package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func handbookFile(t *testing.T) api.File {
	t.Helper()
	data, err := os.ReadFile("../testdata/documents/handbook.md")
	if err != nil {
		t.Fatal(err)
	}
	return api.File{Name: "handbook.md", Data: data}
}

func outlinePage(t *testing.T) shownPage {
	t.Helper()
	return newPageRig(t, api.ServerLimits()).post(url.Values{"sentences": {"2"}}, handbookFile(t)).press("#outline").wantStatus(http.StatusOK)
}

// wantSpread checks how many sentences each section has.
func (p shownPage) wantSpread(want ...int) shownPage {
	p.rig.t.Helper()
	var got []int
	for _, node := range p.find(".section, .choice") {
		if node.Data == "div" {
			got = append(got, 0)
		} else if len(got) > 0 {
			got[len(got)-1]++
		}
	}
	if !slices.Equal(got, want) {
		p.rig.t.Errorf("sentences by section = %v, want %v: %q", got, want, p.texts(".notice"))
	}
	return p
}

// retyped sends the page's form with a change to one field.
func (p shownPage) retyped(name, old, replacement string) shownPage {
	p.rig.t.Helper()
	form := p.form()
	form.Set(name, strings.Replace(form.Get(name), old, replacement, 1))
	return p.rig.post(form).wantStatus(http.StatusOK)
}

const secondMore = ".section:nth-of-type(2) .more"

func TestNewsIsOfferedNoOutlineAndCitesNoPlace(t *testing.T) {
	newPageRig(t, api.ServerLimits()).post(exampleForm()).wantTexts("#outline, .place")
}

func TestAnOutlineHasALengthOfItsOwn(t *testing.T) {
	page := outlinePage(t).wantSpread(1, 1, 1)
	page.wantTexts(".section h3", "Moorings", "Café and showers", "Fuel")
	page.wantTexts(".place")
	page.wantOne(page.attributes(".section a", "href")[2], "Fuel")
	longer := page.retyped("spread", "", "6")
	if summary := longer.press("#merge"); len(longer.summary()) != 6 || len(summary.summary()) != 2 || len(summary.find("summary .place")) != 2 {
		t.Errorf("the outline is %q, and the summary %q in %q", longer.summary(), summary.summary(), summary.texts(".place"))
	}
}

func TestMoreFollowsItsHeading(t *testing.T) {
	page := outlinePage(t).press(secondMore).press(secondMore).wantSpread(1, 3, 1)
	page.press("#undo").wantSpread(1, 2, 1)
	page.press(".pin").press(".pin").wantSpread(1, 3, 1)
	page.press(secondMore).wantSpread(1, 4, 1).wantOne(secondMore, "No more")
	// The heading takes another id, also while the outline is not on show.
	const insertion = "Dinghies are kept on the racks. Visitors"
	page.retyped("text", "Visitors", insertion).wantSpread(1, 3, 1)
	page.press("#merge").retyped("text", "Visitors", insertion).press("#outline").wantSpread(1, 3, 1)
	// With its heading gone there are too few sections, and it waits.
	gone := page.retyped("text", "Café and showers\n\nThe", "Our")
	gone.wantOne("#result .notice", "sections")
	gone.retyped("text", "Our", "Café and showers\n\nThe").wantSpread(1, 3, 1)
}

func TestAnOutlineIsSavedOpenedAndExported(t *testing.T) {
	page := outlinePage(t).press(secondMore).press("#save")
	link, err := url.Parse(page.texts("#saved-link")[0])
	if err != nil {
		t.Fatal(err)
	}
	saved := page.rig.get(link.Path).wantSpread(1, 2, 1)
	saved.wantOne(".saved-bar strong", "Saved outline")
	saved.wantTexts(".more")
	page.rig.get(link.Path+"/edit").wantSpread(1, 2, 1).press(secondMore).wantSpread(1, 3, 1)
	form := page.form()
	form.Set("format", "markdown")
	live, stored := page.rig.send(multipartPost("/export", form)), page.rig.get(link.Path+"/export?format=markdown")
	if text := live.Body.String(); text != stored.Body.String() || !strings.Contains(text, "## Fuel\n\n- ") ||
		!strings.Contains(live.Header().Get("Content-Disposition"), "outline.md") {
		t.Errorf("the desk exports:\n%s\nand the saved page:\n%s", text, stored.Body)
	}
}

func TestAnOpeningAndAnEmptySectionAreDrawn(t *testing.T) {
	opening, heading := api.Span{ID: "a1s1", End: 8, Text: "Read on."}, api.Span{ID: "a1s2", Start: 9, End: 13, Text: "Fuel"}
	rig := newPageRig(t, api.ServerLimits())
	key, _, err := rig.store.Save(t.Context(), api.Saved{
		Request: api.Request{Articles: []api.Article{{Text: "Read on.\nFuel"}}, Outline: true},
		Reply: &api.Reply{
			Summary: []api.Choice{{Span: opening}},
			Outline: []api.Section{{Span: api.Span{ID: opening.ID}, Sentences: []string{opening.ID}}, {Span: heading, Page: 4}},
			Articles: []api.Source{{Title: "Handbook", Sections: 3, Sentences: []api.Sentence{
				{ID: opening.ID, End: opening.End, Text: opening.Text},
				{ID: heading.ID, Start: heading.Start, End: heading.End, Text: heading.Text, Excluded: "heading"},
			}}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	page := rig.get("/s/"+key).wantSpread(1, 0)
	page.wantTexts(".section > *", "Handbook", "Fuel", "p. 4")
	page.wantOne(page.attributes("mark a", "href")[0], opening.Text)
	page.wantOne(page.attributes("#a1s2 + a", "href")[0], heading.Text)
}

func TestPagesHoldOnlyForTheTextThatTheyCameWith(t *testing.T) {
	// So many line ends that pages which kept their offsets would be wrong.
	text := strings.NewReplacer("## ", "", "# ", "", "\n\n", strings.Repeat("\r\n", 100)).Replace(string(handbookFile(t).Data))
	article := api.Article{Text: text, Headings: []string{"Harbour handbook", "Moorings", "Café and showers", "Fuel"}, Levels: []int{1, 2, 2, 2}}
	for _, heading := range article.Headings[1:] {
		article.Pages = append(article.Pages, utf8.RuneCountInString(text[:strings.Index(text, heading)]))
	}
	body, err := json.Marshal(api.Request{Articles: []api.Article{article}, Outline: true})
	if err != nil {
		t.Fatal(err)
	}
	rig, request := newPageRig(t, api.ServerLimits()), httptest.NewRequest(http.MethodPost, "/api/v1/saved", strings.NewReader(string(body)))
	request.Header.Set("Content-Type", "application/json")
	path := strings.Replace(rig.send(request).wantStatus(http.StatusCreated).Header().Get("Location"), "/api/v1/saved", "/s", 1)
	rig.get(path).wantTexts("summary .place", "p. 1", "p. 2", "p. 3")

	copied := rig.get(path+"/edit").retyped("query", "", "")
	copied.wantTexts("summary .place", "p. 1", "p. 2", "p. 3")
	copied.wantOne(`[name=imported][value*='"levels":[1,2,2,2]']`, "")
	edited := copied.retyped("text", "April", "May").wantSpread(1, 1, 1)
	edited.wantTexts(".place")
	edited.retyped("text", "May", "April").wantTexts("summary .place", "p. 1", "p. 2", "p. 3")
}
