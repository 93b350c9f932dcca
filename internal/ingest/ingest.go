// Package ingest turns a file, a page or a link into an article's text.
//
// Its errors are for users. Each completes "NAME could not be read: ".
package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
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
}

// ErrEmpty is the error for input that holds no text.
var ErrEmpty = errors.New("it is empty")

// Config sets how links are fetched.
type Config struct {
	// Fetch allows links to be fetched at all.
	Fetch bool
	// Guard refuses every address that is not on the public internet, except
	// those in Allow. Set it when links come from other people.
	Guard bool
	Allow []netip.Prefix
	// UserAgent defaults to "Verbatim".
	UserAgent string
}

// Reader reads articles. It is safe for concurrent use.
type Reader struct {
	config Config
	client *http.Client
	pdf    pdfEngine
}

// New returns a Reader. It starts nothing until a file needs it.
func New(config Config) *Reader {
	mimetype.SetLimit(0) // Read all of a file to name its encoding.
	return &Reader{config: config, client: newClient(config)}
}

// Close frees the PDF engine and idle connections.
func (r *Reader) Close() error {
	r.client.CloseIdleConnections()
	return r.pdf.close()
}

// File reads a file. Its content tells its format; its name only tells text,
// Markdown and HTML apart.
func (r *Reader) File(ctx context.Context, name string, data []byte) (Document, error) {
	return r.read(ctx, data, mediaTypeOf(name))
}

// HTML reads the article in a page or a part of one.
func (r *Reader) HTML(markup string) (Document, error) {
	return checked(func() (Document, error) { return readHTML(markup) })
}

// read reads data that a file name or a server says is of contentType.
func (r *Reader) read(ctx context.Context, data []byte, contentType string) (Document, error) {
	return checked(func() (Document, error) {
		switch {
		case isPDF(data):
			return r.pdf.read(ctx, data)
		case isZip(data):
			return readDOCX(data)
		case isWebArchive(data):
			return readWebArchive(ctx, data)
		}
		if err := unsupported(data); err != nil {
			return Document{}, err
		}
		return readTextual(ctx, data, contentType)
	})
}

// readTextual reads the formats that are text underneath.
func readTextual(ctx context.Context, data []byte, contentType string) (Document, error) {
	text, err := decode(data, contentType)
	if err != nil {
		return Document{}, err
	}
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	switch mediaType = strings.TrimSpace(mediaType); {
	case strings.TrimSpace(text) == "":
		return Document{}, ErrEmpty
	case isHTML(text, mediaType):
		return readHTML(text)
	case mediaType == typeMarkdown:
		return readMarkdown(ctx, text)
	case mediaType == typePDF || mediaType == typeDOCX:
		return Document{}, errors.New("it is damaged, or is not the kind of file that its name says")
	}
	return Document{Text: text}, nil
}

// checked refuses a result that is not text, and keeps a parser's panic on a
// damaged file from ending the process.
func checked(read func() (Document, error)) (doc Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = Document{}, fmt.Errorf("it is damaged (%v)", cause)
		}
	}()
	switch doc, err = read(); {
	case err != nil:
		return Document{}, err
	case doc.Text == "":
		return Document{}, ErrEmpty
	case isGarbled(doc.Text):
		return Document{}, errGarbled
	}
	return doc, nil
}

// Size writes a limit for people: "25 MiB" or "1000 bytes".
func Size(bytes int64) string {
	if bytes > 0 && bytes%(1<<20) == 0 {
		return strconv.FormatInt(bytes>>20, 10) + " MiB"
	}
	return strconv.FormatInt(bytes, 10) + " bytes"
}
