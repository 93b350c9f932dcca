// Package ingest turns a file or a page into an article's text.
//
// Its errors are for users. Each completes "NAME could not be read: ".
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// Document is what a format tells of an article. Only Text is always set.
type Document struct {
	// Text is a plain text file as it stands. From any other format it holds
	// one block a line, with an empty line between blocks.
	Text  string
	Title string
	// Source names the publication.
	Source string
	// URL is the address of the page that a saved file came from.
	URL string
	// Published is a date (2011-05-10) or an RFC 3339 time.
	Published string
	// Headings and Captions are whole lines of Text.
	Headings, Captions []string
	// CutShort is set when a paywall lets only the article's start through.
	CutShort bool
}

// ErrEmpty is the error for input that holds no text.
var ErrEmpty = errors.New("it is empty")

// Reader reads articles. It is safe for concurrent use.
type Reader struct {
	pdf pdfEngine
}

// NewReader returns a Reader. It starts nothing until a file needs it.
func NewReader() *Reader {
	mimetype.SetLimit(0) // A page's <meta> may come after a long comment or script.
	return &Reader{}
}

// Warm starts the PDF engine in the background, so that the first PDF need not
// wait for it.
func (r *Reader) Warm() { r.pdf.start() }

// Close frees the PDF engine.
func (r *Reader) Close() error { return r.pdf.close() }

// File reads a file. Its content tells its format; its name only settles
// what text leaves open, such as Markdown or a part of a page.
func (r *Reader) File(ctx context.Context, name string, data []byte) (Document, error) {
	return r.read(ctx, data, mediaTypeOf(name))
}

// Download reads the page or file that a link led to.
func (r *Reader) Download(ctx context.Context, address *url.URL, contentType string, data []byte) (Document, error) {
	// Servers send Markdown as plain text, and anything as a stream of octets.
	if named := mediaTypeOf(address.Path); named != "" && !strings.Contains(contentType, "html") {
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

// HTML reads the article in a page or a part of one.
func (r *Reader) HTML(markup string) (Document, error) {
	return checked(func() (Document, error) {
		if err := notProse(markup, typeHTML); err != nil {
			return Document{}, err
		}
		return readHTML(markup)
	})
}

// Fragment reads markup that is all article, such as the content of a feed's item.
func Fragment(markup string) (Document, error) {
	return checked(func() (Document, error) { return readFragment(markup) })
}

// read reads data that a file name or a server says is of contentType.
func (r *Reader) read(ctx context.Context, data []byte, contentType string) (Document, error) {
	return checked(func() (Document, error) {
		switch {
		case isPDF(data):
			return readPDF(ctx, &r.pdf, data)
		case isZip(data):
			return readDOCX(ctx, data)
		case isMessage(data, mediaTypeIn(contentType)):
			return readMessage(data)
		}
		if err := unsupported(data); err != nil {
			return Document{}, err
		}
		return readTextual(ctx, data, contentType)
	})
}

// readTextual reads the formats that are text underneath.
func readTextual(ctx context.Context, data []byte, contentType string) (Document, error) {
	text, err := Decode(data, contentType)
	if err != nil {
		return Document{}, err
	}
	mediaType := mediaTypeIn(contentType)
	if err := notProse(text, mediaType); err != nil {
		return Document{}, err
	}
	switch {
	case strings.TrimSpace(text) == "":
		return Document{}, ErrEmpty
	case mediaType == typeMail && isMessage([]byte(withLineFeeds(text)), mediaType):
		// An editor saved it as UTF-16, or with other line ends.
		return readMessage([]byte(withLineFeeds(text)))
	case isSubtitles(text):
		return readSubtitles(ctx, text)
	case isHTML(text, mediaType):
		return readHTML(text)
	case mediaType == typeMarkdown:
		return readMarkdown(ctx, text)
	case mediaType == typePDF, mediaType == typeDOCX, mediaType == typeMail:
		return Document{}, errors.New("it is damaged, or is not the kind of file that its name says")
	}
	return Text(text), nil
}

// checked refuses a result that is not text.
func checked(read func() (Document, error)) (_ Document, err error) {
	defer survive(&err)
	doc, err := read()
	switch {
	case err != nil:
		return Document{}, err
	case doc.Text == "":
		return Document{}, ErrEmpty
	case isGarbled(doc.Text):
		return Document{}, errGarbled
	}
	return doc, nil
}

// survive, when deferred, keeps a parser's panic on a damaged file from ending the process.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged (%v)", cause)
	}
}
