// Package api holds the wire request and reply, and the one validation that
// the form, the JSON routes, the command line and jobs all go through.
package api

// Request asks for a summary. Lengths are pointers so that an explicit zero is
// refused and not read as "unset".
type Request struct {
	// ID is a string or a number, echoed back.
	ID        any       `json:"id,omitempty"`
	Articles  []Article `json:"articles"`
	Known     []Article `json:"known,omitempty"`
	Sentences *int      `json:"sentences,omitempty"`
	Words     *int      `json:"words,omitempty"`
	Percent   *float64  `json:"percent,omitempty"`
	Query     string    `json:"query,omitempty"`
	Language  string    `json:"language,omitempty"`
	Pin       []string  `json:"pin,omitempty"`
	Exclude   []string  `json:"exclude,omitempty"`
	Detail    bool      `json:"detail,omitempty"`

	ExcludeWording []string `json:"exclude_wording,omitempty"`
	Plain          bool     `json:"plain,omitempty"`
	OmitNotes      []string `json:"omit_notes,omitempty"`
	Top            *int     `json:"top,omitempty"`
	// Outline and More, which holds ids of its headings, apply to a summary alone.
	Outline bool     `json:"outline,omitempty"`
	More    []string `json:"more,omitempty"`
	// View says what saving stores: "summary", which is the default, or "timeline".
	View string `json:"view,omitempty"`

	// GroupOnly is summarize.Options.GroupOnly. It is never set by JSON.
	GroupOnly bool `json:"-"`
}

// Article gives Text, or HTML, or only a URL to fetch.
type Article struct {
	// ID is the caller's own name for the article, echoed back.
	ID     string `json:"id,omitempty"`
	Text   string `json:"text,omitempty"`
	HTML   string `json:"html,omitempty"`
	URL    string `json:"url,omitempty"`
	Title  string `json:"title,omitempty"`
	Source string `json:"source,omitempty"`
	// Published is a date (2011-05-10), an RFC 3339 time, or another spelling
	// that cannot be misread, such as "10 May 2011".
	Published string `json:"published,omitempty"`
	// Headings and Captions are whole lines of Text known to be such.
	Headings []string `json:"headings,omitempty"`
	Captions []string `json:"captions,omitempty"`
	// Levels gives the depth of each of Headings, from 1 for the highest, or 0 if unknown.
	Levels []int `json:"heading_levels,omitempty"`
	// Pages holds the code point offset in Text at which each page starts.
	Pages []int `json:"pages,omitempty"`
	// Known marks the article as already read without moving it to
	// Request.Known, so that the ids of the others do not change.
	Known bool `json:"known,omitempty"`
	// Keep overrules leaving the article out.
	Keep bool `json:"keep,omitempty"`
	// Story is a label: articles that share one are one story.
	Story string `json:"story,omitempty"`
	// CutShort is set by Service.Import for a text that is only the start that
	// a paywall shows. It raises a warning, and is never set by JSON.
	CutShort bool `json:"-"`
	// AssumedEncoding is set by Service.Import for a file that is not UTF-8 and
	// names no encoding.
	AssumedEncoding bool `json:"-"`
	// File is set by the command line and the form, never by JSON.
	File *File `json:"-"`
}

// File is a user's file in any format that can be ingested.
type File struct {
	Name string
	Data []byte
	// Err says why the file could not be opened. It fails that article alone.
	Err error
}
