// Package clutter tells story text from what surrounds it on a page.
package clutter

// Label is the reason that text is left out of the story.
type Label uint8

// The labels. Story is the absence of a reason.
const (
	Story Label = iota
	Heading
	Caption
	Byline
	Timestamp
	Dateline
	Advert
	Promo
	CookieNotice
	ShareBar
	Related
	Tags
	Footer
	Note
	Navigation
	Embed
	CutOff
	NoWords
	Chatter
	Code
)

var names = [...]string{
	Story: "", Heading: "heading", Caption: "caption", Byline: "byline", Timestamp: "timestamp",
	Dateline: "dateline", Advert: "advert", Promo: "promo", CookieNotice: "cookie_notice",
	ShareBar: "share_bar", Related: "related", Tags: "tags", Footer: "footer", Note: "note",
	Navigation: "navigation", Embed: "embed", CutOff: "cut_off", NoWords: "no_words", Chatter: "chatter", Code: "code",
}

// String returns the reason as replies give it, or "" for Story.
func (l Label) String() string { return names[l] }
