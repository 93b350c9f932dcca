package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// Excluded returns a test for the sentences that the goal keeps out.
func (g *Goal) Excluded(c *corpus.Corpus, m *match.Matcher) func(int32) bool {
	named := slices.Concat(g.Exclude, g.ExcludeWording)
	for _, i := range g.Exclude {
		named = append(named, m.Wordings(i)...)
	}
	twins := make(map[int32]bool, len(named))
	for _, i := range named {
		twins[c.Sentences[i].Twin] = true
	}
	return func(i int32) bool { return len(twins) > 0 && twins[c.Sentences[i].Twin] }
}
