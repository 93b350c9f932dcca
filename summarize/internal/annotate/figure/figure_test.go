package figure_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

func figuresOf(t *testing.T, language, text string) []figure.Figure {
	t.Helper()
	c, err := annotate.Read(t.Context(), []corpus.Input{{Input: read.Input{Text: text, Language: language}}}, term.NewCache(64))
	if err != nil {
		t.Fatal(err)
	}
	return annotate.New(c).Figures(0)
}

func TestParsing(t *testing.T) {
	for name, c := range map[string]struct{ language, text, want string }{
		"words":               {"en", "The storm sank two hundred and twenty-five boats.", "two hundred and twenty-five = 225 count"},
		"a fraction of scale": {"en", "A quarter of a million homes lost power.", "quarter of a million = 250000 count"},
		"money":               {"en", "The pier cost £3m but earned 4.5 million dollars.", "£3m = 3e+06 money £; 4.5 million dollars = 4.5e+06 money $"},
		"percent":             {"en", "Turnout was 61 per cent.", "61 per cent = 61 percent"},
		"a score":             {"en", "Eskdale lost 1-3 on Saturday.", "1-3 = 3001 score"},
		"two tolls":           {"en", "The slide killed at least 8 people and injured 20.", "8 = 8 count dead; 20 = 20 count injured"},
		"lives":               {"en", "The crash cost 24 lives.", "24 = 24 count dead"},
		"a toll far off":      {"en", "The toll from three weeks of bitter frost reached 85.", "three = 3 count duration; 85 = 85 count dead"},
		"a toll that moved":   {"en", "The ministry lowered the death toll from 7,000 to 6,100.", "7,000 = 7000 count dead partial; 6,100 = 6100 count dead"},
		"no toll after and":   {"en", "Seven people died and 62 were infected.", "Seven = 7 count dead"},
		"no one":              {"en", "No one was killed in the fire.", ""},
		"a model number":      {"en", "The crew of the Boeing 767-300 died.", ""},
		"ages":                {"en", "Peter Lang, 52, met a 34-year-old man.", "52 = 52 count age; 34-year-old = 34 count age"},
		"a range":             {"en", "The strike may stop 200 to 300 flights.", "300 = 300 count partial"},
		"times":               {"en", "Ferries left at 6.30 p.m. and 21:15 that day.", "6.30 p.m = 1110 clock; 21:15 = 1275 clock"},
		"dates are not":       {"en", "On March 4 workers recalled the 1998 strike.", ""},
		"a power is not":      {"en", "The sample held 10⁶ cells.", ""},
		"a minus":             {"en", "The night was −12 degrees at the pass.", "−12 = -12 count"},
		"a decimal comma":     {"fr", "Le pont coûtera 2,5 millions d'euros.", "2,5 millions d'euros = 2.5e+06 money €"},
		"spaced thousands":    {"sv", "Branden förstörde 1 200 ton virke.", "1 200 = 1200 count"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, f := range figuresOf(t, c.language, c.text) {
				line := strings.TrimSpace(fmt.Sprintf("%s = %v %s %s", c.text[f.Start:f.End], f.Value, f.Kind, f.Unit))
				if f.Partial {
					line += " partial"
				}
				got = append(got, line)
			}
			if all := strings.Join(got, "; "); all != c.want {
				t.Errorf("got %q, want %q", all, c.want)
			}
		})
	}
}

func TestAgreement(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		agree bool
	}{
		{"about 300 homes", "312 homes", true},
		{"more than 200 homes", "240 homes", true},
		{"more than 200 homes", "150 homes", false},
		{"£3m", "£3.2 million", true},
		{"20 dead", "21 dead", false},
		{"48 hours", "two days", true},
		{"six weeks", "six months", false},
		{"a 40-year-old", "a 41-year-old", false},
		{"−12 degrees", "12 degrees", false},
	} {
		t.Run(c.a+" and "+c.b, func(t *testing.T) {
			f, g := figuresOf(t, "en", "The report speaks of "+c.a+".")[0], figuresOf(t, "en", "The report speaks of "+c.b+".")[0]
			if f.Agrees(&g) != c.agree || g.Agrees(&f) != c.agree {
				t.Errorf("%+v and %+v: want %v", f, g, c.agree)
			}
		})
	}
}
