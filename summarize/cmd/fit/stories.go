package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

// stories fits the model that joins articles into stories, on piles of many shapes that
// are drawn from the sets whose clusters are events. Each set is a fold.
func (f *fitter) stories(ctx context.Context) ([]float32, error) {
	const pilesPerSet, ridge = 240, 0.01
	events := []int{1, 3, 3, 1, 3, 4, 2, 3, 6, 3, 2, 12, 3, 2, 3, 4, 2, 3, 100}
	var examples []example
	// The MultiLing sets are translations of each other.
	for _, set := range []struct {
		name string
		fold int
	}{{"duc2003", 0}, {"multiling-en", 1}, {"multiling-fr", 1}, {"multinews", 2}} {
		clusters, err := f.set(set.name)
		if err != nil {
			return nil, err
		}
		random := rand.New(rand.NewPCG(7, 7))
		for n := range pilesPerSet {
			sizes := make([]int, events[n%len(events)])
			for i := range sizes {
				sizes[i] = 1 + random.IntN(2+n%5*5)
			}
			inputs, truth := draw(random, clusters, sizes)
			c, err := annotate.Read(ctx, inputs, f.cache)
			if err != nil {
				return nil, err
			}
			examples = append(examples, joins(ctx, c, truth, set.fold)...)
		}
	}
	model, _, err := f.validate(examples, ridge)
	return model, err
}

// draw takes a cluster at random for each size, and at most so many of its articles.
// It returns them shuffled, and the cluster of each.
func draw(random *rand.Rand, clusters []dataset.Cluster, sizes []int) (inputs []corpus.Input, truth []int) {
	for n, at := range random.Perm(len(clusters))[:min(len(sizes), len(clusters))] {
		articles := clusters[at].Articles
		for _, i := range random.Perm(len(articles))[:min(sizes[n], len(articles))] {
			inputs, truth = append(inputs, corpus.Input{Input: read.Input{Text: articles[i].Text, Title: articles[i].Title}}), append(truth, n)
		}
	}
	random.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j], truth[i], truth[j] = inputs[j], inputs[i], truth[j], truth[i] })
	return inputs, truth
}

// joins joins a whole pile, the closest groups first, and returns the joins of groups
// that are each of one event.
func joins(ctx context.Context, c *corpus.Corpus, truth []int, fold int) (examples []example) {
	var articles []int32
	for i, a := range c.Articles {
		if a.Words > 0 && int(a.Source) == i {
			articles = append(articles, int32(i))
		}
	}
	pile, mixed := story.New(ctx, c, articles, nil), map[int32]bool{}
	pile.Watch = func(a, b int32, features story.Vector) {
		same := truth[a] == truth[b]
		if !mixed[a] && !mixed[b] {
			examples = append(examples, example{features[:], float64(fitted.Flag(same)), 1, fold, "joins within an event"})
		}
		if !same || mixed[a] || mixed[b] {
			mixed[a], mixed[b] = true, true
		}
	}
	pile.Join(ctx, -math.MaxFloat32)
	return examples
}
