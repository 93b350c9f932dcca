package compose

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
)

func composer(t *testing.T, plain bool, texts ...string) *Composer {
	t.Helper()
	c := corpustest.New(t, texts...)
	r, err := rank.TextRank(t.Context(), c, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	d := annotate.New(c)
	return New(d, match.New(d, 1), r, plain)
}

func shown(lines []Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, line.Display)
	}
	return strings.Join(all, " ")
}

const filler = "Rain fell all week. "

func TestDisplayOfALastSentence(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a surname":          {"Chief engineer Ida Voss drew a plan. " + filler + "Critics said Voss was wrong.", "Critics said [chief engineer Ida] Voss was wrong."},
		"a role after":       {"Piet Orlo, a baker, saw smoke. " + filler + "Orlo rang for help.", "[Piet] Orlo [a baker] rang for help."},
		"family name first":  {"Trains carried Minister Wen Mei-ling south. " + filler + "Wen promised more lines.", "[Minister] Wen [Mei-ling] promised more lines."},
		"an honorific":       {"Police held banker Peter Lund. " + filler + "Mr. Lund denied fraud.", "Mr. [Peter] Lund denied fraud."},
		"a pronoun":          {"Mayor Ida Voss opened a pier. She promised a ferry.", "[Mayor Ida Voss] promised a ferry."},
		"a possessive":       {"Mayor Peter Lund opened a pier. His rivals stayed away.", "[Mayor Peter Lund's] rivals stayed away."},
		"initials":           {"Fines come from the Water Safety Office (WSO). " + filler + "Farmers sued the WSO.", "Farmers sued the WSO [Water Safety Office]."},
		"a connective":       {filler + "However, divers found a second crack.", "Divers found a second crack."},
		"before a name":      {filler + "But eBay refused to pay any refunds.", "eBay refused to pay any refunds."},
		"inside":             {filler + "Divers, however, found a second crack.", "Divers found a second crack."},
		"no connective":      {filler + "However hard divers looked, no crack was found.", "However hard divers looked, no crack was found."},
		"an idiom":           {filler + "But for one diver, nobody would have known.", "But for one diver, nobody would have known."},
		"a negation stays":   {filler + "But not one diver found a crack.", "But not one diver found a crack."},
		"a guide":            {filler + "Divers reached Sorrey (pronounced SOH-ree) by boat.", "Divers reached Sorrey by boat."},
		"a respelling":       {filler + "Divers reached Sorrey (soh-RAY') by boat.", "Divers reached Sorrey by boat."},
		"no guide":           {filler + "Divers met Ida Voss (D-Ohio) by boat.", "Divers met Ida Voss (D-Ohio) by boat."},
		"wire marks":         {filler + "Divers called it ``hopeless'' _ and left.", "Divers called it “hopeless” — and left."},
		"a source's bracket": {"Mayor Ida Voss opened a pier. " + filler + "Divers [sic] thanked Voss.", "Divers [sic] thanked [Mayor Ida] Voss."},
	} {
		k := composer(t, false, c.text)
		line := k.Annotate(t.Context(), []int32{int32(len(k.Sentences) - 1)})[0]
		if line.Display != c.want || line.Words != len(strings.Fields(c.want)) {
			t.Errorf("%s: %q of %d words, want %q", name, line.Display, line.Words, c.want)
		}
		for _, note := range line.Notes {
			if got := line.Display[note.ShownStart:note.ShownEnd]; !strings.EqualFold(got, "["+note.insert.text+"]") {
				t.Errorf("%s: the note %q is shown as %q", name, note.Text, got)
			}
		}
	}
}

func TestWhatWasShownNeedsNoNoteOrCut(t *testing.T) {
	const text = "Mayor Ida Voss opened a pier. But she refused to fund a ferry. Critics said Voss was wrong."
	if got := shown(composer(t, false, text).Annotate(t.Context(), []int32{0, 1, 2})); got != text {
		t.Error(got)
	}
}

func TestPlainMendsNothing(t *testing.T) {
	const text = "Mayor Ida Voss opened a pier. But she refused to fund a ferry."
	if need := composer(t, false, text).Needs(1); need != -1 {
		t.Errorf("with notes it needs %d", need)
	}
	k := composer(t, true, text)
	if line := k.Annotate(t.Context(), []int32{1})[0]; k.Needs(1) != 0 || line.Display != "But she refused to fund a ferry." || line.Doubt != 1 {
		t.Errorf("plain, it needs %d and is %+v", k.Needs(1), line)
	}
}

func TestDatesShowOnlyWhereTheyCouldMislead(t *testing.T) {
	const struck, reopened = "A barge struck a bridge on Monday.", "A bridge reopened to cars on Monday."
	for name, c := range map[string]struct{ first, second, want string }{
		"one day":    {"2024-03-05|", "2024-03-05|", struck + " " + reopened},
		"no date":    {"", "", struck + " " + reopened},
		"two months": {"2024-03-05|", "2024-04-16|", "A barge struck a bridge on Monday [4 March]. A bridge reopened to cars on Monday [15 April]."},
		"two years":  {"2023-12-05|", "2024-04-16|", "A barge struck a bridge on Monday [4 December 2023]. A bridge reopened to cars on Monday [15 April 2024]."},
	} {
		lines := composer(t, false, c.first+struck, c.second+reopened).Annotate(t.Context(), []int32{0, 1})
		if got := shown(lines); got != c.want || (len(lines[0].Notes) == 1) != (c.first != "") {
			t.Errorf("%s: %q with notes %+v", name, got, lines[0].Notes)
		}
	}
}

func TestFitAndOmitTakeNotesOut(t *testing.T) {
	k := composer(t, false, "Chief engineer Ida Voss drew a plan. "+filler+"Critics said Voss was wrong.")
	fitted, omitted := k.Annotate(t.Context(), []int32{2}), k.Annotate(t.Context(), []int32{2})
	k.Fit(fitted, 6)
	k.Omit(omitted, func(int32, Note) bool { return true })
	if shown(fitted) != "Critics said Voss was wrong." || shown(omitted) != shown(fitted) || len(fitted[0].Notes) != 1 || len(omitted[0].Notes) != 0 {
		t.Errorf("fitted %+v, omitted %+v", fitted, omitted)
	}
}

const (
	crash    = "A gravel barge struck the Kelder swing bridge on Tuesday and closed the only road to the island, police said. Repairs will take six weeks. The owners declined to comment on Tuesday."
	response = "Island leaders condemned the county on Tuesday after a gravel barge struck the Kelder swing bridge and closed the road. These delays have cost farmers dearly."
)

func TestFaults(t *testing.T) {
	k := composer(t, false, crash, response)
	flaw := func(i int32, before ...int32) float32 {
		chance, _ := k.FaultChance(before, len(before), i, false)
		return chance
	}
	sound := flaw(1, 0)
	for name, i := range map[string]int32{"routine": 2, "a second lead": 3, "a loose pointer": 4} {
		if chance := flaw(i, 0); chance < 0.45 || chance < 2*sound {
			t.Errorf("%s has flaw %.2f, and a sound sentence %.2f", name, chance, sound)
		}
	}
	if news, detail := flaw(0), flaw(1); news > 0.2 || detail < 0.8 {
		t.Errorf("as an opening, the news has flaw %.2f and a detail %.2f", news, detail)
	}
}

// A rough flaw is a lower bound on the strength of this.
func TestWordingNeverFavoursASentence(t *testing.T) {
	for _, feature := range []int{fIdle, fRelative, fPointing, fQuotes, fOverlap, fLikeness, fNotPast, fDoubt} {
		if weight := Model.Weights()[feature]; weight <= 0 {
			t.Errorf("%q weighs %.2f", names[feature], weight)
		}
	}
}

func TestAQuotationThatIsCutShortIsClosed(t *testing.T) {
	for open, closed := range map[string]string{`"`: `"`, "“": "”", "``": "”"} {
		k := composer(t, false, "Divers told reporters: "+open+"The crack is deep. It will spread in a frost. We must act now."+closed+" Work starts soon.")
		for last, ending := range []string{"deep." + closed, "frost." + closed, "now." + closed, "soon."} {
			got := shown(k.Annotate(t.Context(), []int32{0, 1, 2, 3}[:last+1]))
			if !strings.HasSuffix(got, ending) || strings.Count(got, `"`)+strings.Count(got, "“")+strings.Count(got, "”") != 2 {
				t.Errorf("%s, through sentence %d: %s", open, last, got)
			}
		}
	}
}
