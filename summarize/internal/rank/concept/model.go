package concept

import (
	_ "embed"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

//go:embed weights.json
var weights []byte

// Model gives the chance that a summary holds a concept.
var Model = fitted.New(weights, names[:])

// Weigh estimates each concept's chance of being in a summary, by a model.
func (s *Set) Weigh(model []float32) {
	s.Chances = make([]float32, s.Len())
	// Each addition waits for the last, so four sums are made side by side.
	var f [4]Vector
	for id := 0; id < len(s.Chances); id += len(f) {
		own := s.Chances[id:min(id+len(f), len(s.Chances))]
		for n := range own {
			s.Features(int32(id+n), &f[n])
		}
		var a, b, c, d float32
		for i, weight := range model {
			a, b, c, d = a+weight*f[0][i], b+weight*f[1][i], c+weight*f[2][i], d+weight*f[3][i]
		}
		copy(own, []float32{a, b, c, d})
	}
	for id, odds := range s.Chances {
		s.Chances[id] = float32(1 / (1 + math.Exp(float64(-odds))))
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
