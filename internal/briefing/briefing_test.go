package briefing

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func at(i item, link string, date time.Time) item {
	i.Link, i.Date = link, date
	return i
}

func TestRankIsByIndependentSourcesThenRecency(t *testing.T) {
	r := newRig(t, "")
	ago := func(hours int) time.Time { return r.clock.Now().Add(-time.Duration(hours) * time.Hour) }
	r.watch("Wire", at(floodWire, "https://wire.example/flood", ago(9)), at(strike, "https://wire.example/strike", ago(5)),
		at(comet, "https://wire.example/comet", ago(2)), at(museum, "https://wire.example/old", ago(30)))
	r.watch("Wire abroad", at(strike, "https://www.wire.example/strike/", ago(5)))
	r.watch("Courier", at(floodCourier, "https://courier.example/flood", ago(8)), at(strike, "https://courier.example/reprint", ago(5)))
	briefing := r.brief("", "")
	r.wantStories(briefing, "flood", "comet", "strike")
	if flood, strike := briefing.Stories[0], briefing.Stories[2]; flood.Outlets != 2 || strike.Outlets != 2 || len(strike.Reports) != 2 || briefing.Items != 5 {
		t.Errorf("got %+v of %d items", briefing.Stories, briefing.Items)
	}
	for _, story := range briefing.Reply.Stories {
		for _, choice := range story.Summary {
			if got := string([]rune(briefing.Reply.Articles[choice.Article].Text)[choice.Start:choice.End]); got != choice.Text {
				t.Errorf("%s is %q in its article, and %q in the story", choice.ID, got, choice.Text)
			}
		}
	}
	r.wantStories(r.brief("1", ""), "flood")
	r.wantStories(r.brief("1", "Striking drivers"), "strike")
	if none := r.brief("", "volcano"); !strings.Contains(written(none, export.HTML), "No new story matches") {
		t.Errorf("got %s", written(none, export.HTML))
	}
}

func TestADisputeIsTold(t *testing.T) {
	r := newRig(t, "")
	other := floodCourier
	other.Title, other.Text = "Marlow Valley flood", strings.Replace(other.Text, "12", "15", 1)
	r.watch("Wire", floodWire)
	r.watch("Courier", other)
	r.wantText(r.brief("", ""), []string{"differ", "12 people", "15 people"}, nil)
}

func TestAnEditTellsOnlyWhatItAdds(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire", at(floodWire, "https://wire.example/flood", r.clock.Now()), at(museum, "https://wire.example/museum", r.clock.Now()))
	r.clock.Advance(30 * time.Hour)
	corrected := museum
	corrected.Text = strings.Replace(museum.Text, "announced", "has announced", 1)
	r.serve("Wire", at(floodLater, "https://wire.example/flood", r.clock.Now()), at(corrected, "https://wire.example/museum", r.clock.Now()))
	r.must(r.watcher.Refresh(t.Context()))
	briefing := r.brief("", "")
	r.wantText(briefing, []string{"31 people"}, []string{"swept away", "Duarte"})
	articles, err := r.Articles(t.Context(), briefing.Stories[0].ID, briefing.Since)
	if err != nil || len(articles) != 2 || articles[0].Text != floodLater.Text || articles[1].Text != floodWire.Text || !articles[1].Known {
		t.Errorf("the desk gets %+v, %v", articles, err)
	}
}

func TestADailyRefreshTellsNothingTwice(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire")
	for word, news := range map[string]item{"strike": strike, "comet": comet, "museum": museum} {
		r.clock.Advance(day)
		r.serve("Wire", news)
		r.must(r.watcher.Refresh(t.Context()))
		r.wantStories(r.brief("", ""), word)
	}
}

func TestAFactDeepInAnOldReportIsKnown(t *testing.T) {
	r := newRig(t, "")
	old := museum
	old.Text = strings.Repeat(museumAgain.Text+"\n", 4) + museum.Text
	r.watch("Wire", old)
	r.clock.Advance(time.Hour)
	news := newNews()
	news.sentences = 400
	var bulk []item
	for bytes := 0; bytes <= wholeKnownBytes; bytes += len(bulk[len(bulk)-1].Text) {
		bulk = append(bulk, news.report(len(bulk), 0))
	}
	r.watch("Bulk", bulk...)
	r.clock.Advance(2 * day)
	r.watch("Courier", museum, strike)
	r.wantStories(r.brief("", ""), "strike")
}

func TestMuting(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire", floodWire, strike)
	for word, want := range map[string]int{" TRAM  Driver ": 1, "Marlow": 1, "ram": 2} {
		r.must(r.Mute(t.Context(), word))
		briefing := r.brief("", "")
		if len(briefing.Stories) != want || len(briefing.Reply.Warnings) != 2-want || len(briefing.Silenced) != 2-want {
			t.Errorf("muting %q leaves:\n%s", word, written(briefing, export.Text))
		}
		r.must(r.Unmute(t.Context(), word))
	}
	if err := r.Mute(t.Context(), "?!"); api.AsProblem(err).Field != "word" {
		t.Errorf("got %v", err)
	}
}

func TestItFitsInEightHundredWords(t *testing.T) {
	r := newRig(t, "")
	news := newNews()
	for source := range 6 {
		var items []item
		for event := range 12 {
			items = append(items, news.report(event, source))
		}
		r.watch(fmt.Sprint("The Daily Source Number ", source), items...)
	}
	briefing := r.brief("", "")
	for _, format := range []export.Format{export.Text, export.Markdown} {
		told := regexp.MustCompile(`(?m)^(- \\)?\[\d+.*$`).ReplaceAllString(written(briefing, format), "") // less the lists of reports
		if words := len(strings.Fields(told)); words > 800 || words < 650 || len(briefing.Stories) != 10 || len(briefing.More) != 2 {
			t.Errorf("%d stories have %d words as %s", len(briefing.Stories), words, format)
		}
	}
	if briefing.fit(200); briefing.words(briefing.Reply.Stories...) > 200 || len(briefing.Stories)+len(briefing.More) != 12 {
		t.Errorf("got %s", written(briefing, export.Text))
	}
}

func TestShorteningKeepsTheNewsAfterItsLeadIn(t *testing.T) {
	story := api.Story{Summary: []api.Choice{{Known: true}, {}, {}}}
	if shorten(&story, 1, 1); len(story.Summary) != 2 {
		t.Errorf("got %+v", story.Summary)
	}
}

func TestWorkIsRepeatedOnlyWhenSomethingChanged(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire", floodWire)
	first := r.brief("", "")
	r.brief("", "flood")
	r.clock.Advance(5 * time.Minute)
	r.must(r.watcher.Refresh(t.Context()))
	if r.brief("", "") != first {
		t.Error("it was made again")
	}
	r.serve("Wire", strike, floodWire)
	r.must(r.watcher.Refresh(t.Context()))
	r.wantStories(r.brief("", ""), "strike", "flood")
}

func TestWorkOutlivesItsCaller(t *testing.T) {
	c, made, proceed := newCache(), &Briefing{}, make(chan struct{})
	ctx, leave := context.WithCancel(t.Context())
	_, err := c.get(ctx, "key", func(ctx context.Context) (*Briefing, error) { leave(); <-proceed; return made, ctx.Err() })
	if close(proceed); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got, err := c.get(t.Context(), "key", nil); got != made {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSince(t *testing.T) {
	zone := time.FixedZone("", 2*60*60)
	briefer := New(nil, func() time.Time { return time.Date(2024, 3, 4, 8, 7, 0, 0, zone) })
	for typed, want := range map[string]string{
		"": "03-03 08:00", "7d": "02-26 08:00", "96m": "03-04 06:31", "2024-03-01": "03-01 00:00", "1 March 2024": "03-01 00:00",
		"2024-03-01T10:00:00Z": "03-01 12:00", "2024-03-01 10:00": "03-01 10:00",
		"soon": "", "-1h": "", "2031-01-01": "", "03/04/2023": "",
	} {
		opts, err := briefer.Parse(typed, "", "")
		if got := opts.Since.Format("01-02 15:04"); (err == nil) != (want != "") || err == nil && got != want {
			t.Errorf("%q gives %s, %v; want %q", typed, got, err, want)
		}
	}
}

func TestUntoldStoriesAreNamed(t *testing.T) {
	b := Briefing{Reply: &api.StoriesReply{}, Stale: []Story{{Title: "Ferry sails"}}, More: []Story{{Title: "A"}, {Title: "B"}, {Title: "C"}, {Title: "D"}}}
	b.warnOfUntold()
	want := []api.Warning{
		{Code: "stories_cut", Message: "The briefing's length leaves out 4 stories, among them “A”, “B”, “C”."},
		{Code: "stories_known", Message: "There is nothing new in 1 story: “Ferry sails”."},
	}
	if !slices.Equal(b.Reply.Warnings, want) {
		t.Errorf("warnings %v", b.Reply.Warnings)
	}
}
