package summarize

import (
	"context"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

// describe starts the result with the summary and the articles.
func (j *job) describe(ctx context.Context, chosen []int32) {
	j.topRank = slices.Max(j.plan.Rank)
	j.result = &Result{Language: j.languages[0], Articles: j.sources(ctx)}
	j.result.Summary = make([]Choice, 0, len(chosen)+len(j.pinnedApart))
	for n, i := range chosen {
		if corpus.Cancelled(ctx, n) {
			return
		}
		j.result.Summary = append(j.result.Summary, Choice{Sentence: j.sentence(j.placeOf(i)), Sources: 1})
	}
}

// sentence describes a span.
func (j *job) sentence(p place) Sentence {
	c := j.corpus
	span := c.Articles[p.article].Doc.Spans[p.span]
	s := Sentence{
		ID: j.id(p), Article: j.numbers[p.article], Start: int(span.Start), End: int(span.End),
		Text: j.text(p), Excluded: span.Label.String(),
	}
	if i := c.SentenceAt(p.article, p.span); i >= 0 {
		if c.Sentences[i].Repeat {
			i = c.Sentences[i].Twin
		}
		s.Score = round(j.plan.Rank[i] / j.topRank)
	}
	return s
}

// round keeps four decimals, which is more than the ranking means.
func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func (j *job) sources(ctx context.Context) []Source {
	sources := make([]Source, len(j.corpus.Articles))
	for i := range sources {
		a := &j.corpus.Articles[i]
		sources[i] = Source{Language: a.Doc.Language.Code, Words: a.Words, CopyOf: -1}
		if int(a.Source) != i {
			sources[i].CopyOf = j.numbers[a.Source]
		}
		if !j.options.Detail {
			continue
		}
		sources[i].Sentences = make([]Sentence, len(a.Doc.Spans))
		for span := range a.Doc.Spans {
			if corpus.Cancelled(ctx, span) {
				return nil
			}
			sources[i].Sentences[span] = j.sentence(place{int32(i), int32(span)})
		}
	}
	return sources
}
