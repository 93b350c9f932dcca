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

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

// Summarize summarizes the articles once. A program that summarizes often
// should keep a [Summarizer].
func Summarize(ctx context.Context, articles []Article, options Options) (*Result, error) {
	return New().Summarize(ctx, articles, options)
}

// Summarize merges the articles into one summary. The error is an
// [*OptionError], [ErrNoText], [ErrTooLarge] or the context's.
func (s *Summarizer) Summarize(ctx context.Context, articles []Article, options Options) (*Result, error) {
	j, err := s.read(ctx, articles, options) // text to sentences, terms and names
	if err != nil {
		return nil, err
	}
	warnings, err := j.leaveOut(ctx) // articles that do not belong
	if err != nil {
		return nil, err
	}
	result, err := j.summarize(ctx)
	if err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, warnings...)
	return result, nil
}

// summarize runs the stages that follow reading.
func (j *job) summarize(ctx context.Context) (*Result, error) {
	r, err := j.rank(ctx)
	if err != nil {
		return nil, err
	}
	if j.outlines() {
		return r.outline(ctx) // chooses for each section
	}
	return r.write(ctx, r.choose(ctx, r.goal)) // confirmations, differences and warnings
}

// choose returns the sentences that meet a goal, in order and with their notes.
func (r *report) choose(ctx context.Context, goal choose.Goal) []compose.Line {
	pool := choose.Shortlist(ctx, r.stages, goal)
	if r.concepts, r.nothingNew = pool.Concepts(ctx), pool.NothingNew; ctx.Err() != nil {
		return nil
	}
	r.concepts.Weigh(concept.Model.Weights())
	return pool.Select(ctx, r.concepts)
}

// rank runs the stages that a summary and a timeline have in common.
func (j *job) rank(ctx context.Context) (*report, error) {
	c := j.corpus
	goal, err := j.goal()
	if err != nil {
		return nil, err
	}
	document := annotate.New(c) // references, dates and figures
	matcher := match.New(document, goal.Expected(c))
	focus := rank.Query(document, j.options.Query)
	ranking, err := rank.TextRank(ctx, c, focus, matcher.Novelty(ctx))
	if err != nil {
		return nil, err
	}
	ranking.WeighDocuments(ctx, rank.Model.Weights())
	return &report{job: j, goal: goal, stages: choose.Stages{
		Document: document, Matcher: matcher, Ranking: ranking,
		Composer: compose.New(document, matcher, ranking, j.options.Plain),
	}}, nil
}
