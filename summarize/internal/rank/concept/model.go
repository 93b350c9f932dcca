package concept

import (
	_ "embed"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

//go:embed weights.json
var weights []byte

// Model gives the chance that a summary holds a concept.
var Model = fitted.New(weights, names[:])

// Weigh estimates each concept's chance of being in a summary, by a model.
func (s *Set) Weigh(model []float32) {
	s.Chances = make([]float32, s.Len())
	var features Vector
	for id := range int32(s.Len()) {
		s.Features(id, &features)
		s.Chances[id] = fitted.Chance(model, features[:])
	}
}

// Shares returns, by concept, the share of the given texts that hold it.
func (s *Set) Shares(texts []string) []float32 {
	shares := make([]float32, s.Len())
	for _, text := range texts {
		held := map[int32]bool{-1: true}
		terms := s.corpus.Lookup(text, 0)
		for i, t := range terms {
			for _, id := range [2]int32{s.table.Find(key(t, -1)), s.table.Find(key(terms[max(i-1, 0)], t))} {
				if t >= 0 && !held[id] {
					held[id] = true
					shares[id] += 1 / float32(len(texts))
				}
			}
		}
	}
	return shares
}
