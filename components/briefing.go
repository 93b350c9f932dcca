package components

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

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
	// Result draws the stories.
	Result *Result
	// Asked holds since, top and query as they were typed.
	Asked url.Values
	// Daily and StoryFeed are the addresses of the Atom feeds.
	Daily, StoryFeed string
	Access           Access
	// Problem says why a change failed, such as muting the word in Typed.
	Problem, Typed string
}

// Feeds is the page of the subscriptions.
type Feeds struct {
	List   []feed.Feed
	Access Access
	// StoryFeed is the address of the Atom feed of stories.
	StoryFeed string
	// Refreshing is set just after a poll of every feed was asked for.
	Refreshing bool
	// Problem says why a change failed. Typed and NoPages are what the form held.
	Problem, Typed string
	NoPages        bool
}

func (f Feeds) hidesValues() bool {
	return slices.ContainsFunc(f.List, func(one feed.Feed) bool { return strings.Contains(one.URL, "?") })
}

func (b Briefing) period() string { return cmp.Or(b.Asked.Get("since"), "24h") }

func (b Briefing) address() string { return strings.TrimSuffix("/briefing?"+b.Asked.Encode(), "?") }

// longer is the address of this briefing with more stories.
func (b Briefing) longer() string {
	asked := maps.Clone(b.Asked)
	asked.Set("top", strconv.Itoa(min(2*max(b.Top, briefing.DefaultTop), briefing.MaxTop)))
	return "/briefing?" + asked.Encode()
}

// desk is the address that opens a story on the desk, with what came before the period as read.
func (b Briefing) desk(story briefing.Story) string {
	if b.period() == "24h" {
		return briefing.Address(story.ID)
	}
	return briefing.Address(story.ID) + "&since=" + url.QueryEscape(b.period())
}

// stories counts the period's stories, told or not.
func (b Briefing) stories() int { return len(b.Stories) + len(b.More) + len(b.Stale) + len(b.Silenced) }

// version lets the script tell whether a story has changed since it was read.
func version(story briefing.Story) templ.Attributes {
	return templ.Attributes{"data-story": story.ID, "data-version": fmt.Sprint(story.Latest, " ", max(story.Edited, 0))}
}

func reach(story briefing.Story) string {
	return Count(len(story.Reports), "report", "reports") + " from " + Count(story.Outlets, "outlet", "outlets")
}

// periods lists the usual ones, and the current one if it was typed in the address.
func (b Briefing) periods() []option {
	list := []option{{"12h", "Last 12 hours"}, {"24h", "Last 24 hours"}, {"3d", "Last 3 days"}, {"7d", "Last 7 days"}, {"30d", "Last 30 days"}}
	if !slices.ContainsFunc(list, func(o option) bool { return o.value == b.period() }) {
		list = append(list, option{b.period(), "Since " + b.period()})
	}
	return list
}

// clock writes a time in the server's zone, which it names.
func clock(t time.Time) string { return t.Local().Format("Mon 2 Jan, 15:04 MST") }
