package feed

import (
	"cmp"
	"html"
	"strings"
	"time"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// entry is an item as a feed gives it, with its markup turned into text.
type entry struct {
	// Document has the text, title and link. Published is left for published.
	ingest.Document
	id        string
	published time.Time
	// teaser is set if the text seems to be only the start of an article.
	teaser bool
}

// fields are an item's values as they stand in the feed.
type fields struct {
	id, link string
	// dates holds the candidates, the best first.
	dates                []string
	title, body, summary content
}

// add appends an item, unless it holds nothing at all.
func (d *document) add(work *budget.Budget, f fields) {
	if work.Err() != nil {
		return
	}
	e := entry{id: strings.TrimSpace(f.id), Document: f.body.document(work)}
	// In words. A summary is a teaser unless it is as long as a short report.
	shortest := 30
	if summary := f.summary.document(work); len(summary.Text) > len(e.Text) {
		e.Document, shortest = summary, 80
	}
	e.teaser = len(strings.Fields(e.Text)) < shortest || trailsOff().MatchString(e.Text[max(0, len(e.Text)-80):])
	e.Title, e.URL = f.title.oneLine(work), f.link
	for _, date := range f.dates {
		if published, ok := ingest.ParseDate(date); ok && published.Year() > 1970 {
			e.published = published
			break
		}
	}
	if cmp.Or(e.Text, e.Title, e.URL) != "" {
		d.entries = append(d.entries, e)
	}
}

// content is a field's value, and what the feed says that it is.
type content struct {
	value string
	kind  contentKind
}

type contentKind int

const (
	undeclared contentKind = iota
	asText
	asHTML
)

var (
	// trailsOff matches an ellipsis at the end, or before a few words such as "Read more".
	trailsOff = lazy.Regexp(`(…|\.\.\.)[^.!?]{0,40}$`)
	// htmlTag matches tags that prose about "<b>" or "x<y" does not hold.
	htmlTag = lazy.Regexp(`(?i)</[a-z]\w*>|<(?:br|p|hr|li) ?/?>|<[a-z]\w* [^<>]*=[^<>]*>`)
	entity  = lazy.Regexp(`&#?\w+;`)
)

// document returns the value as text. Markup past the limits of package ingest
// gives none, which leaves the item its title and its page.
func (c content) document(work *budget.Budget) ingest.Document {
	markup := c.value
	if c.kind != asHTML && (c.kind == asText || !htmlTag().MatchString(markup)) {
		if c.kind == undeclared {
			markup = entity().ReplaceAllStringFunc(markup, html.UnescapeString)
		}
		markup = strings.ReplaceAll(html.EscapeString(markup), "\n", "<br>")
	}
	if markup == "" {
		return ingest.Document{}
	}
	doc, _ := ingest.Fragment(work.Part(len(markup)), markup)
	doc.Text = clip(doc.Text, maxTextBytes)
	return doc
}

// oneLine returns the value as one line of text.
func (c content) oneLine(work *budget.Budget) string {
	return clip(strings.Join(strings.Fields(c.document(work).Text), " "), maxTitleBytes)
}

// clip makes text fit to store: valid, without NUL, and at most limit bytes,
// cut at the end of a line or else of a word.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = text[:limit]
		if end := strings.LastIndexByte(text, '\n'); end > limit/2 {
			text = text[:end]
		} else if end := strings.LastIndexFunc(text, unicode.IsSpace); end > 0 {
			text = text[:end]
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), ""))
}
