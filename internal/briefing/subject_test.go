package briefing

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/store"
)

func about(title, text string) subject {
	return subjectOf([]report{{Item: store.Item{Title: title, Text: text}}})
}

func TestWhatAQueryMatches(t *testing.T) {
	for _, test := range []struct {
		query, title, text string
		want               bool
	}{
		{"fire", "Missile test-fired", "The navy test-fired a missile.", false},
		{"fire", "Fires spread", "", true},
		{"South Africa", "Talks are going south", "", false},
		{"Nestle", "", "Nestlé raised its prices.", true},
		{"ŁÓDŹ", "Lodz votes", "", true},
		{"ferries", "Ferry sinks", "", true},
		{"flood", "Flooding in the north", "", true},
		{"striking", "Strike ends", "", true},
		{"taxes", "Tax rises", "", true},
		{"plan", "Planes grounded", "", false},
		{"car", "Caring for the old", "", false},
		{"EU", "EU's budget", "", true},
		{"地震", "四川发生地震", "", true},
		{"tennis", "Budget passes", strings.Repeat("The budget passed. ", 40) + "He then played tennis.", false},
	} {
		if got := about(test.title, test.text).match(test.query) > 0; got != test.want {
			t.Errorf("that %q matches %q should be %v", test.query, test.title, test.want)
		}
	}
}

func TestTheBestMatchComesFirst(t *testing.T) {
	last := 1000
	for _, s := range []subject{
		about("South Africa votes", "Polls opened in South Africa."),
		about("South Africa votes", ""),
		about("Trade with Africa goes south", ""),
		about("Cricket tour", "The team flew to South Africa."),
		about("Swallows leave", "They fly south to Africa."),
	} {
		score := s.match("south africa")
		if score == 0 || score >= last {
			t.Errorf("%q scores %d, after %d", s, score, last)
		}
		last = score
	}
	r := newRig(t, "")
	r.watch("Wire", floodWire, item{Title: "School wins chess cup", Text: "Four pupils from Belmont have won the national chess cup."})
	r.watch("Courier", floodCourier)
	r.wantStories(r.brief("", "school"), "chess", "flood")
}
