package components

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

// Access is whether a visitor may change the feeds and the muted words.
type Access int

// The kinds of access.
const (
	// Closed is for a server that others can reach and that has no API key.
	Closed Access = iota
	// Locked asks for a key, which reading the briefing needs too.
	Locked
	Open
)

// Briefing is the page of a period's top stories.
type Briefing struct {
	*briefing.Briefing
	// Result draws the stories, and Desk holds the address that opens each on the desk.
	Result *Result
	Desk   []string
	// Period is the start as it was typed, Address this page's, and Atom its feed's.
	Period, Address, Atom string
	Access                Access
	// Problem says why the word in Typed was not muted.
	Problem, Typed string
}

// Feeds is the page of the subscriptions.
type Feeds struct {
	List   []feed.Feed
	Access Access
	// Refreshing is set just after a poll of every feed was asked for.
	Refreshing bool
	// Problem says why a change failed. Typed and NoPages are what the form held.
	Problem, Typed string
	NoPages        bool
}

func (f Feeds) hidesValues() bool {
	return slices.ContainsFunc(f.List, func(one feed.Feed) bool { return strings.Contains(one.URL, "?") })
}

func (b Briefing) period() string { return cmp.Or(b.Period, "24h") }

// periods lists the usual ones, and the current one if it was typed in the address.
func (b Briefing) periods() []option {
	list := []option{{"12h", "Last 12 hours"}, {"24h", "Last 24 hours"}, {"3d", "Last 3 days"}, {"7d", "Last 7 days"}, {"30d", "Last 30 days"}}
	if !slices.ContainsFunc(list, func(o option) bool { return o.value == b.period() }) {
		list = append(list, option{b.Period, "Since " + b.Period})
	}
	return list
}

// clock writes a time in the server's zone, which it names.
func clock(t time.Time) string { return t.Local().Format("Mon 2 Jan, 15:04 MST") }
