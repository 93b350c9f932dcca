package api

import (
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
)

const mebibyte = 1 << 20

// Limits bound one request.
type Limits struct {
	// TextBytes bounds the text of all articles together, known ones included,
	// with their titles, sources, links, headings, captions and labels. It bounds
	// each other field of a request too.
	TextBytes int64
	// FileBytes bounds each file, HTML value and fetched page.
	FileBytes int64
	// Articles bounds the number of articles, known ones included.
	Articles int
}

// ServerLimits returns the server's default limits.
func ServerLimits() Limits {
	return Limits{TextBytes: 10 * mebibyte, FileBytes: 25 * mebibyte, Articles: 1000}
}

// BodyBytes is the size of the largest JSON body or line worth reading.
func (l Limits) BodyBytes() int64 {
	// A client that escapes all but ASCII writes a two-byte letter in six.
	const escaped = 3
	return max(escaped*l.TextBytes, l.FileBytes) + mebibyte
}

// check refuses a request that is over a limit before any of it is read.
func (l Limits) check(inputs []input) error {
	if err := l.checkCount(len(inputs)); err != nil {
		return err
	}
	for _, in := range inputs {
		if err := l.checkFile(in); err != nil {
			return err
		}
	}
	return l.checkText(textBytes(inputs))
}

// checkOptions holds the fields beside the articles to the limit on text.
func (l Limits) checkOptions(r Request) error {
	id, _ := r.ID.(string)
	for _, field := range []struct {
		name  string
		bytes int64
	}{
		{"id", length(id)}, {"query", length(r.Query)}, {"language", length(r.Language)}, {"pin", length(r.Pin...)},
		{"exclude", length(r.Exclude...)}, {"exclude_wording", length(r.ExcludeWording...)}, {"omit_notes", length(r.OmitNotes...)},
		{"more", length(r.More...)},
	} {
		if field.bytes > l.TextBytes {
			return tooLarge(field.name, "the "+field.name+" is longer than the limit of "+bytesize.String(l.TextBytes))
		}
	}
	return nil
}

func (l Limits) checkCount(articles int) error {
	if articles > l.Articles {
		return tooLarge("articles", fmt.Sprintf("there are too many articles: the limit is %d", l.Articles))
	}
	return nil
}

func (l Limits) checkFile(in input) error {
	switch {
	case int64(len(in.HTML)) > l.FileBytes:
		return tooLarge(in.path+".html", in.path+".html is larger than the limit of "+bytesize.String(l.FileBytes))
	case in.File != nil && int64(len(in.File.Data)) > l.FileBytes:
		return tooLarge(in.path, in.File.Name+" is larger than the limit of "+bytesize.String(l.FileBytes)+" a file")
	}
	return nil
}

func (l Limits) checkText(bytes int64) error {
	if bytes > l.TextBytes {
		return tooLarge("articles", "the articles hold more text than the limit of "+bytesize.String(l.TextBytes))
	}
	return nil
}
