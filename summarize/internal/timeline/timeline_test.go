package timeline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/timeline"
)

const (
	struck   = "2024-03-05|A gravel barge struck the Kelder swing bridge on Monday and closed the only road to Sorrey. Islanders are relying on a small ferry."
	charged  = "2024-03-12|Police have charged the master of the barge that hit the Kelder bridge, a spokesman said. A gravel barge struck the Kelder swing bridge and closed the only road to Sorrey."
	promised = "2024-03-20|The Kelder swing bridge will reopen to cars on April 15, the county said on Wednesday."
	reopened = "2024-04-16|The Kelder swing bridge reopened to cars on Monday after repairs that cost two million pounds."
)

func TestChoose(t *testing.T) {
	for _, tc := range []struct {
		name     string
		articles []string
		goal     choose.Goal
		// want gives each entry's date, its marks and its second word.
		want []string
	}{
		{"an event is told once, on its own day", []string{charged, struck}, choose.Goal{Sentences: 5}, []string{"2024-03-04 text gravel", "2024-03-12 have"}},
		{"a plan is marked, on the day planned", []string{struck, promised}, choose.Goal{Sentences: 5}, []string{"2024-03-04 text gravel", "2024-04-15 text planned Kelder"}},
		{"a plan gives way to its report", []string{struck, promised, reopened}, choose.Goal{Sentences: 5}, []string{"2024-03-04 text gravel", "2024-04-15 text Kelder"}},
		{"like reports with new figures are two events", []string{
			"2024-08-01|The forest fire near Posa has burned 2,000 hectares, firefighters said on Thursday. Two roads are closed to all traffic, and campers have been told to leave the valley.",
			"2024-08-03|The forest fire near Posa has burned 9,000 hectares, firefighters said on Saturday. Rain may fall on the hills, but the wind is likely to stay strong all week.",
		}, choose.Goal{Sentences: 5}, []string{"2024-08-01 text forest", "2024-08-03 text forest"}},
		{"a pin counts against the length", []string{struck, reopened}, choose.Goal{Sentences: 1, Pin: []int32{1}}, []string{"2024-03-05 are"}},
		{"an exclusion takes every wording", []string{struck, charged}, choose.Goal{Sentences: 5, Exclude: []int32{0}}, []string{"2024-03-12 have"}},
		{"a ceiling in words", []string{struck, reopened}, choose.Goal{Words: 16}, []string{"2024-04-15 text Kelder"}},
		{"an undated article gives its full dates", []string{"The Kelder bridge was opened on 4 May 1961 by the mayor. A barge struck the Kelder bridge on Monday."}, choose.Goal{Sentences: 5}, []string{"1961-05-04 text Kelder"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := corpustest.New(t, tc.articles...)
			m := match.New(annotate.New(c), 10)
			r, err := rank.TextRank(t.Context(), c, nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			stages := timeline.Stages{Stages: choose.Stages{Document: m.Document, Matcher: m, Ranking: r, Composer: compose.New(m.Document, m, r, false)}}
			entries, _, err := stages.Choose(t.Context(), tc.goal)
			var got []string
			for _, e := range entries {
				text, _ := c.Text(e.Sentence)
				line := e.Value()
				if e.ByText {
					line += " text"
				}
				if e.Planned {
					line += " planned"
				}
				got = append(got, line+" "+strings.Fields(text)[1])
			}
			if err != nil || !slices.Equal(got, tc.want) {
				t.Errorf("got %q, %v; want %q", got, err, tc.want)
			}
		})
	}
}
