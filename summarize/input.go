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
	// Published orders the summary and resolves words such as "Monday". Its day
	// is taken in its own time zone. The zero value means unknown.
	Published time.Time
	// Headings and Captions are whole lines of Text that its file format
	// marked as such. A line that Text does not hold is ignored.
	Headings, Captions []string
	// Levels gives the depth of each of Headings, from 1 for the highest. Where it
	// is missing or 0, the depth is told from the heading's number.
	Levels []int
	// Pages holds the byte offset in Text at which each page of a PDF starts.
	Pages []int
	// Known marks an article that the reader has already read. None of its
	// sentences is chosen, and the summary tells what the others add to it.
	Known bool
	// Keep stops the article from being left out as a stray or the like.
	Keep bool
	// Story is a label for [Summarizer.Stories]. Articles with the same label
	// are one story, and those with other labels are not in it.
	Story string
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
	// Outline spreads the length over the main sections, in the document's order.
	// With no length, each main section gets one sentence.
	Outline bool
	// More lists the ids of an outline's headings. Each time that one is named, its
	// section gets one more sentence, beyond the length.
	More []string
	// Language is a tag such as "en" or "pt-BR". When empty, the language of
	// each article is detected.
	Language string
	// Pin lists the ids of sentences that the summary must hold, left-out
	// text included. They count against the length.
	Pin []string
	// Exclude lists the ids of sentences whose fact the summary must not hold,
	// in any wording. ExcludeWording keeps out only the sentences that it names.
	// Each is applied as an edit, in the order given, and leaves the rest as it was.
	Exclude, ExcludeWording []string
	// Plain shows sentences as they stand, so that Choice.Display equals Text.
	Plain bool
	// OmitNotes lists the ids of notes to leave out. It does not change which
	// sentences are chosen.
	OmitNotes []string
	// Top is the most stories that [Summarizer.Stories] returns, or 0 for all.
	Top int
	// Briefing makes [Summarizer.Stories] rank stories by their independent sources
	// and how recent those are. It drops a story that adds nothing to its known
	// articles or does not match Query, and Top counts the rest.
	Briefing bool
	// GroupOnly makes [Summarizer.Stories] find each story's articles and title,
	// and summarize none.
	GroupOnly bool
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
