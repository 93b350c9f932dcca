package summarize_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func fireReports() []summarize.Article {
	day := func(n int) time.Time { return time.Date(2024, time.July, n, 9, 0, 0, 0, time.UTC) }
	return []summarize.Article{
		{Published: day(12), Text: "Firefighters put out the last of the Kelder forest fire on Thursday. The death toll from the fire in Kelder has risen to 31."},
		{Published: day(2), Text: "Hills ablaze\n\nA forest fire swept into the town of Kelder on Monday and killed 12 people. Fire chief Ngozi Okafor blamed the wind."},
		{Published: day(2), Text: "A forest fire swept into Kelder town on Monday and killed 12 people, police said. Roads out of the valley are closed to all traffic."},
		{Published: day(5), Text: "The army sent helicopters to fight the Kelder forest fire on Friday. Water is short."},
	}
}

func timelineOf(t *testing.T, articles []summarize.Article, options summarize.Options) *summarize.Timeline {
	t.Helper()
	timeline, err := summarize.New().Timeline(t.Context(), articles, options)
	if err != nil {
		t.Fatal(err)
	}
	return timeline
}

func entryDates(timeline *summarize.Timeline) (dates []string) {
	for _, e := range timeline.Entries {
		dates = append(dates, e.Date)
	}
	return dates
}

func hasWarning(timeline *summarize.Timeline, code, words string) bool {
	return slices.ContainsFunc(timeline.Warnings, func(w summarize.Warning) bool { return w.Code == code && strings.Contains(w.Message, words) })
}

func TestTimelineHasNotesLinksAndFigures(t *testing.T) {
	articles := fireReports()
	timeline := timelineOf(t, articles, summarize.Options{Sentences: 3, Detail: true})
	if got := entryDates(timeline); !slices.Equal(got, []string{"2024-07-01", "2024-07-05", "2024-07-11"}) {
		t.Fatalf("dates %q", got)
	}
	if first := timeline.Entries[0]; first.DatedBy != "text" || len(first.Related) != 1 || len(first.DisputedBy) != 1 || !strings.Contains(first.Display, "[1 July]") {
		t.Errorf("first entry %+v", first)
	}
	var figures []string
	for _, h := range timeline.Figures {
		for _, p := range h.Points {
			figures = append(figures, h.Label+" "+p.Date+" "+articles[p.Article].Text[p.FigureStart:p.FigureEnd])
		}
	}
	if !slices.Equal(figures, []string{"dead 2024-07-02 12", "dead 2024-07-12 31"}) {
		t.Errorf("figures %q", figures)
	}
	if len(timeline.Articles[1].Sentences) != 3 || timeline.Warnings != nil {
		t.Errorf("sentences %v, warnings %v", timeline.Articles[1].Sentences, timeline.Warnings)
	}
}

func TestTimelineDoesNotConfirmATollByAGrownOne(t *testing.T) {
	var articles []summarize.Article
	for n, text := range []string{
		"Floods in the Orrin valley killed 32 people on Monday, officials said. Roads are closed all along the river.",
		"The floods in the Orrin valley have killed 57 people, officials said. Soldiers brought water by boat.",
		"The floods in the Orrin valley have killed 84 people, officials said. Shelters are full to the doors.",
	} {
		articles = append(articles, summarize.Article{Text: text, Published: time.Date(2024, time.January, 8+2*n, 0, 0, 0, 0, time.UTC)})
	}
	timeline := timelineOf(t, articles, summarize.Options{Pin: []string{"a1s1"}})
	if first := timeline.Entries[0]; first.Sources != 1 || len(timeline.Differences) == 0 || !timeline.Differences[0].Update {
		t.Errorf("entry %+v, differences %+v", first, timeline.Differences)
	}
}

func TestTimelineFollowsTheQuery(t *testing.T) {
	if got := entryDates(timelineOf(t, fireReports(), summarize.Options{Sentences: 1, Query: "helicopters"})); !slices.Equal(got, []string{"2024-07-05"}) {
		t.Errorf("dates %q", got)
	}
}

func TestTimelinePlacesPinsAndNamesUndatedArticles(t *testing.T) {
	articles := fireReports()
	articles[0].Published = time.Time{}
	timeline := timelineOf(t, articles, summarize.Options{Sentences: 3, Pin: []string{"a1s1", "a2s1", "a4s1"}})
	if got := entryDates(timeline); !slices.Equal(got, []string{"2024-07-02", "2024-07-05", ""}) || !hasWarning(timeline, summarize.WarnUndatedArticles, "Article 1 ") {
		t.Errorf("dates %q, warnings %v", got, timeline.Warnings)
	}
}

func TestTimelineWithoutDatesIsEmpty(t *testing.T) {
	timeline := timelineOf(t, []summarize.Article{{Text: fireReports()[1].Text}}, summarize.Options{})
	if len(timeline.Entries) != 0 || len(timeline.Warnings) != 1 || !hasWarning(timeline, summarize.WarnNoDates, "") {
		t.Errorf("%+v", timeline)
	}
}

func TestTimelineStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := summarize.New().Timeline(ctx, fireReports(), summarize.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

// datedRow is a line of a shared set. The labelled articles are ASCII, so their offsets count bytes.
type datedRow struct {
	ID       string
	Articles []struct{ Text, Published string }
	Dates    []struct {
		Start, End int
		Value      string
	}

	articles []summarize.Article
}

func datedRows(tb testing.TB, name string) (rows []datedRow) {
	tb.Helper()
	data, err := os.ReadFile("../../shared/" + name)
	if err != nil {
		tb.Skip(name + " is not in ../shared")
	}
	for line := range bytes.Lines(data) {
		var row datedRow
		if err := json.Unmarshal(line, &row); err != nil {
			tb.Fatal(err)
		}
		for _, a := range row.Articles {
			day, err := time.Parse(time.DateOnly, a.Published)
			if err != nil {
				tb.Fatal(err)
			}
			row.articles = append(row.articles, summarize.Article{Text: a.Text, Published: day})
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSharedTimelinesAreInOrderAndSpread(t *testing.T) {
	for _, row := range datedRows(t, "eval/duc2003.jsonl") {
		published := map[time.Time]bool{}
		for _, a := range row.articles {
			published[a.Published] = true
		}
		dates := entryDates(timelineOf(t, row.articles, summarize.Options{Sentences: 8}))
		days := slices.DeleteFunc(slices.Compact(slices.Clone(dates)), func(date string) bool { return len(date) < len(time.DateOnly) })
		if !slices.IsSorted(dates) || len(days) < min(len(published), 4) {
			t.Errorf("%s: dates %q", row.ID, dates)
		}
	}
}

func TestSharedEntriesHaveALabelledDate(t *testing.T) {
	byText, right := 0, 0
	for _, row := range datedRows(t, "labelled/dates.jsonl") {
		for _, e := range timelineOf(t, row.articles, summarize.Options{}).Entries {
			if e.DatedBy != "text" {
				continue
			}
			byText++
			var labels []string
			for _, d := range row.Dates {
				if d.Start < e.End && e.Start < d.End {
					labels = append(labels, d.Value)
				}
			}
			if slices.Contains(labels, e.Date) {
				right++
			} else {
				t.Logf("%s is not among %q: %s", e.Date, labels, e.Text)
			}
		}
	}
	t.Logf("%d of %d", right, byText)
	if byText == 0 || float64(right) < 0.93*float64(byText) {
		t.Error("want 93%")
	}
}

// BenchmarkTimeline reports a timeline's time as a multiple of a summary's, each at its default length.
func BenchmarkTimeline(b *testing.B) {
	rows, s := datedRows(b, "eval/duc2003.jsonl"), summarize.New()
	var summaries, timelines time.Duration
	for b.Loop() {
		for _, row := range rows {
			start := time.Now()
			_, err := s.Summarize(b.Context(), row.articles, summarize.Options{})
			between := time.Now()
			if _, other := s.Timeline(b.Context(), row.articles, summarize.Options{}); err != nil || other != nil {
				b.Fatal(err, other)
			}
			summaries, timelines = summaries+between.Sub(start), timelines+time.Since(between)
		}
	}
	b.ReportMetric(float64(timelines)/float64(b.N*len(rows)), "ns/op")
	b.ReportMetric(float64(timelines)/float64(summaries), "x-summary")
}
