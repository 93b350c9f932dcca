// Package components draws Verbatim's pages from plain view data. It serves
// package web and is not offered as a Go API: only package summarize is.
package components

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// Desk is the page on which articles are gathered and a summary is shaped.
type Desk struct {
	Form Form
	// Result is nil until there is a summary to show.
	Result *Result
	// Problem says why the last request failed.
	Problem string
	// Receipt is set right after a save.
	Receipt *Receipt
	// Editing keeps the article boxes open above a result.
	Editing bool
}

// Form holds every field as the user typed it.
type Form struct {
	Boxes []Box
	Links string
	// Unit names the one of Sentences, Words and Percent that counts.
	Unit                      string
	Sentences, Words, Percent string
	// Entries stands for Sentences in a timeline.
	Entries string
	// Spread stands for Sentences in an outline. Empty, it gives each section one.
	Spread          string
	Query, Language string
	// Plain shows the sentences without notes or trims.
	Plain bool
	// View is one of the views once a result is shown, else empty.
	View string
	// Marks encodes what the user decided about sentences and stories, and
	// History holds its earlier values, oldest first.
	Marks   string
	History []string
	// Groups lists the keys of each story on show.
	Groups string
	// Drawn digests the sources that the browser shows.
	Drawn  string
	Limits Limits
}

// The views of a result.
const (
	SummaryView  = "summary"
	OutlineView  = "outline"
	StoriesView  = "stories"
	TimelineView = "timeline"
)

// Box is one article in the form.
type Box struct {
	// Key names the box, wherever it stands and whatever it holds.
	Key string
	// Number is the article's number as a source, or 0 if it is not in use.
	Number                              int
	Text, Title, Source, URL, Published string
	// Imported carries what an import knew of the text, and which details it filled in.
	Imported string
	// Failure says why the file or link of this box could not be read.
	Failure string
	// Known marks the article as already read; Aside keeps it out altogether.
	Known, Aside bool
	// Away is set while the user works on a story that this article is not in.
	Away bool
}

// Limits lets the script stop a request that the server would refuse. Sizes
// are in bytes.
type Limits struct {
	Articles   int
	Text, File int64
}

// Receipt tells the saver where a summary is kept and how to delete it.
type Receipt struct {
	URL, DeleteToken string
	// Title and Edition are those of the summary that was saved.
	Title, Edition string
	// Expires is zero if the summary is kept for good.
	Expires time.Time
}

// Saved is the page of a stored summary or timeline.
type Saved struct {
	Result *Result
	Query  string
	// Known counts the articles that the reader had already read.
	Known int
	// Problem says why deleting failed.
	Problem string
}

// option is one entry of a select element.
type option struct{ value, label string }

func units() []option {
	return []option{{"sentences", "sentences"}, {"words", "words"}, {"percent", "percent"}}
}

// languages lists the stemmed languages, and current if a saved request set
// some other.
func languages(current string) []option {
	var list []option
	for tag, name := range words.Languages() {
		list = append(list, option{tag, name})
	}
	slices.SortFunc(list, func(a, b option) int { return strings.Compare(a.label, b.label) })
	list = slices.Insert(list, 0, option{"", "Automatic"})
	for _, language := range list {
		if language.value == current {
			return list
		}
	}
	return append(list, option{current, current})
}

func formats() []option {
	return []option{{"text", "Text"}, {"markdown", "Markdown"}, {"html", "HTML"}, {"csv", "CSV"}}
}

func (b Box) number() string {
	if b.Number == 0 {
		return ""
	}
	return strconv.Itoa(b.Number)
}

func (b Box) colour() string {
	if b.Number == 0 {
		return "unused"
	}
	return Label{Number: b.Number}.colour()
}

// filled counts the boxes that hold text.
func (f Form) filled() int {
	n := 0
	for _, b := range f.Boxes {
		if b.Text != "" {
			n++
		}
	}
	return n
}

// away lists the keys of the boxes that are in another story.
func (f Form) away() string {
	var keys []string
	for _, b := range f.Boxes {
		if b.Away {
			keys = append(keys, b.Key)
		}
	}
	return strings.Join(keys, " ")
}

func (r *Receipt) expiry() string {
	if r.Expires.IsZero() {
		return ""
	}
	return r.Expires.UTC().Format(time.RFC3339)
}
