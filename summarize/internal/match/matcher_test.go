package match

import (
	"slices"
	"testing"
)

func TestAConflictIsNewsAndNoWording(t *testing.T) {
	const approved = "The council approved the stadium plan on Tuesday after a long debate."
	for name, c := range map[string]struct {
		other         string
		told, wording bool
	}{
		"a synonym":       {"After a long debate, the council passed the stadium plan on Tuesday.", true, true},
		"the opposite":    {"After a long debate, the council rejected the stadium plan on Tuesday.", false, false},
		"an unknown verb": {"After a long debate, the council blessed the stadium plan on Tuesday.", true, true},
		"another day":     {"After a long debate, the council approved the stadium plan on Friday.", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			m := matcherOf(t, "known|"+approved+tailA, c.other+tailB)
			other := m.Articles[1].First
			if novelty := m.Novelty(t.Context())[other]; c.told && novelty != 0 || !c.told && novelty != 1 {
				t.Errorf("novelty = %v", novelty)
			}
			if slices.Contains(m.Wordings(0), other) != c.wording {
				t.Errorf("wordings = %v", m.Wordings(0))
			}
		})
	}
}

func TestAPointOutsideTheSummaryIsListedOnce(t *testing.T) {
	m := matcherOf(t, "A landslide killed 12 people in Orsk Ford on Monday."+tailA,
		"Twelve people died on Monday in a landslide at Orsk Ford."+tailB, "Fifteen people were killed by Monday's landslide in Orsk Ford.")
	if got := m.Disputes(t.Context(), nil); len(got) != 1 {
		t.Errorf("without a summary: %v", got)
	}
	if got := m.Disputes(t.Context(), []int32{m.Articles[2].First}); len(got) != 2 {
		t.Errorf("with the odd one out chosen: %v", got)
	}
}

func TestAReportConfirmsNothingAfterItsOwnDay(t *testing.T) {
	const text = "The river burst its banks at Castrin on Monday."
	for day, want := range map[string]Relation{"2024-01-16": Confirms, "2024-01-09": Related} {
		m := matcherOf(t, "2024-01-15|"+text+tailA, day+"|"+text+tailB)
		if got := related(m).Relation; got != want {
			t.Errorf("a report of %s has relation %d, want %d", day, got, want)
		}
	}
}

func TestAForecastDoesNotMakeItsOutcomeKnown(t *testing.T) {
	const outcome = "The Belmark government lost a confidence vote in parliament over its budget."
	for _, forecast := range []string{
		"The Belmark government will lose a confidence vote in parliament over its budget.",
		"The Belmark government is expected to lose a confidence vote in parliament over its budget.",
		"The Belmark government could lose a confidence vote in parliament over its budget.",
	} {
		m := matcherOf(t, "known|"+forecast+tailA, outcome+tailB)
		if novelty := m.Novelty(t.Context())[m.Articles[1].First]; novelty != 1 {
			t.Errorf("novelty is %v after %q", novelty, forecast)
		}
	}
}

func TestOutcome(t *testing.T) {
	const plan = "2024-05-02|The envoy Mira Holt will meet rebel leaders in Kelder to discuss a ceasefire."
	for name, c := range map[string]struct {
		first, second string
		by            int32
		over          bool
	}{
		"reported":           {plan, "2024-05-09|Mira Holt met rebel leaders in Kelder, but won no ceasefire.", 1, true},
		"failed":             {plan, "2024-05-09|Mira Holt gave up her bid to discuss a ceasefire with rebel leaders in Kelder.", 1, true},
		"repeated":           {plan, "2024-05-09|Mira Holt will meet rebel leaders in Kelder soon, aides said.", -1, false},
		"its day is past":    {"2024-05-02|The council is to vote Friday on the quay.", "2024-05-09|Fares rose.", -1, true},
		"its day is to come": {"2024-05-02|The council will vote in July on the quay.", "2024-05-09|Fares rose.", -1, false},
	} {
		if by, over := matcherOf(t, c.first, c.second).Outcome(0); by != c.by || over != c.over {
			t.Errorf("%s: by %d, over %v", name, by, over)
		}
	}
}
