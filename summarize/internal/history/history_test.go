package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/history"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

func track(t *testing.T, texts ...string) (*corpus.Corpus, *history.Tracker) {
	t.Helper()
	c := corpustest.New(t, texts...)
	entity.MarkNames(c)
	return c, history.New(c, match.New(c, 10))
}

var storm = []string{
	"2024-10-01|Cyclone Orla struck the coast of Marland with fierce winds, killing at least 28 people. Fishing boats stayed in port.",
	"2024-10-04|At least 190 people have been confirmed dead in Marland from Cyclone Orla, bringing the storm's death toll in the region to 310. Roads are cut.",
	"2024-10-07|Cyclone Orla killed an estimated 8,000 people across South Tessia, relief agencies said. A mudslide killed 900 people in Posa.",
	"2024-10-11|Aid workers struggled to reach survivors of Cyclone Orla, which killed more than 9,000 people in South Tessia. Cholera is feared.",
}

func TestHistories(t *testing.T) {
	for _, tc := range []struct {
		name     string
		articles []string
		want     string
	}{
		{"a toll grows and is revised down", []string{
			"2024-01-08|A landslide in Kelder buried a village and killed 14 people.",
			"2024-01-09|The death toll from the Kelder landslide rose to 41 on Tuesday.",
			"2024-01-12|Police lowered the death toll from the landslide in Kelder to 37.",
		}, "dead: 14 41 37"},
		{"two on one day are a dispute", []string{
			"2024-01-08|A landslide in Kelder buried a village and killed 14 people.",
			"2024-01-09|The landslide in Kelder has killed 41 people, police said.",
			"2024-01-09|Doctors say that the landslide in Kelder has killed 48 people.",
		}, "dead: 14 41? 48?"},
		{"places stay apart", []string{
			"2024-01-08|Winter floods killed 14 people in Kelder. The winter floods killed 33 people in Sorrey.",
			"2024-01-10|Winter floods have killed 52 people in Sorrey. The winter floods have killed 19 people in Kelder.",
		}, "dead (Kelder): 14 19; dead (Sorrey): 33 52"},
		{"another storm", []string{
			"2024-01-08|Typhoon Ada brought floods and killed 14 people in Kelder.",
			"2024-01-20|Typhoon Bea brought floods and killed 31 people in Kelder.",
		}, ""},
		{"another day's attack", []string{
			"2024-01-08|A car bomb killed 14 people in Kelder on Monday.",
			"2024-01-11|A car bomb killed 31 people in Kelder on Thursday.",
		}, ""},
		{"an old disaster and a forecast", []string{
			"2024-01-08|River floods have killed 14 people in Kelder.",
			"2024-01-09|In 1954, river floods killed 90 people in Kelder. River floods could kill 60 people in Kelder.",
		}, ""},
		{"a bid, but not a rival's", []string{
			"2024-02-01|Dairy group Norvik made a takeover bid of $410 million for Ansel Farms.",
			"2024-02-06|Dairy group Halden made a takeover bid of $430 million for Ansel Farms.",
			"2024-02-09|Dairy group Norvik raised its takeover offer for Ansel Farms to $455 million.",
		}, "bid: 4.1e+08 4.55e+08"},
		{"the missing fall as the dead rise", []string{
			"2024-05-06|A ferry capsized off Port Ansel on Monday, killing 18 people. Another 120 are missing.",
			"2024-05-07|Divers searched the ferry on Tuesday, bringing the death toll to 44. Some 35 people are still missing.",
		}, "dead: 18 44; missing: 120 35"},
		{"no dates", []string{"Floods killed 14 people in Kelder.", "Floods killed 19 people in Kelder."}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, tracker := track(t, tc.articles...)
			var got []string
			for _, h := range tracker.Histories(t.Context(), func(int32) bool { return false }) {
				line := h.Label + ":"
				for _, p := range h.Points {
					if line += fmt.Sprint(" ", p.Figure.Value); p.Disputed {
						line += "?"
					}
				}
				got = append(got, line)
			}
			if strings.Join(got, "; ") != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestOvertaken(t *testing.T) {
	const current, byNothing = "current", "nothing"
	plan := "2024-05-02|The envoy Mira Holt will meet rebel leaders in Kelder to discuss a ceasefire."
	for _, tc := range []struct {
		name     string
		articles []string
		sentence int32
		want     string
	}{
		{"the first toll of a storm that spread", storm, 0, "9,000"},
		{"a country's toll beside the region's", storm, 2, "9,000"},
		{"the last toll but one", storm, 4, "9,000"},
		{"a town's own toll", storm, 5, current},
		{"the last toll", storm, 6, current},
		{"a final count that names no place", []string{
			"2024-01-08|At least 12 people have died in fires near Kelder, officials said on Monday.",
			"2024-01-15|Families went home to the hills near Kelder as the fires went out. The fires killed 140 people, according to the final count.",
		}, 0, "140"},
		{"another place's toll", []string{
			"2024-01-08|Winter floods killed 14 people in Kelder.", "2024-01-10|Winter floods have killed 52 people in Sorrey.",
		}, 0, current},
		{"a plan that is reported", []string{plan, "2024-05-09|Mira Holt met rebel leaders in Kelder, but won no ceasefire."}, 0, "met rebel"},
		{"a plan that is repeated", []string{plan, "2024-05-09|Mira Holt will meet rebel leaders in Kelder soon, aides said."}, 0, current},
		{"a plan that has not come about", []string{plan, "2024-05-09|Mira Holt has not met rebel leaders in Kelder about a ceasefire."}, 0, current},
		{"a plan whose day is past", []string{"2024-05-02|The council is to vote Friday on the quay.", "2024-05-09|Fares rose."}, 0, byNothing},
		{"a plan whose day is to come", []string{"2024-05-02|The council will vote in July on the quay.", "2024-05-09|Fares rose."}, 0, current},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, tracker := track(t, tc.articles...)
			got := current
			if by, overtaken := tracker.Overtaken(t.Context(), tc.sentence); by >= 0 {
				got, _ = c.Text(by)
			} else if overtaken {
				got = byNothing
			}
			if !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
