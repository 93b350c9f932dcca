// Package components draws Verbatim's pages from plain view data. It serves
// package web and is not offered as a Go API: only package summarize is.
package components

import "strconv"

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
	Query, Language           string
	// View is "summary" or "stories" once a result is shown, else empty.
	View string
	// Marks encodes the pinned and dropped sentences, and History holds its
	// earlier values, oldest first.
	Marks   string
	History []string
	// Drawn digests the sources that the browser shows.
	Drawn  string
	Limits Limits
}

// Box is one article in the form.
type Box struct {
	Text, Title, Source, URL, Published string
	// Structure carries what a file knew of its headings and captions.
	Structure string
	// Failure says why the file or link of this box could not be read.
	Failure string
	// Known marks the article as already read; Aside keeps it out altogether.
	Known, Aside bool
}

// Limits lets the script stop a request that the server would refuse. Sizes
// are in bytes.
type Limits struct {
	Articles   int
	Text, Body int64
}

// Receipt tells the saver where a summary is kept and how to delete it.
type Receipt struct {
	URL, DeleteToken string
}

// Saved is the page of a stored summary.
type Saved struct {
	Result *Result
	Query  string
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
	list := []option{
		{"", "Automatic"}, {"en", "English"}, {"fr", "French"}, {"hu", "Hungarian"},
		{"no", "Norwegian"}, {"ru", "Russian"}, {"es", "Spanish"}, {"sv", "Swedish"},
	}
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

// action is the value of a button that acts on the box at index.
func action(verb string, index int) string { return verb + " " + strconv.Itoa(index) }

func filled(boxes []Box) int {
	n := 0
	for _, b := range boxes {
		if b.Text != "" {
			n++
		}
	}
	return n
}
