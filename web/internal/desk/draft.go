// Package desk is the page on which articles are gathered and a summary is shaped:
// the form's state, the actions on it, and the view data of its result. It knows
// no router. The whole state travels in the form, so the server keeps nothing
// between requests.
package desk

import (
	"crypto/rand"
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

// Draft is the desk's whole state, and what one request asks of it.
type Draft struct {
	components.Form
	// Saving is set by Act if the user asked to save the summary.
	Saving bool

	marks   marks
	files   []api.File
	actions []string
	format  export.Format
	// move holds the key of a story's article, then those to move to that story.
	move []string
	// editing is set while the user is still at work on the boxes.
	editing bool
	// scripted is set when the page's script owns the boxes, and reads their files and links apart.
	scripted bool
	// boxesChanged is set when the browser's boxes must be drawn again.
	boxesChanged bool
}

// New returns an empty desk.
func New(limits api.Limits) *Draft {
	return &Draft{marks: parseMarks(""), Form: components.Form{
		Boxes: []components.Box{{Key: newKey()}, {Key: newKey()}},
		Unit:  "sentences", Sentences: "5", Words: "100", Percent: "10",
		Limits: components.Limits{
			Articles: min(formArticles, limits.Articles), Text: limits.TextBytes, File: limits.FileBytes,
		},
	}}
}

// Open puts a request on the desk. Its pins and drops come too, if sources holds
// the sentences that their ids name.
func Open(request api.Request, sources []api.Source, limits api.Limits) *Draft {
	d := New(limits)
	d.Boxes, d.View, d.Query, d.Language, d.Plain = nil, components.SummaryView, request.Query, request.Language, request.Plain
	for i, article := range slices.Concat(request.Articles, request.Known) {
		article.Known = article.Known || i >= len(request.Articles)
		d.Boxes = append(d.Boxes, boxOf(keyAt(i), article))
	}
	d.marks = marksOf(request, sources, keysOf(d.Boxes))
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
	// Teaser is the length of a text that a paywall cut short. A longer one is the user's own.
	Teaser int `json:"teaser,omitempty"`
}

func boxOf(key string, article api.Article) components.Box {
	box := components.Box{
		Key: key, Text: article.Text, Title: article.Title, Source: article.Source, URL: article.URL,
		Published: article.Published, Known: article.Known,
	}
	lines := structure{Headings: article.Headings, Captions: article.Captions}
	if article.CutShort {
		lines.Teaser = len(article.Text)
	}
	if len(lines.Headings)+len(lines.Captions)+lines.Teaser > 0 {
		encoded, _ := json.Marshal(lines) // Strings always encode.
		box.Structure = string(encoded)
	}
	return box
}

func articleOf(box components.Box) api.Article {
	var lines structure
	_ = json.Unmarshal([]byte(box.Structure), &lines) // It is only a hint, and mostly empty.
	return api.Article{
		Text: box.Text, Title: box.Title, Source: box.Source, URL: box.URL, Published: box.Published,
		Headings: lines.Headings, Captions: lines.Captions, Known: box.Known, CutShort: hasText(box) && len(box.Text) <= lines.Teaser,
	}
}

func newKey() string { return "k" + strings.ToLower(rand.Text()[:8]) }

// keyAt is the key of a box that came without one.
func keyAt(index int) string { return "k" + strconv.Itoa(index+1) }

func keysOf(boxes []components.Box) []string {
	keys := make([]string, len(boxes))
	for i, box := range boxes {
		keys[i] = box.Key
	}
	return keys
}

// names reports whether a word names a box. A form may give its index for its key.
func names(word string, box components.Box, index int) bool {
	return word == box.Key || word == strconv.Itoa(index)
}

func hasText(box components.Box) bool { return strings.TrimSpace(box.Text) != "" }

// hasArticle tells text from a link that waits to be read.
func hasArticle(box components.Box) bool { return hasText(box) && onlyLinks(box.Text) == nil }

// isUnread reports whether a box waits for the text at its link.
func isUnread(box components.Box) bool {
	return !hasText(box) && box.Failure == "" && strings.TrimSpace(box.URL) != ""
}

func isBlank(box components.Box) bool {
	return strings.TrimSpace(box.Text+box.Title+box.Source+box.URL+box.Published+box.Failure) == ""
}

func (d *Draft) isAway(box components.Box) bool { return d.marks.away[box.Key] }

func (d *Draft) uses(box components.Box) bool { return !box.Aside && !d.isAway(box) && hasArticle(box) }

// inUse lists the boxes that are summarized. They are the sources, in order.
func (d *Draft) inUse() []components.Box {
	return slices.DeleteFunc(slices.Clone(d.Boxes), func(box components.Box) bool { return !d.uses(box) })
}

// failures says, for each file or link that could not be read, why not.
func (d *Draft) failures() []string {
	var failures []string
	for _, box := range d.Boxes {
		if box.Failure != "" && !hasText(box) && !box.Aside {
			failures = append(failures, box.Failure)
		}
	}
	return failures
}

// request builds the request for some boxes, without the marks on sentences.
func (d *Draft) request(boxes []components.Box) (api.Request, error) {
	request := api.Request{Query: d.Query, Language: d.Language, Plain: d.Plain, Detail: true}
	for _, box := range boxes {
		article := articleOf(box)
		article.Keep = d.marks.kept[box.Key]
		if label := d.marks.stories[box.Key]; label > 0 && d.View == components.StoriesView {
			article.Story = strconv.Itoa(label)
		}
		request.Articles = append(request.Articles, article)
	}
	if !slices.ContainsFunc(request.Articles, func(a api.Article) bool { return !a.Known }) {
		detail := "there is no text to summarize: paste an article, or add a file or a link"
		if slices.ContainsFunc(d.Boxes, hasArticle) {
			detail = "there is no text to summarize: every article is set aside or marked as already read"
		}
		if failures := d.failures(); len(failures) == 1 {
			detail = failures[0]
		} else if len(failures) > 1 {
			detail = fmt.Sprintf("%s %d more could not be read: their boxes say why", failures[0], len(failures)-1)
		}
		return request, api.NewProblem(http.StatusUnprocessableEntity, "no_text", "text", detail)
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
