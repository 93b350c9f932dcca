// Package desk is the page on which articles are gathered and a summary is shaped:
// the form's state, the actions on it, and the view data of its result. It knows
// no router. The whole state travels in the form, so the server keeps nothing
// between requests.
package desk

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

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
	export  export.Options
	// reading holds the keys of the boxes whose files and links the script is waiting for.
	reading []string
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
		Unit:  "sentences", Sentences: "5", Entries: "10", Words: "100", Percent: "10",
		Limits: components.Limits{
			Articles: min(formArticles, limits.Articles), Text: limits.TextBytes, File: limits.FileBytes,
		},
	}}
}

// Open puts a request on the desk. Its pins and drops come too, if sources holds
// the sentences that their ids name.
func Open(request api.Request, sources []api.Source, limits api.Limits) *Draft {
	d := New(limits)
	d.Boxes, d.View, d.Query, d.Language, d.Plain = nil, viewOf(request), request.Query, request.Language, request.Plain
	for i, article := range slices.Concat(request.Articles, request.Known) {
		d.Boxes = append(d.Boxes, withArticle(components.Box{Key: keyAt(i), Known: article.Known || i >= len(request.Articles)}, article))
	}
	d.marks = marksOf(request, sources, keysOf(d.Boxes))
	switch {
	case request.Sentences != nil:
		*d.count() = strconv.Itoa(*request.Sentences)
	case request.Words != nil:
		d.Unit, d.Words = "words", strconv.Itoa(*request.Words)
	case request.Percent != nil:
		d.Unit, d.Percent = "percent", strconv.FormatFloat(*request.Percent, 'f', -1, 64)
	}
	return d
}

// OpenStory puts a story of the briefing on the desk. Its boxes are keyed by their
// articles' IDs, so that the script can tell which of them a draft lacks. None is
// left out as a stray, for the user may have put it there.
func OpenStory(articles []api.Article, limits api.Limits) *Draft {
	d := Open(api.Request{Articles: articles}, nil, limits)
	for i, article := range articles {
		d.Boxes[i].Key = "k" + article.ID
		d.marks.kept[d.Boxes[i].Key] = true
	}
	return d
}

// count is the length in sentences. A timeline and an outline each have their own.
func (d *Draft) count() *string {
	switch d.View {
	case components.TimelineView:
		return &d.Entries
	case components.OutlineView:
		return &d.Spread
	}
	return &d.Sentences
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
	request := api.Request{Query: d.Query, Language: d.Language, Plain: d.Plain, Outline: d.View == components.OutlineView, Detail: true}
	if d.View == components.TimelineView {
		request.View = d.View
	}
	for _, box := range boxes {
		article := articleOf(box)
		label := d.marks.stories[box.Key]
		// A story that the user arranged has no strays, also when it is worked on alone.
		article.Keep = d.marks.kept[box.Key] || label > 0 && len(d.marks.away) > 0
		if label > 0 && d.View == components.StoriesView {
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
		if count := *d.count(); count != "" || !request.Outline {
			request.Sentences, err = wholeNumber(d.Unit, count)
		}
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
