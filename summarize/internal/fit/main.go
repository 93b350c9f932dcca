// Command fit refits the concept weights on the public sets, and writes into a
// page of the manual the ROUGE on clusters and on whole sets that a fit did not see.
//
//	go run ./summarize/internal/fit EVAL_DIR WEIGHTS.json PAGE.md
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
)

const folds = 5

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: fit EVAL_DIR WEIGHTS.json PAGE.md")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, out, page string) error {
	sets, err := eval.LoadSets(dir)
	if err != nil {
		return err
	}
	examples, err := prepare(ctx, sets)
	if err != nil {
		return err
	}
	model := fit(examples, concept.Fitted())
	if err := os.WriteFile(out, encode(model), 0o644); err != nil {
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
	table := "| Set | Unseen clusters, ROUGE-1 | ROUGE-2 | Unseen set, ROUGE-1 | ROUGE-2 |\n|---|---|---|---|---|\n"
	for i, set := range sets {
		table += fmt.Sprintf("| %s | %.2f | %.2f | %.2f | %.2f |\n", set.Name, byFold[i][0], byFold[i][1], bySet[i][0], bySet[i][1])
	}
	fmt.Print(table)
	return eval.ReplaceSection(page, "held-out", table)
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
		summary, err := e.summarize(ctx, model(e))
		if err != nil {
			return nil, err
		}
		set := &sets[e.set]
		c := &set.Clusters[e.index]
		scorer.Cut = set.Recall
		scores := scorer.Score(summary, c.References, c.Options.Language, c.Options.Words)
		for m := range means[e.set] {
			means[e.set][m] += set.Headline(scores[m]) / float64(len(set.Clusters))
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
