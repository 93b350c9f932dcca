package read

import (
	"slices"
	"strings"
	"testing"
)

func TestPagesAboutNothing(t *testing.T) {
	for _, tc := range []struct {
		name, code, text string
		story            bool
	}{
		{"missing page", "en", "Something went wrong. The link may be broken, or the page may have moved.", false},
		{"a speech verb in the passive", "en", "Volunteers donate crawl data each spring. These files are added to the archive after a year.", false},
		{"archive's note", "en", "This collection holds snapshots of council websites. A crawler gathers them each spring. Some files are large.", false},
		{"reprint offer", "en", "Schools may license copies of this article for a small fee.", false},
		{"sign-in wall", "en", "You need an account to go on. A password takes a minute to set.", false},
		{"bot check", "en", "Our server saw unusual traffic. Please solve the captcha below.", false},
		{"German error", "de", "Diese Seite wurde leider nicht gefunden. Der Link ist vielleicht veraltet.", false},
		{"news of a website", "en", "The board's website failed during the storm. Its server stood in a flooded cellar.", true},
		{"news that addresses the reader", "en", "Tarn Bank is changing the password rules for your savings.", true},
		{"reported notice", "en", "This site will close in June, the board said.", true},
		{"advice", "en", "You can still cross by ferry. Boats leave the south quay each hour.", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			doc := mustRead(t, Input{Text: tc.text, Language: tc.code})
			if got := slices.ContainsFunc(doc.Spans, func(s Span) bool { return s.Label == Story }); got != tc.story {
				t.Errorf("read as %q", shown(tc.text, doc))
			}
		})
	}
}

func TestSmallTalkIsLeftOut(t *testing.T) {
	const crane, barge = "Tom: Yes, the crane costs too much.", "Ana Roy: So we've decided to hire a barge."
	text := lines("Ana Roy: Okay, can everyone see my screen?", "Tom: Yes, loud and clear, Ana.", "Sorry, I'm late.", crane, barge, "Great, thanks everybody.")
	story := slices.DeleteFunc(shown(text, mustRead(t, Input{Text: text, Language: "en"})), func(s string) bool { return strings.HasPrefix(s, "[chatter]") })
	if !slices.Equal(story, []string{crane, barge}) {
		t.Errorf("read as %q", story)
	}
}

func TestHeadlineBelowOtherLines(t *testing.T) {
	const headline = "Storm shuts the pier - and the ferry with it"
	for _, tc := range []struct{ name, top, headline, dateline string }{
		{name: "no date", headline: headline},
		{name: "capitals before a dash", headline: "TARN BAY - A town without a pier"},
		{name: "comma before a dash", headline: "Storms, floods - What the harbour faces"},
		{name: "colon", headline: "Rot at the waterline: A survey of ninety piers"},
		{name: "release line", top: "FOR IMMEDIATE RELEASE", headline: headline},
		{name: "release line with a date", top: "For Immediate Release: May 3, 2031", headline: headline},
		{name: "breadcrumb", top: "Home > News > Harbours and coast", headline: headline},
		{name: "breadcrumb with slashes", top: "Home / Local news", headline: headline},
		{name: "date", top: "Saturday 3 May 2031", headline: headline},
		{name: "date in figures", top: "2031-05-03", headline: headline},
		{name: "date without a year", top: "May 3", headline: headline},
		{name: "dateline below a reading time", top: "6 min read", headline: headline, dateline: "OSLO, May 3 (Wire) - "},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := lines(tc.top, tc.headline, tc.dateline+lead, middle)
			doc := mustRead(t, Input{Text: text})
			spans := shown(text, doc)
			if i := slices.IndexFunc(doc.Spans, func(s Span) bool { return s.Label == Heading }); i < 0 || spans[i] != "[heading] "+tc.headline {
				t.Errorf("read as %q", spans)
			}
		})
	}
}

func TestTypeset(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"wire quotes", "``We wait,'' Roy said.", "“We wait,” Roy said."},
		{"nested", "``He said `don't go,''' Roy said.", "“He said ‘don’t go,’” Roy said."},
		{"two apostrophes that open", "He called it ''a wreck.''", "He called it “a wreck.”"},
		{"Dutch", ",, Wij wachten'', zei Roy.", "„Wij wachten”, zei Roy."},
		{"dashes", "The pier _ built in 1890 -- fell.", "The pier — built in 1890 — fell."},
		{"note marks", `It was "gone."[4][a]`, `It was "gone."`},
		{"code and options", "Run `pier_check --all` on Roy's list.", "Run `pier_check --all` on Roy's list."},
		{"decimal at the end", "It rose by 2.5", "It rose by 2.5"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Typeset(tc.text); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
