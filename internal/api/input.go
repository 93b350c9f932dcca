package api

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// input is an article on its way from the request to the library.
type input struct {
	Article
	// path is its place in the request, such as "articles[2]".
	path string
	// name is what a message calls it: its file, its link or its number.
	name string
	// link is the URL as it was given, for the fetch. URL itself has no password.
	link string
	// imported is set when Text came from a file, HTML or a URL.
	imported bool
	// failure says why it has no text.
	failure error
}

// inputs lists the articles and then the known ones.
func (r Request) inputs() []input {
	inputs := make([]input, 0, len(r.Articles)+len(r.Known))
	for i, article := range r.Articles {
		inputs = append(inputs, newInput(article, fmt.Sprintf("articles[%d]", i), fmt.Sprintf("article %d", i+1)))
	}
	for i, article := range r.Known {
		article.Known = true
		inputs = append(inputs, newInput(article, fmt.Sprintf("known[%d]", i), fmt.Sprintf("known article %d", i+1)))
	}
	return inputs
}

func newInput(article Article, path, name string) input {
	in := input{Article: article, path: path, name: name, link: strings.TrimSpace(article.URL)}
	in.URL = fetch.WithoutLogin(in.link)
	switch {
	case in.File != nil:
		in.name, in.imported = in.File.Name, true
	case in.HTML != "":
		in.imported = true
	case in.URL != "" && strings.TrimSpace(in.Text) == "":
		in.name, in.imported = in.URL, true
	case strings.TrimSpace(in.Text) == "":
		in.failure = ingest.ErrEmpty
	case !utf8.ValidString(in.Text):
		// Offsets count code points, so each stray byte must become one.
		in.Text = string([]rune(in.Text))
	}
	if !in.imported && in.Published == "" {
		in.Published = ingest.Text(in.Text).Published
	}
	return in
}

// dropTimings reads pasted subtitles, or a pasted transcript, as it would their file.
func (in *input) dropTimings(ctx context.Context) {
	if in.imported {
		return
	}
	if doc, ok := ingest.Speech(ctx, in.Text); ok {
		in.Text, in.Pages, in.imported = doc.Text, nil, true
	}
}

// textBytes is what the inputs count for against Limits.TextBytes.
func textBytes(inputs []input) (bytes int64) {
	const numberBytes = 8
	for _, in := range inputs {
		bytes += numberBytes * int64(len(in.Levels)+len(in.Pages))
		bytes += length(in.Text, in.Title, in.Story, in.Source, in.link) + length(in.Headings...) + length(in.Captions...)
	}
	return bytes
}

func length(texts ...string) (bytes int64) {
	for _, text := range texts {
		bytes += int64(len(text))
	}
	return bytes
}

func (in input) article() summarize.Article {
	published, _ := parseDate(in.Published)
	return summarize.Article{
		Text: in.Text, Title: in.Title, Published: published, Pages: byteOffsets(in.Text, in.Pages),
		Headings: in.Headings, Levels: in.Levels, Captions: in.Captions, Known: in.Known, Keep: in.Keep, Story: in.Story,
	}
}

// complaint names an input that has no text, and the cause.
func (in input) complaint() string {
	return fmt.Sprintf("%s could not be read: %v", in.name, in.failure)
}

// nothingRead reports the failed imports when no article to summarize has text.
// Articles that were merely empty are left for the library to refuse.
func nothingRead(inputs []input) error {
	const mostNamed = 10
	var complaints []string
	field := "articles"
	for _, in := range inputs {
		switch {
		case in.Known:
		case in.failure == nil:
			return nil
		case in.imported:
			complaints, field = append(complaints, in.complaint()), in.path
		}
	}
	if len(complaints) == 0 {
		return nil
	}
	if len(complaints) > 1 {
		field = "articles"
	}
	if more := len(complaints) - mostNamed; more > 0 {
		complaints = append(complaints[:mostNamed], fmt.Sprintf("and %d more", more))
	}
	return NewProblem(http.StatusUnprocessableEntity, "unreadable", field, strings.Join(complaints, "; "))
}

// damage returns a trace that a wrong encoding left in text, or "": the sign for
// a byte that did not decode, or a quote, sign or accent of UTF-8 as
// Windows-1252 shows it.
func damage(text string) string {
	for _, trace := range []string{"\uFFFD", "â€"} {
		if strings.Contains(text, trace) {
			return trace
		}
	}
	for _, lead := range []string{"Ã", "Â"} {
		for _, rest, found := strings.Cut(text, lead); found; _, rest, found = strings.Cut(rest, lead) {
			// A capital at a word's end may stand before a closing guillemet.
			if next, _ := utf8.DecodeRuneInString(rest); next >= '¡' && next <= '¿' && next != '»' {
				return lead + string(next)
			}
		}
	}
	return ""
}
