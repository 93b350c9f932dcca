// Package ingest turns a file or a page into an article's text.
//
// Each format has a package of its own below this one. They share four others: plain
// builds the document, budget limits the work, notation writes raised and lowered text,
// and format tells one format from another.
//
// To add a format, write its package, which fills a [plain.Builder] and draws on a
// [budget.Budget]. Teach package format to recognize it, take it off the list in
// [format.Unsupported], and give it a case in Reader.read or readTextual.
// Any zip that no earlier case takes is read as a Word file.
//
// Its errors are for users. Each completes "NAME could not be read: ".
package ingest

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/gabriel-vasile/mimetype"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/docx"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/format"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/html"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/mail"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/markdown"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/pdf"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/subtitles"
)

// Document is what a format tells of an article.
type Document = plain.Document

// ErrEmpty is the error for input that holds no text.
var ErrEmpty = errors.New("it is empty")

// Reader reads articles. It is safe for concurrent use.
type Reader struct {
	pdf pdf.Engine
}

// NewReader returns a Reader. It starts nothing until a file needs it.
func NewReader() *Reader {
	mimetype.SetLimit(0) // A page's <meta> may come after a long comment or script.
	return &Reader{}
}

// Warm starts the PDF engine in the background, so that the first PDF need not
// wait for it.
func (r *Reader) Warm() { r.pdf.Start() }

// Close frees the PDF engine.
func (r *Reader) Close() error { return r.pdf.Close() }

// File reads a file. Its content tells its format; its name only settles
// what text leaves open, such as Markdown or a part of a page.
func (r *Reader) File(ctx context.Context, name string, data []byte) (Document, error) {
	return r.read(ctx, data, format.OfName(name))
}

// Download reads the page or file that a link led to.
func (r *Reader) Download(ctx context.Context, address *url.URL, contentType string, data []byte) (Document, error) {
	// Servers send Markdown as plain text, and anything as a stream of octets.
	if named := format.OfName(address.Path); named != "" && !strings.Contains(contentType, "html") {
		_, parameters, _ := strings.Cut(contentType, ";")
		contentType = named + ";" + parameters
	}
	doc, err := r.read(ctx, data, contentType)
	if err != nil {
		return Document{}, err
	}
	doc.Source = cmp.Or(doc.Source, strings.TrimPrefix(address.Hostname(), "www."))
	return doc, nil
}

// Page reads the article in a page of HTML or a part of one.
func (r *Reader) Page(ctx context.Context, markup string) (Document, error) {
	return checked(func() (Document, error) {
		if err := format.NotProse(markup, format.HTML); err != nil {
			return Document{}, err
		}
		return html.Page(budget.New(ctx, len(markup)), markup)
	})
}

// Fragment reads markup that is all article, such as the content of a feed's item.
func Fragment(work *budget.Budget, markup string) (Document, error) {
	return checked(func() (Document, error) { return html.Fragment(work, markup) })
}

// Text reads plain text: it stays as it is, and gives the date under its headline.
func Text(text string) Document { return plain.Text(text) }

// Speech reads pasted text that is subtitles or a transcript with timings, or returns false.
func Speech(ctx context.Context, text string) (Document, bool) {
	doc, err := checked(func() (Document, error) {
		work := budget.New(ctx, len(text))
		if subtitles.Is(text) {
			return subtitles.Read(work, text)
		}
		doc, _ := subtitles.Transcript(work, text)
		return doc, nil
	})
	return doc, err == nil
}

// Decode turns bytes into text, as [format.Decode] does.
func Decode(data []byte, contentType string) (string, error) {
	text, _, err := format.Decode(data, contentType)
	return text, err
}

// ParseDate reads a date in any spelling that has one meaning, as [plain.ParseDate] does.
func ParseDate(value string) (time.Time, bool) { return plain.ParseDate(value) }

// read reads data that a file name or a server says is of contentType.
func (r *Reader) read(ctx context.Context, data []byte, contentType string) (Document, error) {
	return checked(func() (Document, error) {
		work := budget.New(ctx, len(data))
		switch {
		case format.IsPDF(data):
			return r.pdf.Read(ctx, data)
		case format.IsZip(data):
			return docx.Read(work, data)
		case mail.Is(data, format.OfHeader(contentType)):
			return mail.Read(work, data)
		}
		if err := format.Unsupported(data); err != nil {
			return Document{}, err
		}
		text, assumed, err := format.Decode(data, contentType)
		if err != nil {
			return Document{}, err
		}
		doc, err := readTextual(work, text, format.OfHeader(contentType))
		doc.AssumedEncoding = assumed
		return doc, err
	})
}

// readTextual reads the formats that are text underneath.
func readTextual(work *budget.Budget, text, mediaType string) (Document, error) {
	if err := format.NotProse(text, mediaType); err != nil {
		return Document{}, err
	}
	switch {
	case strings.TrimSpace(text) == "":
		return Document{}, ErrEmpty
	case mediaType == format.Mail && mail.Is([]byte(plain.WithLineFeeds(text)), mediaType):
		// An editor saved it as UTF-16, or with other line ends.
		return mail.Read(work, []byte(plain.WithLineFeeds(text)))
	case subtitles.Is(text):
		return subtitles.Read(work, text)
	case format.IsHTML(text, mediaType):
		return html.Page(work, text)
	case mediaType == format.Markdown:
		return markdown.Read(work, text)
	case mediaType == format.PDF, mediaType == format.DOCX, mediaType == format.Mail:
		return Document{}, errors.New("it is damaged, or is not the kind of file that its name says")
	}
	if doc, ok := subtitles.Transcript(work, text); ok {
		return doc, nil
	}
	return plain.Text(text), work.Err()
}

// checked refuses a result that is not text.
func checked(read func() (Document, error)) (_ Document, err error) {
	defer budget.Survive(&err)
	doc, err := read()
	switch {
	case err != nil:
		return Document{}, err
	case doc.Text == "":
		return Document{}, ErrEmpty
	case format.IsGarbled(doc.Text):
		return Document{}, format.ErrGarbled
	}
	return doc, nil
}
