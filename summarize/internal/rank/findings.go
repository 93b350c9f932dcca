package rank

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// News opens with what matters. A paper, a judgment or a meeting comes to it at
// the end, after recounting what it goes on to question.

// newsSentences is the most sentences that a news report has for each "said".
const newsSentences = 7

// argued marks the articles, other than news, that state a finding or a decision
// in their own voice.
func argued(c *corpus.Corpus) []bool {
	found := make([]bool, len(c.Articles))
	for n, a := range c.Articles {
		if !slices.ContainsFunc(c.Sentences[a.First:a.End], func(s corpus.Sentence) bool { return s.Flags&read.Finding != 0 }) {
			continue
		}
		reports := 0
		for _, token := range c.Tokens.Span(a.First, a.End) {
			if token.Stop() && token.Is(term.Speech) {
				reports++
			}
		}
		found[n] = reports*newsSentences < int(a.End-a.First)
	}
	return found
}

func (r *Ranking) concludes(i int32) bool {
	s := &r.corpus.Sentences[i]
	return s.Flags&read.Finding != 0 && r.Argued[s.Article]
}

// Weight is above 1 for a finding, and below it for the background of an article
// that has one.
func (r *Ranking) Weight(i int32) float64 {
	const finding, background = 1.8, 0.4
	switch s := &r.corpus.Sentences[i]; {
	case r.concludes(i):
		return finding
	case s.Flags&read.Background != 0 && r.Argued[s.Article]:
		return background
	}
	return 1
}
