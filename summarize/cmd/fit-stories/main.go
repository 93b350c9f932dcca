// Command fit-stories refits the model that joins articles into stories, on
// piles drawn at random from sets whose clusters are events.
//
//	go run ./summarize/cmd/fit-stories WEIGHTS.json SET.jsonl...
package main

import (
	"context"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

const (
	pilesPerSet = 240
	ridge       = 0.01
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: fit-stories WEIGHTS.json SET.jsonl...")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out string, sets []string) error {
	var piles []pile
	for _, path := range sets {
		clusters, err := eval.ReadClusters(path)
		if err != nil {
			return err
		}
		drawn, err := draw(ctx, clusters)
		if err != nil {
			return err
		}
		piles = append(piles, drawn...)
	}
	var examples []logistic.Example
	for _, p := range piles {
		examples = append(examples, p.joins(ctx)...)
	}
	weights, err := logistic.Fit(examples, make([]float32, len(story.Names)), ridge)
	if err != nil {
		return err
	}
	return os.WriteFile(out, logistic.Encode(story.Names[:], weights), 0o644)
}

type pile struct {
	corpus *corpus.Corpus
	truth  []int
}

// draw makes piles of many shapes.
func draw(ctx context.Context, clusters []eval.Cluster) ([]pile, error) {
	events := []int{1, 3, 3, 1, 3, 4, 2, 3, 6, 3, 2, 12, 3, 2, 3, 4, 2, 3, 100}
	random, cache := rand.New(rand.NewPCG(7, 7)), term.NewCache(1<<18)
	piles := make([]pile, pilesPerSet)
	for n := range piles {
		sizes := make([]int, events[n%len(events)])
		for i := range sizes {
			sizes[i] = 1 + random.IntN(2+n%5*5)
		}
		drawn := eval.Draw(random, clusters, sizes...)
		inputs := make([]corpus.Input, len(drawn.Articles))
		for i, a := range drawn.Articles {
			inputs[i] = corpus.Input{Input: read.Input{Text: a.Text, Title: a.Title}}
		}
		c, err := corpus.Build(ctx, inputs, cache)
		if err != nil {
			return nil, err
		}
		entity.MarkNames(c)
		piles[n] = pile{c, drawn.Truth}
	}
	return piles, nil
}

// joins joins the whole pile, the closest groups first, and returns the joins of
// groups that are each of one event.
func (p pile) joins(ctx context.Context) (examples []logistic.Example) {
	var articles []int32
	for i, a := range p.corpus.Articles {
		if a.Words > 0 && int(a.Source) == i {
			articles = append(articles, int32(i))
		}
	}
	groups, mixed := story.New(ctx, p.corpus, articles, nil), map[int32]bool{}
	groups.Watch = func(a, b int32, features story.Vector) {
		same := p.truth[a] == p.truth[b]
		if !mixed[a] && !mixed[b] {
			example := logistic.Example{Features: slices.Clone(features[:]), Weight: 1}
			if same {
				example.Truth = 1
			}
			examples = append(examples, example)
		}
		if !same || mixed[a] || mixed[b] {
			mixed[a], mixed[b] = true, true
		}
	}
	groups.Join(ctx, -math.MaxFloat32)
	return examples
}
