package desk

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/components"
)

func TestTheDifferingWordsAreMarked(t *testing.T) {
	marked := func(parts []components.Part) (text string) {
		for _, part := range parts {
			if part.Unlike {
				part.Text = "[" + part.Text + "]"
			}
			text += part.Text
		}
		return text
	}
	for name, want := range map[string][2]string{
		"a doubt":              {"The bridge [is] shut.", "The bridge [may have been] shut."},
		"a negation":           {"It [can] open.", "It [can’t] open."},
		"case and punctuation": {"“We can’t,” she said.", "we can't, She said"},
		"a swap of roles":      {"[Ames sued] Birk.", "Birk [sued Ames]."},
		"figures and units":    {"It cost [$1,200.50].", "It cost [€1,200]."},
		"accents":              {"Le [café] ferme.", "Le [cafe\u0301s] ferme."},
		"no spaces":            {"渡轮在[黎明]起航。", "渡轮在[中午]起航。"},
		"nothing in common":    {"[Fog fell].", "[It rained]!"},
		"no words":             {"…", "[Rain]."},
	} {
		t.Run(name, func(t *testing.T) {
			plain := strings.NewReplacer("[", "", "]", "").Replace
			a, b := compare(plain(want[0]), plain(want[1]))
			if got := [2]string{marked(a), marked(b)}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
