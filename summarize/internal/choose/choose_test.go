package choose

import (
	"slices"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

// chosen returns the sentences of a summary, sorted, and its length as shown.
func chosen(t *testing.T, goal Goal, texts ...string) (sentences []int32, words int) {
	t.Helper()
	c := corpustest.New(t, texts...)
	m := match.New(annotate.New(c), goal.Expected(c))
	r, err := rank.TextRank(t.Context(), c, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	pool := Shortlist(t.Context(), Stages{m.Document, m, r, compose.New(m.Document, m, r, false)}, goal)
	concepts := pool.Concepts(t.Context())
	concepts.Weigh(concept.Model.Weights())
	for _, line := range pool.Select(t.Context(), concepts) {
		sentences, words = append(sentences, line.Sentence), words+line.Words
	}
	slices.Sort(sentences)
	return sentences, words
}

const (
	wire  = "A gravel barge struck the Kelder swing bridge and closed the only road to the island. Engineers need six weeks to repair the damaged central pier of the bridge."
	local = "The only road to the island is closed after a gravel barge struck the Kelder swing bridge. A free passenger ferry will serve the island every half hour."
)

func TestAFactIsChosenOnce(t *testing.T) {
	for name, goal := range map[string]Goal{"sentences": {Sentences: 3}, "words": {Words: 100}, "a long summary": {Words: 1000}} {
		if got, _ := chosen(t, goal, wire, local); slices.Contains(got, 0) == slices.Contains(got, 2) || len(got) != 3 {
			t.Errorf("%s: chose %v", name, got)
		}
	}
}

func TestExcludeBarsAFactAndExcludeWordingASentence(t *testing.T) {
	if got, _ := chosen(t, Goal{Sentences: 3, Exclude: []int32{0}}, wire, local); !slices.Equal(got, []int32{1, 3}) {
		t.Errorf("exclude leaves %v", got)
	}
	if got, _ := chosen(t, Goal{Sentences: 3, ExcludeWording: []int32{0}}, wire, local); !slices.Equal(got, []int32{1, 2, 3}) {
		t.Errorf("exclude_wording leaves %v", got)
	}
	if got, _ := chosen(t, Goal{Sentences: 1, Exclude: []int32{0}, Pin: []int32{2}}, wire, local); !slices.Equal(got, []int32{2}) {
		t.Errorf("a pinned wording gives %v", got)
	}
}

func TestNotesCountAgainstALimitInWords(t *testing.T) {
	const text = "A prize went to former regional chief engineer Ida Voss. Voss said the flood wall would fail this winter. Voss wants the flood wall raised by a metre."
	for limit := 10; limit < 32; limit++ {
		if got, words := chosen(t, Goal{Words: limit, ExcludeWording: []int32{0}}, text); words > limit || len(got) == 0 {
			t.Errorf("%v has %d words, over %d", got, words, limit)
		}
	}
}

func TestTheLatestTollTakesThePlaceOfEarlierOnes(t *testing.T) {
	got, _ := chosen(t, Goal{Sentences: 2},
		"2024-01-08|Floods along the Aldra river have killed 14 people, officials said on Monday. Thousands have left their homes in the valley.",
		"2024-01-12|Schools in the Aldra valley reopened on Friday as the river fell. The Aldra floods killed 47 people, officials said.")
	if slices.Contains(got, 0) || !slices.Contains(got, 3) {
		t.Errorf("chose %v", got)
	}
}
