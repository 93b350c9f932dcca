// Package export writes a summary with numbered citations, as text, Markdown,
// HTML or CSV. Sources are numbered from 1 in the order of the request.
package export

import (
	"io"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Format is a kind of output. Its value is the name that users know it by.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	CSV      Format = "csv"
)

// ContentType returns the format's media type, or "" for an unknown format.
func (f Format) ContentType() string {
	return map[Format]string{
		Text:     "text/plain; charset=utf-8",
		Markdown: "text/markdown; charset=utf-8",
		HTML:     "text/html; charset=utf-8",
		CSV:      "text/csv; charset=utf-8",
	}[f]
}

// Extension returns the format's file name ending with its dot, or "" for an
// unknown format.
func (f Format) Extension() string {
	return map[Format]string{Text: ".txt", Markdown: ".md", HTML: ".html", CSV: ".csv"}[f]
}

// Listing says which differences are listed under a summary. Its citations
// name the sources that disagree, whichever it is.
type Listing int

// The listings.
const (
	AllDifferences Listing = iota
	// SummaryDifferences are those about the summary's own sentences.
	SummaryDifferences
	NoDifferences
)

func (l Listing) lists(difference api.Difference, summary []api.Choice) bool {
	return l == AllDifferences || l == SummaryDifferences && BearsOn(difference, summary)
}

// Options choose the form of the output.
type Options struct {
	Format Format
	// Paragraph runs the sentences together in place of a bullet each. CSV
	// always has a row each.
	Paragraph   bool
	Differences Listing
	// Title heads the document, and Remarks are paragraphs under it. CSV has neither.
	Title   string
	Remarks []string
	// Bare leaves out what makes a page of HTML, so that it can stand in another document.
	Bare bool
}

// Write writes a summary or an outline, where its sources differ, and its sources.
func Write(w io.Writer, reply *api.Reply, opts Options) error {
	story := api.Story{Language: reply.Language, Summary: reply.Summary, Differences: reply.Differences, Articles: allOf(reply.Articles)}
	outline := Outline(reply)
	if outline == nil {
		return WriteStories(w, &api.StoriesReply{Stories: []api.Story{story}, Articles: reply.Articles}, opts)
	}
	if opts.Format == CSV {
		return writeCSV(w, outlineRows(outline, reply))
	}
	doc, err := newDocument(reply.Articles, opts)
	if err != nil {
		return err
	}
	return doc.write(w, doc.story(story, outline...), "Outline", reply.Language)
}

// WriteStories writes each story as Write does, under its title.
func WriteStories(w io.Writer, reply *api.StoriesReply, opts Options) error {
	if opts.Format == CSV {
		return writeCSV(w, storyRows(reply))
	}
	doc, err := newDocument(reply.Articles, opts)
	if err != nil {
		return err
	}
	var blocks []string
	language := ""
	for _, story := range reply.Stories {
		blocks = append(blocks, doc.story(story, Part{Heading: story.Title, Choices: story.Summary})...)
		if len(reply.Stories) == 1 {
			language = story.Language
		}
	}
	return doc.write(w, blocks, "Summary", language)
}

func allOf(sources []api.Source) []int {
	indexes := make([]int, len(sources))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}
