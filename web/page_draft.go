package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// formArticles is the most articles that the form takes.
const formArticles = 200

// The values of Form.View.
const (
	summaryView = "summary"
	storiesView = "stories"
)

// draft is the desk's whole state. It travels in the form, so the server keeps
// nothing between requests.
type draft struct {
	components.Form
	files   []api.File
	actions []string
	export  export.Options
	asked   struct {
		// editing is set while the user is still at work on the boxes.
		editing bool
		save    bool
	}
	// boxesChanged is set when the browser's boxes must be drawn again.
	boxesChanged bool
}

func newDraft(limits api.Limits) *draft {
	return &draft{Form: components.Form{
		Unit: "sentences", Sentences: "5", Words: "100", Percent: "10",
		Limits: components.Limits{
			Articles: min(formArticles, limits.Articles), Text: limits.TextBytes, Body: limits.BodyBytes(),
		},
	}}
}

// draftOf puts a saved request back in the form.
func draftOf(request api.Request, limits api.Limits) *draft {
	d := newDraft(limits)
	d.View, d.Query, d.Language = summaryView, request.Query, request.Language
	for i, article := range slices.Concat(request.Articles, request.Known) {
		article.Known = article.Known || i >= len(request.Articles)
		d.Boxes = append(d.Boxes, boxOf(article))
	}
	switch {
	case request.Sentences != nil:
		d.Sentences = strconv.Itoa(*request.Sentences)
	case request.Words != nil:
		d.Unit, d.Words = "words", strconv.Itoa(*request.Words)
	case request.Percent != nil:
		d.Unit, d.Percent = "percent", strconv.FormatFloat(*request.Percent, 'f', -1, 64)
	}
	return d
}

// structure is what Box.Structure encodes.
type structure struct {
	Headings []string `json:"headings,omitempty"`
	Captions []string `json:"captions,omitempty"`
}

func boxOf(article api.Article) components.Box {
	box := components.Box{
		Text: article.Text, Title: article.Title, Source: article.Source, URL: article.URL,
		Published: article.Published, Known: article.Known,
	}
	if len(article.Headings)+len(article.Captions) > 0 {
		encoded, _ := json.Marshal(structure{article.Headings, article.Captions}) // Strings always encode.
		box.Structure = string(encoded)
	}
	return box
}

func articleOf(box components.Box) api.Article {
	var lines structure
	_ = json.Unmarshal([]byte(box.Structure), &lines) // It is only a hint, and mostly empty.
	return api.Article{
		Text: box.Text, Title: box.Title, Source: box.Source, URL: box.URL, Published: box.Published,
		Headings: lines.Headings, Captions: lines.Captions, Known: box.Known,
	}
}

func hasText(box components.Box) bool { return strings.TrimSpace(box.Text) != "" }

func inUse(box components.Box) bool { return hasText(box) && !box.Aside }

func isBlank(box components.Box) bool {
	return strings.TrimSpace(box.Text+box.Title+box.Source+box.URL+box.Published+box.Failure) == ""
}

// tidy moves the boxes in use to the front, so that a box and its source have
// the same number. Blank boxes go last.
func (d *draft) tidy() {
	place := func(box components.Box) int {
		switch {
		case inUse(box):
			return 0
		case isBlank(box):
			return 2
		}
		return 1
	}
	byPlace := func(a, b components.Box) int { return cmp.Compare(place(a), place(b)) }
	if !slices.IsSortedFunc(d.Boxes, byPlace) {
		slices.SortStableFunc(d.Boxes, byPlace)
		d.boxesChanged = true
	}
}

func (d *draft) articles() []api.Article {
	var articles []api.Article
	for _, box := range d.Boxes {
		if inUse(box) {
			articles = append(articles, articleOf(box))
		}
	}
	return articles
}

// failures says, for each file or link that could not be read, why not.
func (d *draft) failures() []string {
	var failures []string
	for _, box := range d.Boxes {
		if box.Failure != "" && !hasText(box) && !box.Aside {
			failures = append(failures, box.Failure)
		}
	}
	return failures
}

// request builds the draft's request, without its pins and drops.
func (d *draft) request() (api.Request, error) {
	request := api.Request{Articles: d.articles(), Query: d.Query, Language: d.Language, Detail: true}
	if !slices.ContainsFunc(request.Articles, func(a api.Article) bool { return !a.Known }) {
		detail := "there is no text to summarize: paste an article, or add a file or a link"
		if slices.ContainsFunc(d.Boxes, hasText) {
			detail = "there is no text to summarize: every article is set aside or marked as already read"
		}
		return request, api.NewProblem(http.StatusUnprocessableEntity, "no_text", "text",
			cmp.Or(strings.Join(d.failures(), " "), detail))
	}
	var err error
	switch d.Unit {
	case "sentences":
		request.Sentences, err = wholeNumber(d.Unit, d.Sentences)
	case "words":
		request.Words, err = wholeNumber(d.Unit, d.Words)
	case "percent":
		percent, parseErr := strconv.ParseFloat(d.Percent, 64)
		if request.Percent = &percent; parseErr != nil || math.IsNaN(percent) {
			err = badField(d.Unit, "a number", d.Percent)
		}
	default:
		err = badField("unit", "sentences, words or percent", d.Unit)
	}
	return request, err
}

func wholeNumber(field, typed string) (*int, error) {
	n, err := strconv.Atoi(typed)
	if err != nil {
		return nil, badField(field, "a whole number", typed)
	}
	return &n, nil
}

func badField(field, want, got string) error {
	return api.NewProblem(http.StatusUnprocessableEntity, "invalid_value", field,
		fmt.Sprintf("%s must be %s, not %.40q", field, want, got))
}
