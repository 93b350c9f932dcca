package concept

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// The features of a concept, in the order of Names.
const (
	fBias = iota
	fMass
	fSources
	fSentences
	fFirst
	fEarly
	fQuoted
	fStem
	fStop
	fBoth
	fWeekday
	fNumber
	fWeakMass
	fStrongMass
	fHeadline
	fSize
	fQuery
	fRelevance
	fKnown
	fStemMass
	fStopFirst
	fSoloBias
	fSoloMass
	fSoloSentences
	fSoloFirst
	fSoloEarly
	fSoloStem
	fSoloStop
	fSoloWeak
	fSoloStrong
	fSoloSize
	fHasQuery
	// Count is the number of features.
	Count
)

// Names name the features in the weights file.
var Names = [Count]string{
	"bias", "mass", "sources", "sentences", "first", "early", "quoted", "stem", "stop", "both", "weekday", "number", "weak", "strong", "headline", "size",
	"query", "relevance", "known", "stem_mass", "stop_first", "solo", "solo_mass", "solo_sentences", "solo_first", "solo_early", "solo_stem", "solo_stop", "solo_weak", "solo_strong", "solo_size", "has_query",
}

// Vector holds a number for each feature.
type Vector [Count]float32

func log(x float32) float32 { return float32(math.Log(float64(x))) }

// Features describes a concept.
func (s *Set) Features(concept int32, f *Vector) {
	c, t := s.evidence.Corpus, &s.tallies[concept]
	*f = Vector{}
	n := float32(max(t.sentences, 1))
	f[fBias] = 1
	f[fMass] = log(t.mass + 1e-9)
	f[fSources] = log(float32(max(min(int(t.sources), c.Sources), 1)) / float32(c.Sources))
	f[fSentences] = log(n)
	f[fFirst] = log(float32(1 + t.first))
	f[fEarly] = t.early / n
	f[fQuoted] = float32(t.quoted) / n
	f[fSize] = log(float32(s.ranked))
	f[fRelevance] = t.relevance / n
	f[fKnown] = log(float32(1 + t.known))
	if s.evidence.Query != nil {
		f[fHasQuery] = 1
	}
	a, b := s.Terms(concept)
	if b < 0 {
		f[fStem], f[fStemMass] = 1, f[fMass]
		b = a
	}
	if c.Is(a, term.Stop) {
		f[fStop], f[fStopFirst] = 1, 1
		a = b
	} else if c.Is(b, term.Stop) {
		f[fStop] = 1
		b = a
	}
	if c.Is(a, term.Stop) {
		f[fBoth], f[fStop], f[fStopFirst] = 1, 0, 0
		f[fWeakMass], f[fStrongMass] = f[fMass], f[fMass]
	} else {
		x, y := s.tallies[s.stems[a]-1].mass, s.tallies[s.stems[b]-1].mass
		f[fWeakMass], f[fStrongMass] = log(min(x, y)+1e-9), log(max(x, y)+1e-9)
	}
	for _, t := range [2]int32{a, b} {
		if c.Is(t, term.Weekday) {
			f[fWeekday] = 1
		}
		if c.Is(t, term.Number) {
			f[fNumber] = 1
		}
		if s.marks[t]&inQuery != 0 {
			f[fQuery] += 0.5
		}
		if s.marks[t]&inHeadline != 0 {
			f[fHeadline] += 0.5
		}
	}
	solo := 1 / float32(c.Sources)
	f[fSoloBias], f[fSoloMass], f[fSoloSentences], f[fSoloFirst], f[fSoloEarly] = solo, solo*f[fMass], solo*f[fSentences], solo*f[fFirst], solo*f[fEarly]
	f[fSoloStem], f[fSoloStop], f[fSoloWeak], f[fSoloStrong], f[fSoloSize] = solo*f[fStem], solo*f[fStop], solo*f[fWeakMass], solo*f[fStrongMass], solo*f[fSize]
}

// Chances returns each concept's estimated chance of being in a summary.
func (s *Set) Chances(model *Vector) []float32 {
	chances := make([]float32, s.Len())
	var f Vector
	for id := range chances {
		s.Features(int32(id), &f)
		chances[id] = model.Chance(&f)
	}
	return chances
}

// Chance applies a model to a concept's features.
func (model *Vector) Chance(f *Vector) float32 {
	var z float32
	for i, w := range model {
		z += w * f[i]
	}
	return float32(1 / (1 + math.Exp(float64(-z))))
}
