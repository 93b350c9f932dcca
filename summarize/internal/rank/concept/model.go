package concept

import (
	_ "embed"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// The scales of a request, which change how much some features count.
const (
	budget     = iota // log of the summary's length in words
	size              // log of the number of ranked sentences
	solo              // 1/sources: with one, agreement says nothing, and position and repetition say more
	soloSize          // those two together
	soloBudget        // a longer summary reaches further into the article
	few               // 2/sources, when there are several
	fewRoom           // only a long digest has room for quotations
	scaleCount
)

var scaleNames = [scaleCount]string{"budget", "size", "solo", "solo_size", "solo_budget", "few", "few_room"}

// products lists what the model weighs after the features: some of them times a scale.
var products = [...]struct{ scale, feature int }{
	{budget, fBias}, {size, fBias}, {soloSize, fBias}, {solo, fBias}, {solo, fMass}, {solo, fSentences}, {solo, fFirst}, {solo, fLong}, {solo, fStrong},
	{soloBudget, fFirst}, {few, fBias}, {few, fMass}, {few, fSources}, {few, fFirst}, {fewRoom, fQuoted},
}

// scalesOf keeps the length within the range that the model was fitted on.
func scalesOf(sources, sentences, words int) (scales [scaleCount]float32) {
	words = min(max(words, 60), 250)
	scales[budget], scales[solo] = fitted.Log(words), 1/float32(sources)
	scales[size] = fitted.Log(min(sentences, 1000))
	scales[soloSize] = scales[solo] * scales[size]
	scales[soloBudget] = scales[solo] * fitted.Log(float32(words)/80)
	if sources > 1 {
		scales[few] = 2 / float32(sources)
	}
	scales[fewRoom] = scales[few] * float32(max(words-125, 0)) / 125
	return scales
}

// names are those of the weights.
func names() []string {
	all := featureNames[:]
	for _, p := range products {
		all = append(all, scaleNames[p.scale]+" "+featureNames[p.feature])
	}
	return all
}

//go:embed weights.json
var weights []byte

// Model gives the chance that a summary holds a concept.
var Model = fitted.New(weights, names())

// Weigh estimates each concept's chance of being in a summary, by a model.
func (s *Set) Weigh(model []float32) {
	scaled := [featureCount]float32(model)
	for n, p := range products {
		scaled[p.feature] += model[featureCount+n] * s.scales[p.scale]
	}
	s.Chances = make([]float32, s.Len())
	var features [featureCount]float32
	for id := range int32(s.Len()) {
		s.describe(id, &features)
		s.Chances[id] = fitted.Chance(scaled[:], features[:])
	}
}

// Features gives a fit what the model weighs of a concept.
func (s *Set) Features(concept int32) []float32 {
	var features [featureCount]float32
	s.describe(concept, &features)
	all := features[:]
	for _, p := range products {
		all = append(all, s.scales[p.scale]*features[p.feature])
	}
	return all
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
