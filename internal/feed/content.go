package feed

import (
	"encoding/base64"
	"html"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// content is a field's value, and what the feed says that it is.
type content struct {
	value string
	kind  contentKind
}

type contentKind int

const (
	undeclared contentKind = iota
	// untagged may have been escaped twice, but what looks like a tag in it is text.
	untagged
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

// content reads a field by its type, as RFC 4287 defines that for Atom. Text of a
// type that is unknown is read like RSS's, which has none.
func (e *element) content() content {
	kind, _, _ := strings.Cut(strings.ToLower(e.attr("type")), ";")
	value := e.text
	isMedia := strings.Contains(kind, "/") && !strings.HasPrefix(kind, "text/") && !strings.HasSuffix(kind, "xml")
	if isMedia || e.attr("mode") == "base64" {
		if data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(value), "")); err == nil {
			if value = ""; !isMedia {
				value, _ = ingest.Decode(data, kind)
			}
		}
	}
	switch {
	case e.markup != "":
		return content{e.markup, asHTML}
	case strings.Contains(kind, "html") && kind != "xhtml":
		return content{value, asHTML}
	case kind == "text" || kind == "text/plain" || kind == "plain":
		return content{value, asText}
	case kind == "" && e.name == "atom:title":
		return content{value, untagged}
	}
	return content{value, undeclared}
}

// document returns the value as text. Markup past the limits of package ingest
// gives none, which leaves the item its title and its page.
func (c content) document(work *budget.Budget) ingest.Document {
	markup := c.value
	if c.kind != asHTML && (c.kind != undeclared || !htmlTag().MatchString(markup)) {
		if c.kind != asText {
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
