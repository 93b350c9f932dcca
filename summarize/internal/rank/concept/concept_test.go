package concept

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
)

// weighed returns the concepts of two reports, and a way to find a pair of words among them.
func weighed(t *testing.T) (*Set, func(pair string) int32) {
	ctx := t.Context()
	c := corpustest.New(t, "A barge struck the swing bridge at dawn. Dairy farmers fear for their milk.", "The swing bridge is shut after a crash.")
	r, err := rank.TextRank(ctx, c, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	set := Find(ctx, c, r, []int32{0, 1}, corpus.Range{End: 3}, 100)
	set.Weigh(Model.Weights())
	return set, func(pair string) int32 { terms := c.Lookup(pair, 0); return set.table.Find(key(terms[0], terms[1])) }
}

func TestWhatTwoSourcesSayWeighsMore(t *testing.T) {
	set, find := weighed(t)
	if shared, own := find("swing bridge"), find("dairy farmers"); set.Sentences(shared) != 2 || set.Chances[shared] <= set.Chances[own] {
		t.Errorf("chances %v and %v", set.Chances[shared], set.Chances[own])
	}
}

func TestAFitCanLabelTheConceptsAndTryAModel(t *testing.T) {
	set, find := weighed(t)
	shares := set.Shares([]string{"The swing bridge, the swing bridge.", "Farmers worry."})
	set.Weigh(make([]float32, len(names())))
	if id := find("swing bridge"); shares[id] != 0.5 || shares[find("dairy farmers")] != 0 || set.Chances[id] != 0.5 {
		t.Errorf("shares %v, chances %v", shares, set.Chances)
	}
}

func TestEveryFeatureHasAWeight(t *testing.T) {
	var named map[string]float32
	if err := json.Unmarshal(weights, &named); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(named)), slices.Sorted(slices.Values(names())); !slices.Equal(got, want) {
		t.Errorf("weights for %q, features %q: run make fit", got, want)
	}
}
