// Package summarize merges one or many articles into a short summary whose
// every sentence is a span of a source.
//
// It reads each article into sentences and clutter, ranks the sentences of all
// articles together by TextRank on stemmed term overlap, and chooses the set
// that covers most of the ranked content within the length asked for. It does
// no I/O, and the same input always gives the same output.
package summarize

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Summarizer keeps the stems of the words that it has seen, which makes later
// calls faster. It holds 4 MiB at most, and never any text. It is safe for
// concurrent use, and must not be copied.
type Summarizer struct {
	used  atomic.Bool
	once  sync.Once
	stems *term.Cache
}

// New returns a Summarizer.
func New() *Summarizer { return new(Summarizer) }

// cache returns the stem cache for a call with so many bytes of text. A small
// first call gets a small one of its own: it may be the only call, and touching
// the pages of the kept one takes longer than summarizing an article.
func (s *Summarizer) cache(bytes int) *term.Cache {
	const keptWords, bytesPerWord = 1 << 18, 8
	if words := bytes / bytesPerWord; !s.used.Swap(true) && words < keptWords/4 {
		return term.NewCache(words)
	}
	s.once.Do(func() { s.stems = term.NewCache(keptWords) })
	return s.stems
}

// Summarize summarizes the articles once. A program that summarizes often
// should keep a [Summarizer].
func Summarize(ctx context.Context, articles []Article, options Options) (*Result, error) {
	return New().Summarize(ctx, articles, options)
}

// Summarize merges the articles into one summary. The error is an
// [*OptionError], [ErrNoText], [ErrTooLarge] or the context's.
func (s *Summarizer) Summarize(ctx context.Context, articles []Article, options Options) (*Result, error) {
	j, err := s.read(ctx, articles, options)
	if err != nil {
		return nil, err
	}
	if err := j.summarize(ctx); err != nil {
		return nil, err
	}
	if err := j.warnUnrelated(ctx); err != nil {
		return nil, err
	}
	return j.result, nil
}

// summarize runs the stages after reading, and fills the result.
func (j *job) summarize(ctx context.Context) error {
	goal, err := j.goal()
	if err != nil {
		return err
	}
	if j.plan, err = choose.Prepare(ctx, j.corpus, goal); err != nil {
		return err
	}
	model := concept.Fitted()
	chances := j.plan.Concepts.Chances(&model)
	chosen, err := j.plan.Choose(ctx, chances)
	if err != nil {
		return err
	}
	j.describe(ctx, chosen)
	if err := ctx.Err(); err != nil {
		return err
	}
	j.confirm(ctx, chosen)
	j.differ(ctx, chosen)
	j.showPins(goal, chosen)
	j.warn(goal, chosen)
	if j.options.Detail {
		j.result.Terms, j.result.Edges = j.keyTerms(chances), j.edges(chosen)
	}
	return ctx.Err()
}
