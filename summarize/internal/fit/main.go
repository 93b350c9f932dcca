// Command fit refits the concept weights on the public sets, and reports ROUGE
// on clusters and on whole sets that the fit did not see.
//
//	go run ./summarize/internal/fit EVAL_DIR WEIGHTS.json
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/tune"
)

const folds = 5

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: fit EVAL_DIR WEIGHTS.json")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, out string) error {
	sets, err := eval.LoadSets(dir)
	if err != nil {
		return err
	}
	examples, err := prepare(ctx, sets)
	if err != nil {
		return err
	}
	model := concept.Fitted()
	if tune.P("nofit", 0) == 0 {
		model = fit(examples, model)
	}
	if err := os.WriteFile(out, encode(model), 0o644); err != nil {
		return err
	}
	if tune.P("elim", 0) > 0 {
		elim(model)
	}
	if tune.P("quick", 0) > 0 {
		r, err := score(ctx, sets, examples, func(*example) *concept.Vector { return &model })
		sum := 0.0
		for i := range sets {
			fmt.Printf("%.2f/%.2f ", r[i][0], r[i][1])
			sum += r[i][1] * []float64{2, 2, 1, .5, .5, 1, 1, .5, .5}[i]
		}
		var ll, w float64
		for _, e := range examples {
			for id := range e.features {
				p, y := float64(model.Chance(&e.features[id])), float64(e.shares[id])
				ll -= e.weight * (y*math.Log(p+1e-9) + (1-y)*math.Log(1-p+1e-9))
				w += e.weight
			}
		}
		fmt.Printf("= %.3f ll %.2f\n", sum/9, 1000*ll/w)
		return err
	}
	byFold, err := heldOut(ctx, sets, examples, model, folds, func(e *example) int { return e.index % folds })
	if err != nil {
		return err
	}
	// The two MultiLing sets are translations of each other, so they leave together.
	bySet, err := heldOut(ctx, sets, examples, model, len(sets), func(e *example) int {
		return slices.IndexFunc(sets, func(s eval.Set) bool { return family(s.Name) == family(sets[e.set].Name) })
	})
	if err != nil {
		return err
	}
	fmt.Println("| Set | Unseen clusters, ROUGE-1 | ROUGE-2 | Unseen set, ROUGE-1 | ROUGE-2 |\n|---|---|---|---|---|")
	for i, set := range sets {
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %.2f |\n", set.Name, byFold[i][0], byFold[i][1], bySet[i][0], bySet[i][1])
	}
	return nil
}

func family(name string) string {
	name, _, _ = strings.Cut(name, "-")
	return name
}

// heldOut scores each example with a model fitted without its part.
func heldOut(ctx context.Context, sets []eval.Set, examples []*example, start concept.Vector, parts int, part func(*example) int) ([][2]float64, error) {
	models := make([]concept.Vector, parts)
	for p := range models {
		models[p] = fit(slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return part(e) == p }), start)
	}
	return score(ctx, sets, examples, func(e *example) *concept.Vector { return &models[part(e)] })
}

// score returns each set's mean ROUGE-1 and ROUGE-2.
func score(ctx context.Context, sets []eval.Set, examples []*example, model func(*example) *concept.Vector) ([][2]float64, error) {
	means, scorer := make([][2]float64, len(sets)), eval.Scorer{}
	for _, e := range examples {
		set := &sets[e.set]
		js := []int{0}
		if tune.P("jit", 0) > 0 && len(set.Clusters) < 70 {
			js = []int{-12, -9, -6, -3, 0, 3, 6, 9, 12}
		}
		chances := e.plan.Concepts.Chances(model(e))
		for _, j := range js {
			limit := set.Clusters[e.index].Options.Words * (100 + j) / 100
			e.plan.SetWords(limit)
			summary, err := e.summarize(ctx, chances)
			if err != nil {
				return nil, err
			}
			c := &set.Clusters[e.index]
			scorer.Cut = set.Recall
			scores := scorer.Score(summary, c.References, c.Options.Language, max(limit, c.Options.Words))
			for m := range means[e.set] {
				means[e.set][m] += set.Headline(scores[m]) / float64(len(set.Clusters)*len(js))
			}
		}
	}
	return means, nil
}

func encode(model concept.Vector) []byte {
	lines := make([]string, len(model))
	for i, name := range concept.Names {
		lines[i] = fmt.Sprintf("  %q: %.3f", name, model[i])
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
