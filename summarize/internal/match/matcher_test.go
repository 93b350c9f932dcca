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
		"an unknown verb": {"After a long debate, the council blessed the stadium plan on Tuesday.", false, true},
		"another day":     {"After a long debate, the council approved the stadium plan on Friday.", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			m := matcherOf(t, "known|"+approved+tailA, c.other+tailB)
			other := m.corpus.Articles[1].First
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
	if got := m.Disputes(t.Context(), []int32{m.corpus.Articles[2].First}); len(got) != 2 {
		t.Errorf("with the odd one out chosen: %v", got)
	}
}
