package main

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/timeline"
)

// Each file of labels describes its format.
var (
	//go:embed summaries.txt
	summaries string
	//go:embed timelines.txt
	timelines string
)

// faults fits the model of what an editor would fault in a summary.
func (f *fitter) faults(ctx context.Context) ([]float32, error) {
	return f.judged(ctx, summaries, func(s choose.Stages, order []int32) (all []example) {
		for _, features := range s.Composer.Describe(order) {
			all = append(all, example{features: features[:], kind: "faulty later sentences"})
			all[0].kind = "faulty openings"
		}
		return all
	})
}

// events fits the model of the sentences that are no event of a timeline.
func (f *fitter) events(ctx context.Context) ([]float32, error) {
	return f.judged(ctx, timelines, func(s choose.Stages, order []int32) (all []example) {
		for _, i := range order {
			all = append(all, example{features: timeline.Describe(s.Document, i), kind: "faulty entries"})
		}
		return all
	})
}

// judged fits a model to labelled sentences, whose features a function gives.
func (f *fitter) judged(ctx context.Context, labels string, describe func(choose.Stages, []int32) []example) ([]float32, error) {
	// The clusters of a topic stand together in the update set, and must share a fold.
	const ridge, clustersOfATopic = 2, 3
	var examples []example
	sets := map[string][]dataset.Cluster{}
	for _, block := range strings.Split(labels, "\n\n")[1:] {
		heading, lines, _ := strings.Cut(block, "\n")
		var set string
		var record int
		_, err := fmt.Sscan(heading, &set, &record)
		if err == nil && sets[set] == nil {
			sets[set], err = f.set(set)
		}
		if err != nil {
			return nil, fmt.Errorf("%q: %w", heading, err)
		}
		cluster := &sets[set][record]
		stages, err := f.rank(ctx, cluster.Inputs()[:len(cluster.Articles)], "", choose.Goal{Sentences: 5}, rank.Model.Weights())
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(lines) {
			order, faulted, err := find(stages.Corpus, line)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", heading, err)
			}
			for n, e := range describe(stages, order) {
				e.truth, e.weight, e.fold = float64(fitted.Flag(faulted[n])), 1, record/clustersOfATopic%folds
				examples = append(examples, e)
			}
		}
	}
	model, _, err := f.validate(examples, ridge)
	return model, err
}

// find returns the sentences of a labelled summary, and whether each was faulted. It
// stops at one that is no longer read as a story sentence.
func find(c *corpus.Corpus, summary string) (order []int32, faulted []bool, err error) {
	for label := range strings.FieldsSeq(summary) {
		var article, start int
		var mark rune
		if _, err := fmt.Sscanf(label, "%d:%d%c", &article, &start, &mark); err != nil {
			return nil, nil, fmt.Errorf("%q: %w", label, err)
		}
		i, end := c.Articles[article].First, c.Articles[article].End
		for ; i < end; i++ {
			if _, offset := c.Text(i); offset == start {
				break
			}
		}
		if i == end {
			break
		}
		order, faulted = append(order, i), append(faulted, mark != '.')
	}
	return order, faulted, nil
}
