// Command fit-reading refits a model of what an editor would fault, in a summary or
// in a timeline, and prints how well it does on unseen clusters.
//
//	go run ./summarize/cmd/fit-reading summary|timeline WEIGHTS.json LABELS.txt SETS_DIR
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/timeline"
)

const folds, ridge = 5, 2

// model is what is fitted.
type model struct {
	names []string
	// describe gives the features of some sentences in their order, and the kind of each.
	describe func(k *compose.Composer, c *corpus.Corpus, order []int32) []judged
}

var models = map[string]model{
	"summary": {compose.Names[:], func(k *compose.Composer, _ *corpus.Corpus, order []int32) (all []judged) {
		for _, features := range k.Describe(order) {
			all = append(all, judged{Example: logistic.Example{Features: features[:]}, kind: "later sentences"})
			all[0].kind = "openings"
		}
		return all
	}},
	"timeline": {timeline.Names, func(_ *compose.Composer, c *corpus.Corpus, order []int32) (all []judged) {
		for _, i := range order {
			all = append(all, judged{Example: logistic.Example{Features: timeline.Describe(c, i)}, kind: "entries"})
		}
		return all
	}},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 || models[os.Args[1]].names == nil {
		log.Fatal("usage: fit-reading summary|timeline WEIGHTS.json LABELS.txt SETS_DIR")
	}
	if err := models[os.Args[1]].run(context.Background(), os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func (m model) run(ctx context.Context, out, labels, dir string) error {
	sentences, err := m.readJudged(ctx, labels, dir)
	if err != nil {
		return err
	}
	for fold := range folds {
		weights, err := m.fit(sentences, fold)
		if err != nil {
			return err
		}
		for n := range sentences {
			if s := &sentences[n]; s.fold == fold {
				s.chance = fitted.Chance(weights, s.Features)
			}
		}
	}
	byKind := map[string][]judged{}
	for _, s := range sentences {
		byKind[s.kind] = append(byKind[s.kind], s)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		fmt.Printf("%s: %s\n", kind, separation(byKind[kind]))
	}
	weights, err := m.fit(sentences, -1)
	if err != nil {
		return err
	}
	return os.WriteFile(out, logistic.Encode(m.names, weights), 0o644)
}

// fit leaves out one fold, or none for -1.
func (m model) fit(sentences []judged, fold int) ([]float32, error) {
	var examples []logistic.Example
	for _, s := range sentences {
		if s.fold != fold {
			examples = append(examples, s.Example)
		}
	}
	return logistic.Fit(examples, make([]float32, len(m.names)), ridge)
}

// separation words how often a faulty sentence is given a higher chance than a sound one.
func separation(sentences []judged) string {
	slices.SortFunc(sentences, func(a, b judged) int { return cmp.Compare(a.chance, b.chance) })
	var sound, faulty, right float64
	for _, s := range sentences {
		right, faulty, sound = right+s.Truth*sound, faulty+s.Truth, sound+1-s.Truth
	}
	return fmt.Sprintf("%.0f faulty of %d, AUC %.3f on unseen clusters", faulty, len(sentences), right/(sound*faulty))
}
