package desk

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"slices"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// answer is the service's reply to a draft, in whichever view. The page and every
// export are made from one, so that they cannot disagree.
type answer struct {
	view    string
	request api.Request
	sources []api.Source
	outline []api.Section
	// draw makes the view data, given the keys of the sources' boxes.
	draw  func(keys []string) *components.Result
	write func(io.Writer, export.Options) error
}

func ask(ctx context.Context, service *api.Service, view string, request api.Request) (answer, error) {
	switch view {
	case components.StoriesView:
		reply, err := service.Stories(ctx, request)
		if err != nil {
			return answer{}, err
		}
		return answerOf(view, request, reply, reply.Articles, storiesResult, export.WriteStories), nil
	case components.TimelineView:
		reply, err := service.Timeline(ctx, request)
		if err != nil {
			return answer{}, err
		}
		return answerOfSaved(api.Saved{Request: request, Timeline: reply}), nil
	}
	reply, err := service.Summarize(ctx, request)
	if err != nil {
		return answer{}, err
	}
	return answerOfSaved(api.Saved{Request: request, Reply: reply}), nil
}

func answerOfSaved(s api.Saved) answer {
	if s.Timeline != nil {
		return answerOf(components.TimelineView, s.Request, s.Timeline, s.Sources(), timelineResult, export.WriteTimeline)
	}
	a := answerOf(viewOf(s.Request), s.Request, s.Reply, s.Sources(), summaryResult, export.Write)
	a.outline = s.Reply.Outline
	return a
}

// viewOf is the view that shows what a request would save.
func viewOf(request api.Request) string {
	if request.Outline && request.View != components.TimelineView {
		return components.OutlineView
	}
	return cmp.Or(request.View, components.SummaryView)
}

// Saved draws a stored summary or timeline, for reading only.
func Saved(saved api.Saved) *components.Result { return answerOfSaved(saved).draw(nil) }

func answerOf[Reply any](view string, request api.Request, reply Reply, sources []api.Source,
	draw func(api.Request, Reply, []string) *components.Result, write func(io.Writer, Reply, export.Options) error,
) answer {
	return answer{
		view: view, request: request, sources: sources,
		draw:  func(keys []string) *components.Result { return draw(request, reply, keys) },
		write: func(w io.Writer, options export.Options) error { return write(w, reply, options) },
	}
}

// answer asks with each marked sentence where it was last seen, which is mostly
// where it still is. If the reply shows that one has moved, it asks again.
func (d *Draft) answer(ctx context.Context, service *api.Service) (answer, error) {
	boxes := d.inUse()
	unmarked, err := d.request(boxes)
	if err != nil {
		return answer{}, err
	}
	a, err := ask(ctx, service, d.View, d.marks.apply(unmarked))
	if err != nil && slices.Contains([]string{"pin", "exclude", "exclude_wording", "more"}, api.AsProblem(err).Field) {
		a, err = ask(ctx, service, d.View, unmarked)
	}
	if err != nil {
		return a, err
	}
	d.marks.locate(a, keysOf(boxes))
	if marked := d.marks.apply(unmarked); !sameMarks(marked, a.request) {
		return ask(ctx, service, d.View, marked)
	}
	return a, nil
}

func sameMarks(a, b api.Request) bool {
	return slices.Equal(a.Pin, b.Pin) && slices.Equal(a.Exclude, b.Exclude) && slices.Equal(a.More, b.More) &&
		slices.Equal(a.ExcludeWording, b.ExcludeWording) && slices.Equal(a.OmitNotes, b.OmitNotes)
}

// Result summarizes the draft in its view. It is nil while there is nothing to show.
func (d *Draft) Result(ctx context.Context, service *api.Service) (*components.Result, error) {
	if d.View == "" || d.editing && len(d.inUse()) == 0 {
		return nil, nil
	}
	a, err := d.answer(ctx, service)
	if err != nil {
		return nil, err
	}
	result := a.draw(keysOf(d.inUse()))
	result.Live, result.Paragraph, result.NoDifferences = true, d.export.Paragraph, d.export.Differences == export.NoDifferences
	result.CanUndo, result.Arranged = len(d.History) > 0, len(d.marks.stories) > 0
	result.Notices = append(d.notices(), result.Notices...)
	if result.View != components.StoriesView {
		result.Edition = editionOf(a.request)
	}
	return result, nil
}

// ToSave returns the request that gives the draft's summary, outline or timeline, and the part of its
// receipt that the desk knows.
func (d *Draft) ToSave(ctx context.Context, service *api.Service) (api.Request, *components.Receipt, error) {
	if d.View != components.TimelineView && d.View != components.OutlineView {
		d.View = components.SummaryView
	}
	a, err := d.answer(ctx, service)
	if err != nil {
		return api.Request{}, nil, err
	}
	return a.request, &components.Receipt{Edition: editionOf(a.request), Title: shorten(a.title(), titleLength)}, nil
}

// title is the headline of the article that the first sentence is from, or else that sentence.
func (a answer) title() string {
	story := a.draw(nil).Stories[0]
	if len(story.Choices) == 0 {
		return "An empty " + a.view
	}
	first := story.Choices[0]
	return cmp.Or(export.Headline(a.sources[first.Source.Number-1]), first.Text())
}

func editionOf(request api.Request) string {
	encoded, _ := json.Marshal(request) // The desk's requests hold nothing that cannot be encoded.
	return digestOf(string(encoded))
}

// File is an export.
type File struct {
	Name, ContentType string
	Body              []byte
}

// Export writes the draft's result in the format that its form asks for.
func (d *Draft) Export(ctx context.Context, service *api.Service) (File, error) {
	a, err := d.answer(ctx, service)
	if err != nil {
		return File{}, err
	}
	return a.file(d.export)
}

// ExportSaved writes a stored summary or timeline, as the Export menu's fields ask.
func ExportSaved(saved api.Saved, fields url.Values) (File, error) {
	return answerOfSaved(saved).file(exportOptions(fields))
}

func exportOptions(fields url.Values) export.Options {
	options := export.Options{
		Format: export.Format(fields.Get("format")), Paragraph: fields.Get("layout") == "paragraph", Differences: export.SummaryDifferences,
	}
	if fields.Has("no_differences") {
		options.Differences = export.NoDifferences
	}
	return options
}

func (a answer) file(options export.Options) (File, error) {
	if options.Format.ContentType() == "" {
		return File{}, badField("format", "text, markdown, html or csv", string(options.Format))
	}
	name := components.SummaryView
	if a.view != components.StoriesView {
		name = a.view
	}
	var body bytes.Buffer
	err := a.write(&body, options)
	return File{name + options.Format.Extension(), options.Format.ContentType(), body.Bytes()}, err
}
