package toll_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/toll"
)

func track(t *testing.T, texts ...string) (*corpus.Corpus, *toll.Tracker) {
	t.Helper()
	c := corpustest.New(t, texts...)
	return c, toll.New(annotate.New(c))
}

var storm = []string{
	"2024-10-01|Cyclone Orla struck the coast of Marland with fierce winds, killing at least 28 people. Fishing boats stayed in port.",
	"2024-10-04|At least 190 people have been confirmed dead in Marland from Cyclone Orla, bringing the storm's death toll in the region to 310. Roads are cut.",
	"2024-10-07|Cyclone Orla killed an estimated 8,000 people across South Tessia, relief agencies said. A mudslide killed 900 people in Posa.",
	"2024-10-11|Aid workers struggled to reach survivors of Cyclone Orla, which killed more than 9,000 people in South Tessia. Cholera is feared.",
}

func TestSeries(t *testing.T) {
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
		{"each article gives its largest", []string{
			"2024-01-08|Winter floods killed 14 people in Kelder. The winter floods killed 33 people in Sorrey.",
			"2024-01-10|Winter floods have killed 52 people in Sorrey. The winter floods have killed 19 people in Kelder.",
		}, "dead: 33 52"},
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
		{"a part, told alone", []string{
			"2024-01-08|A landslide in Kelder killed 40 people.",
			"2024-01-09|Nine pupils died in the landslide in Kelder.",
			"2024-01-10|The landslide in Kelder has killed 52 people.",
		}, "dead: 40 52"},
		{"the missing fall as the dead rise", []string{
			"2024-05-06|A ferry capsized off Port Ansel on Monday, killing 18 people. Another 120 are missing.",
			"2024-05-07|Divers searched the ferry on Tuesday, bringing the death toll to 44. Some 35 people are still missing.",
		}, "dead: 18 44; missing: 120 35"},
		{"no dates", []string{"Floods killed 14 people in Kelder.", "Floods killed 19 people in Kelder."}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, tracker := track(t, tc.articles...)
			var got []string
			for _, h := range tracker.Series(t.Context(), func(int32) bool { return false }) {
				line := h[0].Kind + ":"
				for _, p := range h {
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
	const current = "current"
	for _, tc := range []struct {
		name     string
		articles []string
		sentence int32
		want     string
	}{
		{"the first toll of a storm that spread", storm, 0, "9,000"},
		{"the region's toll beside a country's", storm, 2, "9,000"},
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
		{"a side incident's toll", []string{
			"2024-01-08|Crews cleared roads after the storm. A falling tree injured three of them.", "2024-01-09|The storm injured 300 people.",
		}, 1, current},
		{"the lower of two without dates", []string{"Floods have killed 31 people in Kelder.", "Floods killed 14 people in Kelder."}, 1, "31"},
		{"the higher of two without dates", []string{"Floods have killed 31 people in Kelder.", "Floods killed 14 people in Kelder."}, 0, current},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, tracker := track(t, tc.articles...)
			got := current
			if by := tracker.Overtaken(t.Context(), tc.sentence); by >= 0 {
				got, _ = c.Text(by)
			}
			if !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
