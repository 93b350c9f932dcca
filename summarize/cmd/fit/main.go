// Command fit refits the concept weights on sets of requests with reference
// summaries. It then writes each request's summary by two models that did not see
// it, one a line, for internal/eval/report to score.
//
//	go run ./summarize/cmd/fit WEIGHTS.json SET.jsonl... >HELD_OUT.jsonl
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

const folds, ridge = 5, 1e-3

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: fit WEIGHTS.json SET.jsonl...")
	}
	var clusters []*cluster
	for _, path := range os.Args[2:] {
		set, err := readSet(path)
		check(err)
		clusters = append(clusters, set...)
	}
	model := fit(clusters, concept.Fitted(), func(*cluster) bool { return true })
	check(os.WriteFile(os.Args[1], logistic.Encode(concept.Names[:], model[:]), 0o644))
	holdOut("unseen-clusters", clusters, model, func(c *cluster) any { return c.index % folds })
	holdOut("unseen-set", clusters, model, func(c *cluster) any { return c.family })
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func fit(clusters []*cluster, start *concept.Vector, use func(*cluster) bool) *concept.Vector {
	var examples []logistic.Example
	for _, c := range clusters {
		if use(c) {
			examples = append(examples, c.examples...)
		}
	}
	weights, err := logistic.Fit(examples, start[:], ridge)
	check(err)
	return (*concept.Vector)(weights)
}

// holdOut summarizes each cluster with a model fitted without its part.
func holdOut(system string, clusters []*cluster, start *concept.Vector, part func(*cluster) any) {
	models := map[any]*concept.Vector{}
	for _, c := range clusters {
		own := part(c)
		if models[own] == nil {
			models[own] = fit(clusters, start, func(other *cluster) bool { return part(other) != own })
		}
		summary, err := c.summarize(func(*concept.Set) *concept.Vector { return models[own] })
		check(err)
		check(json.NewEncoder(os.Stdout).Encode(map[string]any{"set": c.set, "id": c.ID, "system": system, "summary": summary}))
	}
}
