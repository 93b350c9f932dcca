// Package format tells what kind of file some bytes are, and turns them into text.
package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// The media types that are told apart.
const (
	Text     = "text/plain"
	Markdown = "text/markdown"
	HTML     = "text/html"
	Mail     = "message/rfc822"
	css      = "text/css"
	script   = "text/javascript"
	PDF      = "application/pdf"
	DOCX     = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
)

// OfName returns the type that a file's name claims, or "". Package mime
// is not asked, because its answer depends on the machine.
func OfName(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".txt", ".text":
		return Text
	case ".md", ".markdown", ".mdown":
		return Markdown
	case ".html", ".htm", ".xhtml":
		return HTML
	case ".eml", ".mht", ".mhtml":
		return Mail
	case ".css":
		return css
	case ".js", ".mjs":
		return script
	case ".pdf":
		return PDF
	case ".docx":
		return DOCX
	}
	return ""
}

// OfHeader returns a Content-Type without its parameters.
func OfHeader(contentType string) string {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	return strings.TrimSpace(mediaType)
}

// head returns the part of a file in which its signature may stand.
func head(data []byte) []byte { return data[:min(len(data), 1024)] }

// IsPDF allows for the junk that some servers put before the signature.
func IsPDF(data []byte) bool {
	at := bytes.Index(head(data), []byte("%PDF-"))
	return at == 0 || at > 0 && bytes.Contains(data[max(0, len(data)-1024):], []byte("%%EOF"))
}

// IsZip tells a zip archive, which a Word file is.
func IsZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// IsHTML takes a whole page for HTML under any name, and a part of one only
// where no name says otherwise.
func IsHTML(text, mediaType string) bool {
	start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 1024)]))
	switch {
	case mediaType == HTML, mediaType == "application/xhtml+xml":
		return true
	case mediaType == Markdown:
		return false
	case strings.HasPrefix(start, "<") && (strings.Contains(start, "<!doctype html") || strings.Contains(start, "<html")):
		return true
	}
	return mediaType != Text && strings.HasPrefix(start, "<") &&
		(strings.HasPrefix(http.DetectContentType([]byte(start)), HTML) || strings.Contains(start, "</p>"))
}

// Unsupported names a format that people may bring and that cannot be read, and
// says what to bring in its place.
func Unsupported(data []byte) error {
	has := func(signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }
	switch {
	case has("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"):
		// Word keeps an encrypted .docx in the same container.
		return errors.New("it is a legacy Office file (.doc) or one with a password; save it as .docx with no password")
	case has(`{\rtf`):
		return errors.New("it is an RTF file; save it as .docx or plain text")
	case has("bplist00"):
		return errors.New("it is a Safari web archive; save the page as Page Source or PDF")
	case has("%!PS"):
		return errors.New("it is a PostScript file; save it as PDF")
	case has("\x1F\x8B"):
		return errors.New("it is a compressed archive; unpack it first")
	case bytes.HasPrefix(bytes.TrimSpace(head(data)), []byte("<")) && bytes.Contains(head(data), []byte("<svg")) &&
		!bytes.Contains(bytes.ToLower(head(data)), []byte("<html")) && bytes.HasSuffix(bytes.TrimSpace(data), []byte("</svg>")):
		return errImage
	}
	return nil
}

var (
	feedStart = lazy.Regexp(`^(?s:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*<(?:\w+:)?(?:rss|feed|RDF|opml|urlset|sitemapindex)[\s>]`)
	jsonStart = lazy.Regexp(`^\s*(?:\[\s*)?\{\s*"[^"]*"\s*:`)
	cssStart  = lazy.Regexp(`^(?s:\s|/\*.*?\*/|@(?:charset|import)[^;]*;)*(?:@[^{}]*\{\s*)?(?:[^{}\n]*,\s*)*[^{}\n]{1,200}\s*\{\s*[\w-]+\s*:[^{}]*\}\s*(?:$|\}|/\*|[^{}]{1,400}\{)`)
)

// NotProse names text that is meant for programs.
func NotProse(text, mediaType string) error {
	start := text[:min(len(text), 4<<10)]
	// Most prose has neither, and then no pattern is compiled or run.
	tags, braces := strings.Contains(start, "<"), strings.Contains(start, "{")
	switch {
	case tags && feedStart().MatchString(start):
		return errors.New("it is a feed or a list of pages, not an article; add it to your feeds, or give the link of one story")
	case strings.HasSuffix(mediaType, "json"), braces && jsonStart().MatchString(start), strings.HasPrefix(start, "[") && json.Valid([]byte(text)):
		return errors.New("it is JSON data, not an article")
	case mediaType == css, braces && !tags && mediaType != Markdown && cssStart().MatchString(start):
		return errors.New("it is a style sheet (CSS), not an article")
	case strings.HasSuffix(mediaType, "javascript"):
		return errors.New("it is a script (JavaScript), not an article")
	}
	return nil
}

var errImage = errors.New("it is an image, and text in images is not recognised")

// notText names binary data. It is asked only of data that is not text, since
// some signatures are ordinary letters, like the "BM" of a bitmap.
func notText(data []byte) error {
	switch kind, _, _ := strings.Cut(http.DetectContentType(data), "/"); kind {
	case "image":
		return errImage
	case "audio", "video":
		return errors.New("it is " + kind + ", not text")
	}
	return errors.New("it is binary data, or text in an encoding that cannot be told; if it is text, save it as UTF-8")
}
