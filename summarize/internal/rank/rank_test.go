package rank

import (
	"slices"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

const (
	wire  = "Nobody in town will forget that grey morning for a long while. A barge struck the swing bridge and closed the island road for six weeks. Dairy farmers fear for their milk."
	local = "The island road will stay closed for six weeks after a barge struck the swing bridge. The school concert is postponed."
)

func TestTheSharedFactRanksFirstAndATeaserDoesNotLead(t *testing.T) {
	r, err := TextRank(t.Context(), corpustest.New(t, wire, local), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if best := slices.Index(r.Score, slices.Max(r.Score)); best != 1 && best != 3 || !slices.Equal(r.Lead, []int32{1, 3}) {
		t.Errorf("scores %.2f, leads %v", r.Score, r.Lead)
	}
}

func TestAQueryLiftsItsAnswer(t *testing.T) {
	c := corpustest.New(t, wire, local)
	document := annotate.New(c)
	if Query(document, "volcanoes") != nil {
		t.Error("a query that nothing matches gives a focus")
	}
	focus := Query(document, "milk")
	general, _ := TextRank(t.Context(), c, nil, nil)
	steered, _ := TextRank(t.Context(), c, focus, nil)
	if focus.Answers(2) != 1 || steered.Score[2] < 2*general.Score[2] {
		t.Errorf("scores go from %.2f to %.2f", general.Score, steered.Score)
	}
}

func TestNoveltyIsZeroForWhatIsKnown(t *testing.T) {
	c := corpustest.New(t, "known|"+wire, local)
	if novelty := match.New(annotate.New(c), 1).Novelty(t.Context()); novelty[3] != 0 || novelty[4] != 1 {
		t.Errorf("novelty %v", novelty)
	}
}
