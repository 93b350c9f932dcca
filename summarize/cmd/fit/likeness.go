package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// likeness fits the likeness of two sentences, on articles whose sentences are labelled
// with the facts that they state. It prints the precision and recall of links.
func (f *fitter) likeness(ctx context.Context) ([]float32, error) {
	// partWeight is how much a pair counts in a set that was cut from another.
	const ridge, partWeight = 1, 0.25
	sets, err := f.readFacts(ctx)
	if err != nil {
		return nil, err
	}
	var examples []example
	for _, s := range sets {
		weight, kind := 1.0, "pairs on one point"
		if s.part {
			weight, kind = partWeight, "the same, of two articles alone"
		}
		for n := range s.pairs {
			examples = append(examples, example{s.pairs[n].features[:], s.pairs[n].truth(), weight, s.topic % folds, kind})
		}
	}
	model, byFold, err := f.validate(examples, ridge)
	if err != nil {
		return nil, err
	}
	var seen, unseen score
	seen.add(sets, calibrate(model, sets))
	for fold, model := range byFold {
		held := func(s *set) bool { return s.topic%folds == fold }
		unseen.add(slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return !held(s) }), calibrate(model, slices.DeleteFunc(slices.Clone(sets), held)))
	}
	f.printf("links: %v\ncross-validated: %v\n", seen, unseen)
	return model, nil
}

// calibrate gives a model the highest bias that keeps its links in some sets precise enough.
func calibrate(model []float32, sets []*set) []float32 {
	const precision, span, step = 0.885, 2, 0.01
	model[0] += span
	for range int(2 * span / step) {
		var s score
		if s.add(sets, model); float64(s.right) >= precision*float64(s.links) {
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

// add links each sentence to the likest one of every other article, in the whole sets.
func (s *score) add(sets []*set, model []float32) {
	for _, set := range sets {
		if set.part {
			continue
		}
		s.same += len(set.same)
		for first := 0; first < len(set.pairs); {
			var best *pair
			likeness, link := float32(0.5), set.pairs[first].link
			for ; first < len(set.pairs) && set.pairs[first].link == link; first++ {
				if chance := fitted.Chance(model, set.pairs[first].features[:]); chance >= likeness {
					best, likeness = &set.pairs[first], chance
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
