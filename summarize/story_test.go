package summarize_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// reportsOn dates each text by a day of May 2025.
func reportsOn(texts map[int]string) (articles []summarize.Article) {
	for day := range 32 {
		if text, found := texts[day]; found {
			articles = append(articles, summarize.Article{Text: text, Published: time.Date(2025, time.May, day, 0, 0, 0, 0, time.UTC)})
		}
	}
	return articles
}

var tramStory = map[int]string{
	5: "Tram drivers in Velden walked out on Monday over a plan to cut their rest breaks, halting all six lines. The drivers' union said 400 members had stopped work. " +
		"Union secretary Ana Brisk said the drivers would not return before the summer. The Velden trams carry 90,000 passengers a day. Taxi firms reported a busy morning.",
	12: "A mediator's talks to end the Velden tram strike collapsed on Monday when the city refused to drop its plan to cut rest breaks. " +
		"The drivers' union said the strike would go on. The Velden trams carry 90,000 passengers a day. Shops say that trade has fallen by a third.",
	23: "The Velden tram strike ended on Friday after the city withdrew its plan to cut the drivers' rest breaks. " +
		"Drivers backed the deal by 350 votes to 21. The first trams left the depot at noon.",
}

func TestARunningStoryIsToldFromItsStartToItsOutcome(t *testing.T) {
	for name, options := range map[string]summarize.Options{"the default": {}, "three sentences": {Sentences: 3}, "a limit in words": {Words: 80}} {
		t.Run(name, func(t *testing.T) {
			articles := reportsOn(tramStory)
			slices.Reverse(articles)
			r := runOn(t, options, articles)
			inOrder := slices.IsSortedFunc(r.Summary, func(a, b summarize.Choice) int { return b.Article - a.Article })
			if !strings.Contains(r.Summary[0].Text, "walked out") || mentions(r, "strike ended") != 1 || mentions(r, "would not return") != 0 || !inOrder {
				t.Errorf("summary %q", texts(r))
			}
		})
	}
}

func TestWhatOtherReportsLeadWithIsTold(t *testing.T) {
	r := run(t, summarize.Options{},
		"The mayor of Velden complained on Tuesday that the county had not consulted her about the hospital. The mayor, Ida Voss, said she had asked for a meeting. "+
			"\"We deserve better than this,\" Voss said. She did not say when the meeting might be. The hospital opened in 1931. Its nurses say they are worried.",
		"The county will shut the maternity ward at Velden hospital in September, an official said. The decision is not final. The hospital opened in 1931.",
		"Velden hospital will lose its maternity ward in September, two people told of the county's plan said. Births there have halved in ten years.")
	if mentions(r, "maternity ward") != 1 {
		t.Errorf("summary %q", texts(r))
	}
}

func TestTheOpeningSaysWhatHappened(t *testing.T) {
	const news = "A crane collapsed onto the Velden fish market on Tuesday, and police said that nobody was hurt. The market will stay shut for a week. Inspectors have sealed off the crane."
	for name, other := range map[string]string{
		"a post":     "#Velden wow a crane just collapsed on the fish market on Tuesday!! Police everywhere. cc @VeldenLive\n— Tom Rask (@trask) May 6, 2025\nStallholders are counting their losses.",
		"a hashtag":  "#update Crane collapsed onto the #Velden fish market on Tuesday and the police have closed it. Stallholders are counting their losses.",
		"a fragment": "Velden Fish Market, once the town's largest, collapsing under a crane on Tuesday. Stallholders are counting their losses.",
		"an aside":   "Few towns have a market worth crossing the county for. Velden was one, until a crane collapsed onto its fish market on Tuesday. Someone should resign.",
	} {
		t.Run(name, func(t *testing.T) {
			if r := run(t, summarize.Options{Sentences: 2}, other, news); r.Summary[0].ID != "a2s1" {
				t.Errorf("summary %q", texts(r))
			}
		})
	}
}

// eachSummary runs a test on the test articles at several lengths.
func eachSummary(t *testing.T, test func(t *testing.T, o summarize.Options, again func(summarize.Options) *summarize.Result)) {
	stories := map[string][]summarize.Article{"trams": reportsOn(tramStory)}
	for _, event := range []string{"flood", "takeover", "museum", "puerto"} {
		stories[event] = testArticles(t, event)
	}
	for event, articles := range stories {
		for name, o := range map[string]summarize.Options{"default": {}, "short": {Sentences: 2}, "words": {Words: 90}, "query": {Query: "town", Sentences: 3}} {
			t.Run(event+"/"+name, func(t *testing.T) {
				test(t, o, func(o summarize.Options) *summarize.Result { return runOn(t, o, articles) })
			})
		}
	}
}

func TestPinningWhatIsShownChangesNothing(t *testing.T) {
	eachSummary(t, func(t *testing.T, o summarize.Options, again func(summarize.Options) *summarize.Result) {
		for _, o.Exclude = range [][]string{nil, ids(again(o))[:1]} {
			o.Pin = nil
			shown := ids(again(o))
			for _, id := range slices.Backward(shown) {
				o.Pin = append(o.Pin, id)
				want(t, "with "+id+" pinned too", ids(again(o)), shown...)
			}
		}
	})
}

func TestDroppingASentenceLeavesTheOthers(t *testing.T) {
	eachSummary(t, func(t *testing.T, o summarize.Options, again func(summarize.Options) *summarize.Result) {
		for range 2 {
			before := ids(again(o))
			dropped := before[len(before)-1] // nothing leans on the last
			o.Exclude = append(o.Exclude, dropped)
			kept := slices.DeleteFunc(ids(again(o)), func(id string) bool { return !slices.Contains(before, id) })
			want(t, "without "+dropped, kept, before[:len(before)-1]...)
		}
	})
}

func TestAnotherWordingTakesTheSamePlace(t *testing.T) {
	swaps := 0
	eachSummary(t, func(t *testing.T, o summarize.Options, again func(summarize.Options) *summarize.Result) {
		r := again(o)
		for n, s := range r.Summary {
			for _, other := range slices.Concat(s.Also, s.Related) {
				expected := ids(r)
				if o.Words > 0 || slices.Contains(expected, other.ID) { // a longer wording may not fit
					continue
				}
				o.ExcludeWording, o.Pin, expected[n] = []string{s.ID}, []string{other.ID}, other.ID
				want(t, other.ID+" for "+s.ID, ids(again(o)), expected...)
				swaps++
			}
		}
	})
	if swaps < 10 {
		t.Errorf("only %d wordings were tried", swaps)
	}
}
