package api

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// options checks what only the wire form can get wrong. The library checks the
// values themselves.
func (r Request) options() (summarize.Options, error) {
	opts := summarize.Options{
		Query: r.Query, Language: r.Language, Pin: r.Pin, Exclude: r.Exclude, ExcludeWording: r.ExcludeWording,
		Plain: r.Plain, OmitNotes: r.OmitNotes, Detail: r.Detail, GroupOnly: r.GroupOnly,
	}
	if !validID(r.ID) {
		return opts, invalid("id", "must be a string or a number")
	}
	if len(r.Articles) == 0 {
		return opts, NewProblem(http.StatusUnprocessableEntity, "no_text", "articles",
			"there is no text to summarize: articles must hold at least one article")
	}
	if len(r.More) > 0 && !r.Outline {
		return opts, invalid("more", "names headings of an outline, so it needs outline to be true")
	}
	// To the library zero means "unset".
	if r.Sentences != nil {
		if opts.Sentences = *r.Sentences; opts.Sentences < 1 {
			return opts, invalid("sentences", "must be at least 1")
		}
	}
	if r.Words != nil {
		if opts.Words = *r.Words; opts.Words < 1 {
			return opts, invalid("words", "must be at least 1")
		}
	}
	if r.Top != nil {
		if opts.Top = *r.Top; opts.Top < 1 {
			return opts, invalid("top", "must be at least 1")
		}
	}
	if r.Percent != nil {
		if opts.Percent = *r.Percent; opts.Percent <= 0 {
			return opts, invalid("percent", "must be above 0 and at most 100")
		}
	}
	return opts, nil
}

func validID(id any) bool {
	switch id.(type) {
	case nil, string, json.Number, int, float64:
		return true
	}
	return false
}

// validate checks an article, and respells its date if that is not in ISO 8601.
func (in *input) validate() error {
	switch pages := in.Pages; {
	case in.Text != "" && in.HTML != "":
		return invalid(in.path, "gives both text and html; give one of them")
	case len(in.Levels) > 0 && (len(in.Levels) != len(in.Headings) || slices.Min(in.Levels) < 0):
		return invalid(in.path+".heading_levels", "must give a level for each of headings: 1 for the highest, or 0 if unknown")
	case len(pages) > 0 && (in.imported || !slices.IsSorted(pages) || pages[0] < 0 || pages[len(pages)-1] > runeStarts(in.Text)):
		return invalid(in.path+".pages", "must be offsets into text, in code points and in ascending order")
	}
	if _, ok := parseDate(in.Published); ok {
		return nil
	}
	date, ok := ingest.ParseDate(in.Published)
	if !ok {
		return invalid(in.path+".published", "must be a whole date that can be read in only one way, such as 2011-05-10 or 10 May 2011")
	}
	in.Published = strings.TrimSuffix(date.Format(time.RFC3339), "T00:00:00Z")
	return nil
}

// parseDate reads the ISO 8601 forms, which cannot be misread. A time without a
// zone counts as UTC, and an empty value as unknown.
func parseDate(value string) (time.Time, bool) {
	value = strings.Replace(strings.TrimSpace(value), " ", "T", 1)
	if value == "" {
		return time.Time{}, true
	}
	for _, layout := range []string{
		time.DateOnly, time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04",
	} {
		if date, err := time.Parse(layout, value); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
