package summarize

import (
	"context"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

// report turns what the stages found into a Result.
type report struct {
	*job
	goal       choose.Goal
	stages     choose.Stages
	concepts   *concept.Set // nil for a timeline
	nothingNew bool

	topScore float64
	result   *Result
}

func (r *report) write(ctx context.Context, lines []compose.Line) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.stages.Composer.Omit(lines, r.omitted())
	r.topScore = slices.Max(r.stages.Ranking.Score)
	r.result = &Result{Language: r.languages[0], Articles: r.sources(ctx)}
	r.result.Summary = make([]Choice, len(lines), len(lines)+len(r.pinnedApart))
	chosen := make([]int32, len(lines))
	for n, line := range lines {
		if corpus.Cancelled(ctx, n) {
			return nil, ctx.Err()
		}
		chosen[n], r.result.Summary[n] = line.Sentence, r.choice(line)
	}
	r.differ(ctx, chosen)
	r.link(ctx, chosen)
	r.showPins(chosen)
	r.warn(chosen)
	if r.options.Detail && r.concepts != nil {
		r.result.Terms, r.result.Edges = r.keyTerms(), r.edges(chosen)
	}
	return r.result, ctx.Err()
}

// sentence describes a span.
func (r *report) sentence(p place) Sentence {
	c := r.corpus
	span := c.Articles[p.article].Doc.Spans[p.span]
	s := Sentence{
		ID: r.id(p), Article: r.numbers[p.article], Start: int(span.Start), End: int(span.End),
		Text: r.text(p), Excluded: span.Label.String(),
	}
	if i := c.SentenceAt(p.article, p.span); i >= 0 {
		if c.Sentences[i].Repeat {
			i = c.Sentences[i].Twin
		}
		s.Score = round(r.stages.Ranking.Score[i] / r.topScore)
	}
	return s
}

// claim describes sentence i with the words between two of its byte offsets.
func (r *report) claim(i int32, start, end int) Claim {
	s := r.sentence(r.placeOf(i))
	return Claim{Sentence: s, FigureStart: s.Start + start, FigureEnd: s.Start + end}
}

// round keeps four decimals, which is more than the ranking means.
func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func (r *report) sources(ctx context.Context) []Source {
	sources := make([]Source, len(r.corpus.Articles))
	for i := range sources {
		a := &r.corpus.Articles[i]
		sources[i] = Source{Language: a.Doc.Language.Code, Words: a.Words, Sections: len(a.Main), CopyOf: -1, Excluded: a.LeftOut, Day: a.Day}
		if int(a.Source) != i {
			sources[i].CopyOf = r.numbers[a.Source]
		}
		if !r.options.Detail {
			continue
		}
		sources[i].Sentences = make([]Sentence, len(a.Doc.Spans))
		for span := range a.Doc.Spans {
			if corpus.Cancelled(ctx, span) {
				return nil
			}
			sources[i].Sentences[span] = r.sentence(place{int32(i), int32(span)})
		}
	}
	return sources
}
