package match

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

// Two tails with nothing in common, which make articles of single sentences.
const (
	tailA = " Shopkeepers brought out chairs and tea. Traffic wardens worked double shifts."
	tailB = " An archivist kept careful notes throughout. Her diaries fill a whole cupboard."
)

func matcherOf(t *testing.T, texts ...string) *Matcher {
	t.Helper()
	c := corpustest.New(t, texts...)
	return New(annotate.New(c), 1)
}

// related returns what the matcher says of the openings of its first two articles.
func related(m *Matcher) Match {
	for _, match := range m.Matches(0) {
		if match.Sentence == m.Articles[1].First {
			return match
		}
	}
	return Match{}
}

func (m *Matcher) describe(d Dispute) string {
	words := func(w Words) string {
		text, _ := m.Text(w.Sentence)
		return text[w.Start:w.End]
	}
	return fmt.Sprintf("%s: %s / %s", d.Kind, words(d.Sides[0]), words(d.Sides[1]))
}

func TestPairs(t *testing.T) {
	// The relations that each file's pairs may have, and then the same in reverse.
	for file, want := range map[string][2][]Relation{
		"same":        {{Confirms}, {Confirms, Related}},
		"reworded":    {{Related}, {Confirms, Related}},
		"conflicting": {{Conflicts}, {Conflicts}},
		"neither":     {{Neither, Related}, {Neither, Related, Confirms}},
	} {
		data, err := os.ReadFile("testdata/" + file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if line[0] == '#' {
				continue
			}
			fields := strings.Split(strings.TrimSpace(line), " | ")
			t.Run(file+"/"+fields[1], func(t *testing.T) {
				m := matcherOf(t, fields[0]+tailA, fields[1]+tailB)
				got, reversed := related(m), related(matcherOf(t, fields[1]+tailA, fields[0]+tailB))
				if !slices.Contains(want[0], got.Relation) || !slices.Contains(want[1], reversed.Relation) {
					t.Fatalf("relation %d, reversed %d, want %d, with likeness %.2f", got.Relation, reversed.Relation, want, got.Likeness)
				}
				if len(fields) == 3 && m.describe(got.disputes[0]) != fields[2] {
					t.Errorf("dispute %q, want %q", m.describe(got.disputes[0]), fields[2])
				}
			})
		}
	}
}
