package summarize

import (
	"errors"
	"time"
)

// Article is one source text. Only Text is required.
type Article struct {
	// Text is the article as pasted, clutter included. Spans in the result
	// are byte offsets into it.
	Text string
	// Title informs the ranking and names a story. It is never summarized.
	Title string
	// Published orders the summary. The zero value means unknown.
	Published time.Time
	// Headings and Captions are whole lines of Text that its file format
	// marked as such. A line that Text does not hold is ignored.
	Headings, Captions []string
	// Known marks an article that the reader has already read. None of its
	// sentences is chosen, and the summary tells what the others add to it.
	Known bool
}

// Options steer a summary. The zero value asks for five sentences.
type Options struct {
	// Sentences, Words and Percent set the length; set at most one. Words is
	// a ceiling, and Percent is a ceiling as a share of the story text's words.
	Sentences int
	Words     int
	Percent   float64
	// Query steers the summary to a topic or question.
	Query string
	// Language is a tag such as "en" or "pt-BR". When empty, the language of
	// each article is detected.
	Language string
	// Pin lists the ids of sentences that the summary must hold, left-out
	// text included. They count against the length.
	Pin []string
	// Exclude lists the ids of sentences that the summary must not hold.
	Exclude []string
	// Detail fills Source.Sentences, Result.Terms and Result.Edges.
	Detail bool
}

// ErrNoText is returned when no article that is to be summarized holds a word.
var ErrNoText = errors.New("there is no text to summarize")

// OptionError reports an option that cannot be used.
type OptionError struct {
	// Option is the field's name in lower case, such as "percent" or "pin".
	Option string
	// Reason completes a sentence that starts with the option's name.
	Reason string
}

func (e *OptionError) Error() string { return e.Option + " " + e.Reason }

// ErrTooLarge is returned when the articles hold more than 1 GiB of text.
var ErrTooLarge = errors.New("the articles hold more than 1 GiB of text")

// maxBytes keeps offsets and counts within 32 bits.
const maxBytes = 1 << 30

func size(articles []Article) (bytes int) {
	for i := range articles {
		bytes += len(articles[i].Text)
	}
	return bytes
}
