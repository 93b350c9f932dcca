package summarize_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestConfirmation(t *testing.T) {
	for name, c := range map[string]struct {
		other     string
		confirmed bool
	}{
		"same words":       {"Hollin Aggregates will reopen the Dunmarrow quarry after geologists certify the cliff.", true},
		"paraphrase":       {"Once geologists have certified the cliff, the quarry at Dunmarrow is to be reopened by its owner.", true},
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

func TestStories(t *testing.T) {
	articles := articlesOf(orchestra, quarryLocal, "", quarryWire, quarryLocal)
	stories, err := summarize.New().Stories(t.Context(), articles, summarize.Options{Sentences: 2, Pin: []string{"a4s8"}})
	if err != nil || len(stories) != 2 {
		t.Fatalf("%d stories, error %v", len(stories), err)
	}
	want(t, "largest", stories[0].Articles, 1, 3, 4)
	want(t, "other", stories[1].Articles, 0)
	want(t, "titles", []string{stories[0].Title, stories[1].Title}, "Rockfall closes valley railway", strings.Split(orchestra, "\n")[0])
	if !slices.Contains(ids(stories[0].Result), "a4s8") || stories[0].Result.Articles[2].CopyOf != 1 {
		t.Errorf("ids do not refer to the whole input: %+v", stories[0].Result)
	}
	for _, story := range stories {
		for _, s := range story.Result.Summary {
			if articles[s.Article].Text[s.Start:s.End] != s.Text {
				t.Errorf("%s does not give its text", s.ID)
			}
		}
	}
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
