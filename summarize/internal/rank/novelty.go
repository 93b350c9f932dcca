package rank

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// Novelty says how new each sentence is, from 0 if a known article has told it
// to 1. It is nil without known articles.
func Novelty(ctx context.Context, c *corpus.Corpus, m *match.Matcher) []float32 {
	if !slices.ContainsFunc(c.Articles, func(a corpus.Article) bool { return a.Known }) {
		return nil
	}
	return m.Novelty(ctx)
}
