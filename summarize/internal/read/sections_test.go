package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	piles   = "Timber piles rot fastest where the tide leaves them wet."
	divers  = "Divers cored ninety piles in four harbours last summer."
	sleeves = "Copper sleeves halved the rate of decay in every harbour."
)

func sectionsOf(t *testing.T, in Input) (found []string) {
	t.Helper()
	doc := mustRead(t, in)
	for _, s := range doc.Sections {
		found = append(found, fmt.Sprint(s.Level, " ", Display(in.Text[doc.Spans[s.Span].Start:doc.Spans[s.Span].End])))
	}
	return found
}

func paragraphs(texts ...string) string { return strings.Join(texts, "\n\n") }

func TestPlainTextHasSections(t *testing.T) {
	rule := strings.Repeat("=", 80)
	for name, c := range map[string]struct{ text, want string }{
		"numbered":                 {paragraphs("1. Rot", piles, "2. Survey", "2.1 Diving", divers, "3. Cures", sleeves), "1 1. Rot|1 2. Survey|2 2.1 Diving|1 3. Cures"},
		"chapters":                 {paragraphs("Chapter 1: Rot", piles, "Chapter 2: Survey", divers, "Appendix A. Cures", sleeves), "1 Chapter 1: Rot|1 Chapter 2: Survey|1 Appendix A. Cures"},
		"run in":                   {paragraphs("1. Rot. "+piles, "2. The Survey. "+divers, "3. Cures. "+sleeves), "1 1. Rot.|1 2. The Survey.|1 3. Cures."},
		"a line each":              {lines("I. Rot", piles, "II. Survey", divers, "III. Cures", sleeves), "1 I. Rot|1 II. Survey|1 III. Cures"},
		"underlined":               {paragraphs("Rot\n===", piles, "Survey\n------", divers, "Cures\n=====", sleeves), "1 Rot|2 Survey|1 Cures"},
		"long underlines":          {paragraphs("Rot\n"+rule, piles, "Survey\n"+rule, divers+"\n"+rule, "Cures\n"+rule, sleeves), "1 Rot|1 Survey|1 Cures"},
		"a name among underlined":  {paragraphs("Old piers", sleeves, "Rot\n===", piles, "Survey\n======", divers, "Cures\n=====", sleeves, "Tarn Harbour Board", divers), "1 Old piers|1 Rot|1 Survey|1 Cures"},
		"an abbreviation":          {paragraphs("1. Rot.", piles, "2. U.S. Piers.", divers, "3. Cures.", sleeves), "1 1. Rot.|1 2. U.S. Piers.|1 3. Cures."},
		"a list in a chapter":      {paragraphs("Chapter 1. Rot", piles, "1. Find the rot", piles, "Chapter 2. Survey", divers, "Chapter 3. Cures", sleeves), "1 Chapter 1. Rot|1 Chapter 2. Survey|1 Chapter 3. Cures"},
		"pasted Markdown":          {paragraphs("# Rot", piles, "## Survey", divers, "```\n# no heading\n```", "# Cures", sleeves), "1 Rot|2 Survey|1 Cures"},
		"Windows line ends":        {strings.ReplaceAll(paragraphs("1. Rot", piles, "2. Survey", divers, "3. Cures", sleeves), "\n", "\r\n"), "1 1. Rot|1 2. Survey|1 3. Cures"},
		"a list inside":            {paragraphs("1. Rot", piles, "2. Survey", divers, "1. Masks", "2. Fins", sleeves, "3. Cures", sleeves), "1 1. Rot|1 2. Survey|1 3. Cures"},
		"numbered rules":           {paragraphs("1. "+piles+" "+divers, "2. The board may levy a fee. "+divers, "3. "+sleeves+" "+piles), ""},
		"a caption":                {paragraphs("1. Rot", piles, "Table 1. Depths", piles, "2. Survey", divers, "3. Cures", sleeves), "1 1. Rot|1 2. Survey|1 3. Cures"},
		"a chapter's own contents": {paragraphs("Chapter 1. Rot", "1.1 Tides", "1.1 Tides", piles, "Chapter 2. Survey", divers, "Chapter 3. Cures", sleeves), "1 Chapter 1. Rot|2 1.1 Tides|1 Chapter 2. Survey|1 Chapter 3. Cures"},
		"a title page":             {paragraphs("Rot in Piers", "Ana Roy", "Copyright © 2031 Ana Roy", "1. Rot", piles, "2. Survey", divers, "3. Cures", sleeves), "1 Rot in Piers|1 1. Rot|1 2. Survey|1 3. Cures"},
		"news":                     {paragraphs("Pier closes", piles, divers, sleeves), ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(sectionsOf(t, Input{Text: c.text, Language: "en"}), "|"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAHeadingHasItsLevelEachTimeThatItComes(t *testing.T) {
	in := Input{Text: paragraphs("Notes", piles, "Survey", "Notes", divers, "2.1 Cures", sleeves), Headings: []string{"Notes", "Survey", "Notes", "2.1 Cures"}, Levels: []int{1, 1, 2}}
	if got := strings.Join(sectionsOf(t, in), "|"); got != "1 Notes|1 Survey|2 Notes|2 2.1 Cures" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyADocumentsProseIsStory(t *testing.T) {
	text := paragraphs(
		"Rot in Piers", "Copyright © 2031 Tarn Harbour Board", "Permission is granted to copy this survey for any use in schools.",
		"Contents", "1. Where does rot start? ..... 1\n2. Survey ..... 2\n3. Cures ..... 4",
		"1. Where does rot start?", piles, "d(t) = d0 * exp(-k t) + e_i, k > 0 (1).",
		"2. Survey", divers, "for (i = 0; i < n; i++) { core(pile[i]); }", "```\nThe depth is logged by the tool.\n```",
		"3. Cures", sleeves,
		"Acknowledgements", "We thank the harbour masters for the loan of their boats.",
		"References", "Roy A and Vane T wrote of rot in northern piers and what it costs.")
	var story []string
	for _, s := range mustRead(t, Input{Text: text, Language: "en"}).Spans {
		if s.Label == Story {
			story = append(story, text[s.Start:s.End])
		}
	}
	if !slices.Equal(story, []string{piles, divers, sleeves}) {
		t.Errorf("the story is %q", story)
	}
}

func TestUnmarkedHeadingsRankWithTheMarked(t *testing.T) {
	in := Input{Text: paragraphs("Rot in Piers", "Abstract", piles, "1. Survey", divers, "2 Cures", sleeves, "2.1 Copper", sleeves), Headings: []string{"Rot in Piers", "1. Survey", "2.1 Copper"}, Levels: []int{1, 2, 3}}
	if got := strings.Join(sectionsOf(t, in), "|"); got != "1 Rot in Piers|2 Abstract|2 1. Survey|2 2 Cures|3 2.1 Copper" {
		t.Errorf("got %q", got)
	}
}

func TestANameInCapitalsIsNoDateline(t *testing.T) {
	for _, text := range []string{"PIER_DEPTH is the depth to which the tool cores a pile.", "$TIDE_TABLE_HOME holds the tables of all four harbours."} {
		if spans := mustRead(t, Input{Text: paragraphs(text, divers, text+" "+piles), Language: "en"}).Spans; len(spans) != 4 {
			t.Errorf("%q is cut: %v", text, spans)
		}
	}
}
