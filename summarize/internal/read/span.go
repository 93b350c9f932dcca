// Package read turns an article's text into labelled spans: story sentences,
// and clutter with its reason.
package read

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// Input is one article to read.
type Input struct {
	Text  string
	Title string
	// Language is a lower-case primary tag such as "en", or "" to detect it.
	Language string
	// Headings and Captions are whole lines of Text that its format marked.
	Headings, Captions []string
	// Levels gives the depth of each of Headings, where it is known.
	Levels []int
}

// Span is a sentence or a piece of clutter.
type Span struct {
	// Start and End are byte offsets, trimmed of whitespace.
	Start, End int32
	// Needs is the index of the earlier story span without which this one
	// cannot be understood, or -1. That span may need another in turn.
	Needs int32
	Label Label
	Flags Flags
	// Leans says why a story span cannot stand alone, whether or not it has a
	// span to need.
	Leans Leans

	marks marks
}

// marks carry what one step of reading found to the later steps.
type marks uint16

const (
	// unterminated: the span does not end with sentence punctuation.
	unterminated marks = 1 << iota
	// deliberate: a list item or a lead-in, which needs no terminator.
	deliberate
	// piece: cut from a run without punctuation.
	piece
	// guessed: the label rests on shape alone and may be taken back.
	guessed
	// suspect: a story sentence with a weak cue against it.
	suspect
	// accompanies: the label came from a neighbour.
	accompanies
	// speakerless: nothing but a quotation.
	speakerless
	// unclosed: a quotation is open at the span's end.
	unclosed
	// scene: worded as a caption is.
	scene
	// selfContained: it ends in a colon, but says enough without what follows.
	selfContained
)

// guess gives a span a label that later evidence may take back.
func (s *Span) guess(label Label) {
	if label != Story {
		s.Label = label
		s.marks |= guessed
	}
}

// Flags describe a story span.
type Flags uint8

const (
	// OpensParagraph marks the first sentence of a block.
	OpensParagraph Flags = 1 << iota
	// Quoted marks a sentence that is mostly direct speech.
	Quoted
	// Orphan marks a sentence that cannot stand alone and that no nearby
	// sentence rescues, such as a quote whose speaker is never named.
	Orphan
	// Interrupted marks the first part of a sentence that clutter, such as a
	// page footer, cuts in two, or a lead-in that ends in a colon. The next story
	// span is the rest and needs it.
	Interrupted
	// Aside marks a weak sentence for a summary: a question, a parenthesis,
	// a list item, a fragment, or one that leaves a quotation open.
	Aside
)

// Leans is a set of ways in which a sentence leans on an earlier one.
type Leans uint8

const (
	// LeansLink opens with a connective such as "However".
	LeansLink Leans = 1 << iota
	// LeansPronoun opens with a pronoun, or has only "she said" for a speaker.
	LeansPronoun
	// LeansPointer opens with a word such as "this".
	LeansPointer
	// LeansSpeech goes on with a quotation, or is one without a speaker.
	LeansSpeech
	// LeansCut is the second half of an interrupted sentence.
	LeansCut
)

// Label is the reason that a span is left out of the story.
type Label = clutter.Label

const (
	// Story marks a span that is not left out.
	Story = clutter.Story
	// Heading marks a headline or a subhead.
	Heading = clutter.Heading
)

// Doc is an article as read.
type Doc struct {
	Language *lang.Language
	// Spans are in order, never overlap, and cover all text but whitespace.
	Spans []Span
	// Sections are in order.
	Sections []Section
	// Unpunctuated is set when most of the story had to be cut into pieces
	// without sentence punctuation to go by.
	Unpunctuated bool
}
