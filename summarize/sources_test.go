package summarize_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestConfirmation(t *testing.T) {
	for name, c := range map[string]struct {
		other     string
		confirmed bool
	}{
		"same words":       {"Hollin Aggregates will reopen the Dunmarrow quarry after geologists certify the cliff.", true},
		"another order":    {"After geologists certify the cliff, the Dunmarrow quarry will be reopened by Hollin Aggregates.", true},
		"a name left out":  {"Once geologists have certified the cliff, the quarry at Dunmarrow is to be reopened by its owner.", false},
		"a rumour of it":   {"Villagers suspect that Hollin Aggregates will reopen the Dunmarrow quarry after geologists certify the cliff.", false},
		"only the topic":   {"Hollin Aggregates bought the Dunmarrow quarry from a family of stonemasons.", false},
		"one word changed": {"Hollin Aggregates will sell the Dunmarrow quarry after geologists certify the cliff.", false},
		"the denial of it": {"Hollin Aggregates will not reopen the Dunmarrow quarry after geologists certify the cliff.", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, summarize.Options{Sentences: 1, Pin: []string{"a1s1"}},
				"Hollin Aggregates will reopen the Dunmarrow quarry after geologists certify the cliff. Freight is going by road for now, at twice the usual price.",
				c.other+" Villagers have complained for years that the blasts crack their walls and wake their children.")
			if s := r.Summary[0]; (s.Sources == 2) != c.confirmed || len(s.Also) != s.Sources-1 || c.confirmed && s.Also[0].ID != "a2s1" {
				t.Errorf("sources = %d, also = %v", s.Sources, s.Also)
			}
		})
	}
}

func TestReprintsCountOnce(t *testing.T) {
	edited := strings.NewReplacer("Engineers expect", "Crews expect", "approaching", "oncoming", "hourly", "every hour", "the firm", "the company").Replace(quarryWire)
	trimmed := quarryWire[:strings.Index(quarryWire, `"We will`)]
	alone := run(t, summarize.Options{}, quarryWire, quarryLocal)
	r := run(t, summarize.Options{}, quarryWire, quarryLocal, quarryWire, edited, trimmed, strings.ToUpper(quarryWire[:1])+quarryWire[1:], quarryLocal)
	if !reflect.DeepEqual(r.Summary, alone.Summary) {
		t.Errorf("with copies: %+v\nwithout: %+v", r.Summary, alone.Summary)
	}
	var originals []int
	for _, a := range r.Articles {
		originals = append(originals, a.CopyOf)
	}
	want(t, "copy of", originals, -1, -1, 0, 0, 0, 0, 1)
}

func TestALaterReprintUpdatesTheToll(t *testing.T) {
	report := func(dead string, day int) summarize.Article {
		return summarize.Article{Published: time.Date(2024, time.March, day, 0, 0, 0, 0, time.UTC), Text: "A fire at the Orvik paper mill has left " + dead +
			" people dead, the county said. Firefighters fought the blaze through the night. Its cause is not yet known. The mill made newsprint."}
	}
	for _, articles := range [][]summarize.Article{{report("12", 4), report("15", 7)}, {report("15", 7), report("12", 4)}} {
		r := runOn(t, summarize.Options{Sentences: 2}, articles)
		if mentions(r, "15 people") != 1 || mentions(r, "12 people") != 0 || max(r.Articles[0].CopyOf, r.Articles[1].CopyOf) < 0 || len(r.Differences) != 1 || !r.Differences[0].Update {
			t.Errorf("summary %q, differences %+v", texts(r), r.Differences)
		}
	}
}

func TestWhatAReprintAddsCanBeChosen(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 20}, quarryWire, quarryWire+"\nPolice later arrested a foreman on suspicion of forging inspection records.")
	if r.Articles[1].CopyOf != 0 || mentions(r, "arrested a foreman") != 1 || len(r.Summary) != 8 {
		t.Errorf("copy of %d, summary %v", r.Articles[1].CopyOf, ids(r))
	}
}

func TestKnownArticles(t *testing.T) {
	t.Run("only what is new", func(t *testing.T) {
		r := runOn(t, summarize.Options{Sentences: 3}, []summarize.Article{{Text: quarryWire, Known: true}, {Text: quarryLocal}})
		want(t, "ids", ids(r), "a2s3", "a2s5", "a2s6")
	})
	t.Run("a new figure is news", func(t *testing.T) {
		r := runOn(t, summarize.Options{}, []summarize.Article{{Text: strings.Replace(quarryWire, "three weeks", "nine weeks", 1)}, {Text: quarryWire, Known: true}})
		want(t, "ids", ids(r), "a1s3")
	})
	t.Run("a changed word is news", func(t *testing.T) {
		r := runOn(t, summarize.Options{}, []summarize.Article{{Text: strings.Replace(quarryWire, "suspended", "resumed", 1)}, {Text: quarryWire, Known: true}})
		want(t, "ids", ids(r), "a1s5")
	})
	t.Run("nothing new", func(t *testing.T) {
		r := runOn(t, summarize.Options{}, []summarize.Article{{Text: quarryWire}, {Text: quarryWire, Known: true}})
		want(t, "ids", ids(r), "a1s2")
		want(t, "warnings", codes(r), "nothing_new")
	})
}

func TestAReportThatQuotesABriefIsNoCopy(t *testing.T) {
	brief, _, _ := strings.Cut(quarryLocal, "\n")
	if r := run(t, summarize.Options{}, brief, quarryLocal); r.Articles[1].CopyOf != -1 || r.Summary[0].Sources != 2 {
		t.Errorf("copy of %d, with %d sources", r.Articles[1].CopyOf, r.Summary[0].Sources)
	}
}

func TestLikeEventsWithOtherNamesStayApart(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 1},
		"A wildfire near Tessel Ridge burned forty homes on Sunday and forced hundreds of residents to flee, said Sheriff Amory. Winds drove the flames towards Calder Lake overnight.",
		"Hundreds of residents fled on Friday as a wildfire burned nine homes outside Porto Vela, said Governor Iriarte. Aircraft from Montalba dropped water until dusk.")
	if r.Summary[0].Sources != 1 || r.Differences != nil || !slices.Contains(codes(r), "unrelated_articles") {
		t.Errorf("%d sources, differences %v, warnings %v", r.Summary[0].Sources, r.Differences, codes(r))
	}
}
