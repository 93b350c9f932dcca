// Command fit-likeness refits the likeness of two sentences on articles whose
// sentences are labelled with the facts that they state. It prints the precision
// and recall of links, cross-validated by topic.
//
//	go run ./summarize/cmd/fit-likeness WEIGHTS.json FACTS.jsonl
package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

const (
	folds, ridge = 10, 1e-4
	// partWeight is how much a pair counts in a set that was cut from another.
	partWeight = 0.25
	// precision is what a model must reach on the topics that it is fitted on.
	precision = 0.885
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: fit-likeness WEIGHTS.json FACTS.jsonl")
	}
	sets, err := readSets(os.Args[2])
	check(err)
	model := fit(sets)
	check(os.WriteFile(os.Args[1], logistic.Encode(match.Names[:], model[:]), 0o644))
	var fitted, heldOut, parts score
	fitted.add(sets, model, false)
	for fold := range folds {
		inFold := func(s *set) bool { return s.topic%folds == fold }
		held := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return !inFold(s) })
		model := fit(slices.DeleteFunc(slices.Clone(sets), inFold))
		heldOut.add(held, model, false)
		parts.add(held, model, true)
	}
	fmt.Printf("fitted: %v\ncross-validated: %v\nof two articles, cross-validated: %v\n", fitted, heldOut, parts)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// fit returns a model with the highest bias that keeps to the precision.
func fit(sets []*set) *match.Vector {
	var examples []logistic.Example
	for _, s := range sets {
		weight := 1e-4 // so that the loss is near 1
		if s.part {
			weight *= partWeight
		}
		for n := range s.pairs {
			p := &s.pairs[n]
			examples = append(examples, logistic.Example{Features: p.features[:], Truth: p.truth(), Weight: weight})
		}
	}
	weights, err := logistic.Fit(examples, make([]float32, len(match.Names)), ridge)
	check(err)
	model := (*match.Vector)(weights)
	const span, step = 2, 0.01
	model[0] += span
	for range int(2 * span / step) {
		var s score
		if s.add(sets, model, false); float64(s.right) >= precision*float64(s.links) {
			break
		}
		model[0] -= step
	}
	return model
}

// score counts links, those that share a fact, the pairs of a sentence and
// another article that states most of its facts, and those of them with a right link.
type score struct{ links, right, same, found int }

func (s score) String() string {
	return fmt.Sprintf("precision %.3f of %d, recall %.3f of %d", float64(s.right)/float64(s.links), s.links, float64(s.found)/float64(s.same), s.same)
}

// add links each sentence to the likest one of every other article, in the
// whole sets or in their parts.
func (s *score) add(sets []*set, model *match.Vector, parts bool) {
	for _, set := range sets {
		if set.part != parts {
			continue
		}
		s.same += len(set.same)
		for first := 0; first < len(set.pairs); {
			var best *pair
			likeness, link := float32(0.5), set.pairs[first].link
			for ; first < len(set.pairs) && set.pairs[first].link == link; first++ {
				if p := &set.pairs[first]; model.Likeness(&p.features) >= likeness {
					best, likeness = p, model.Likeness(&p.features)
				}
			}
			if best == nil {
				continue
			}
			if s.links++; best.shared > 0 {
				s.right++
				if set.same[link] {
					s.found++
				}
			}
		}
	}
}
