// Command fit refits the library's models, or those named, and prints how well each does
// on data that it has not seen. It runs in the top folder of the repository.
//
//	go run ./summarize/cmd/fit DATA_DIR [MODEL]...
//
// It also writes bin/held-out.jsonl: summaries by models that did not see their
// articles, for internal/eval/report to score.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/timeline"
)

// models are in the order of their use: the features of each may depend on those before it.
var models = []struct {
	name, folder string
	shipped      *fitted.Model
	fit          func(*fitter, context.Context) ([]float32, error)
}{
	{"likeness", "match", match.Model, (*fitter).likeness},
	{"stories", "story", story.Model, (*fitter).stories},
	{"documents", "rank", rank.Model, (*fitter).documents},
	{"faults", "compose", compose.Model, (*fitter).faults},
	{"events", "timeline", timeline.Model, (*fitter).events},
	{"concepts", "rank/concept", concept.Model, (*fitter).concepts},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: fit DATA_DIR [MODEL]...")
	}
	if err := run(context.Background(), os.Args[1], ".", os.Args[2:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// run fits the named models, or all, and writes their weights under a root.
func run(ctx context.Context, data, root string, names []string, out io.Writer) error {
	f := &fitter{data: data, root: root, out: out, cache: term.NewCache(1 << 18)}
	fits := 0
	for _, m := range models {
		if len(names) > 0 && !slices.Contains(names, m.name) {
			continue
		}
		f.printf("== %s\n", m.name)
		weights, err := m.fit(f, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		if err := f.write(filepath.Join("summarize/internal", m.folder, "weights.json"), m.shipped.Replace(weights)); err != nil {
			return err
		}
		fits++
	}
	if fits < len(names) {
		return fmt.Errorf("one of %q is no model", names)
	}
	return f.write("bin/held-out.jsonl", f.heldOut)
}

// fitter holds what every fit needs.
type fitter struct {
	data, root string
	out        io.Writer
	cache      *term.Cache
	// heldOut holds the lines of bin/held-out.jsonl.
	heldOut []byte
}

func (f *fitter) printf(format string, args ...any) { _, _ = fmt.Fprintf(f.out, format, args...) }

func (f *fitter) write(path string, content []byte) error {
	path = filepath.Join(f.root, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

func (f *fitter) set(name string) ([]dataset.Cluster, error) {
	return dataset.Read[dataset.Cluster](filepath.Join(f.data, "eval", name+".jsonl"))
}

// rank runs the stages that come before the choice of sentences. Without a model of salience,
// documents keep their TextRank scores.
func (f *fitter) rank(ctx context.Context, inputs []corpus.Input, query string, goal choose.Goal, salience []float32) (choose.Stages, error) {
	c, err := annotate.Read(ctx, inputs, f.cache)
	if err != nil {
		return choose.Stages{}, err
	}
	document := annotate.New(c)
	matcher := match.New(document, goal.Expected(c))
	ranking, err := rank.TextRank(ctx, c, rank.Query(document, query), matcher.Novelty(ctx))
	if err == nil && salience != nil {
		ranking.WeighDocuments(ctx, salience)
	}
	return choose.Stages{Document: document, Matcher: matcher, Ranking: ranking, Composer: compose.New(document, matcher, ranking, false)}, err
}
