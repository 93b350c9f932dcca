package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

func (g *Goal) pins(i int32) bool {
	_, found := slices.BinarySearch(g.Pin, i)
	return found
}

// exclusions lists, for each exclusion, the sentence that it names and then the others that it keeps out.
func (g *Goal) exclusions(m *match.Matcher) (all [][]int32) {
	for _, i := range g.ExcludeWording {
		all = append(all, []int32{i})
	}
	for _, i := range g.Exclude {
		all = append(all, append([]int32{i}, m.Wordings(i)...))
	}
	return all
}

// Excluded returns a test for the sentences that the goal keeps out.
func (g *Goal) Excluded(c *corpus.Corpus, m *match.Matcher) func(int32) bool {
	twins := map[int32]bool{}
	for _, i := range slices.Concat(g.exclusions(m)...) {
		twins[c.Sentences[i].Twin] = true
	}
	return func(i int32) bool { return len(twins) > 0 && twins[c.Sentences[i].Twin] }
}
