package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
	"github.com/verbatim-summarizer/verbatim/summarize"
	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

// judged is a sentence in its place in a summary or a timeline, and whether it was faulted.
type judged struct {
	logistic.Example
	kind   string
	fold   int
	chance float32 // by a model that has not seen its fold
}

// clustersOfATopic stand together in the update set, and must share a fold.
const clustersOfATopic = 3

// readJudged reads the labels, whose file describes its format, and finds the
// features of their sentences.
func (m model) readJudged(ctx context.Context, path, dir string) ([]judged, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []judged
	summarizer, sets := summarize.New(), map[string][]eval.Cluster{}
	for _, block := range strings.Split(string(file), "\n\n")[1:] {
		heading, summaries, _ := strings.Cut(block, "\n")
		var set string
		var record int
		if _, err := fmt.Sscan(heading, &set, &record); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", path, heading, err)
		}
		if sets[set] == nil {
			if sets[set], err = eval.ReadClusters(filepath.Join(dir, set+".jsonl")); err != nil {
				return nil, err
			}
		}
		// The corpus's memory is lent only until Summarize returns.
		var found []judged
		var unread error
		observed := compose.WithObserver(ctx, func(k *compose.Composer, c *corpus.Corpus) {
			found, unread = m.judge(k, c, summaries, record/clustersOfATopic%folds)
		})
		if _, err := summarizer.Summarize(observed, unknown(sets[set][record].Articles), summarize.Options{}); err != nil || unread != nil {
			return nil, fmt.Errorf("%s: %s: %w", path, heading, errors.Join(err, unread))
		}
		all = append(all, found...)
	}
	return all, nil
}

// judge gives the features and the labels of the sentences of one cluster.
func (m model) judge(k *compose.Composer, c *corpus.Corpus, summaries string, fold int) (all []judged, err error) {
	for summary := range strings.Lines(summaries) {
		order, faulted, err := find(c, summary)
		if err != nil {
			return nil, err
		}
		for n, s := range m.describe(k, c, order) {
			s.Truth, s.Weight, s.fold = faulted[n], 1, fold
			all = append(all, s)
		}
	}
	return all, nil
}

func unknown(articles []summarize.Article) []summarize.Article {
	for len(articles) > 0 && articles[len(articles)-1].Known {
		articles = articles[:len(articles)-1]
	}
	return articles
}

// find returns the sentences of a labelled summary, and 1 for each that was
// faulted. It stops at one that is no longer read as a story sentence.
func find(c *corpus.Corpus, summary string) (order []int32, faulted []float64, err error) {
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
		if order, faulted = append(order, i), append(faulted, 1); mark == '.' {
			faulted[len(faulted)-1] = 0
		}
	}
	return order, faulted, nil
}
