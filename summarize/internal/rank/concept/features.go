package concept

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// The features of a concept. Logarithms are natural, and a mean is over the
// sentences that hold the concept.
const (
	fBias        = iota
	fMass        // log of the TextRank mass of its sentences
	fMassSquared // a tenth of the square of that
	fSources     // log of the share of the independent sources that hold it
	fSentences   // log of the number of its sentences
	fFirst       // log of its earliest position, from 1
	fLate        // mean position, as a share of the article
	fLong        // mean log length of its sentences, over TypicalWords
	fQuoted      // share of its sentences that are direct speech
	fAside       // share that are questions, fragments and the like
	fRelevance   // mean match of its sentences with the query
	fKnown       // log of one plus the known sentences that hold it
	fKnownAtAll  // any known sentence holds it
	fStem        // it is a lone stem
	fStop        // one of its words is a stop word
	fBothStop    // both are
	fStopUse     // log of that stop word's uses per hundred words
	fWeak        // log mass of the lighter of its stems
	fStrong      // and of the heavier
	fWeekday     // it holds the name of a day
	fNumber      // it holds a number
	fSpeech      // it holds a word like "said"
	fHeadline    // share of its stems that a title holds
	fQuery       // and that the query holds
	featureCount
)

// featureNames name them in the weights file.
var featureNames = [featureCount]string{
	"bias", "mass", "mass_squared", "sources", "sentences", "first", "late", "long", "quoted", "aside", "relevance",
	"known", "known_at_all", "stem", "stop", "both_stop", "stop_use", "weak", "strong", "weekday", "number", "speech", "headline", "query",
}

// describe sets the features of a concept.
func (s *Set) describe(concept int32, f *[featureCount]float32) {
	t := &s.tallies[concept]
	n := max(t.sentences, 1)
	each := 1 / float32(n)
	f[fBias], f[fMass], f[fSentences], f[fFirst] = 1, t.logMass, fitted.Log(n), fitted.Log(1+t.first)
	f[fSources] = min(fitted.Log(max(t.sources, 1))-fitted.Log(s.corpus.Sources), 0)
	f[fMassSquared], f[fLate] = t.logMass*t.logMass/10, t.late*each
	f[fLong], f[fRelevance], f[fQuoted], f[fAside] = t.long*each, t.relevance*each, t.quoted*each, t.aside*each
	f[fKnown], f[fKnownAtAll] = fitted.Log(1+t.known), fitted.Flag(t.known > 0)

	first, second := s.Terms(concept)
	if f[fStem] = fitted.Flag(second < 0); second < 0 {
		second = first
	}
	a, b := &s.words[first], &s.words[second]
	either := a.roles | b.roles
	f[fWeekday], f[fNumber], f[fSpeech] = fitted.Flag(either&term.Weekday != 0), fitted.Flag(either&term.Number != 0), fitted.Flag(either&term.Speech != 0)
	f[fStop], f[fBothStop], f[fStopUse] = fitted.Flag(either&term.Stop != 0), fitted.Flag(a.roles&b.roles&term.Stop != 0), 0
	switch {
	case f[fBothStop] > 0:
		f[fStopUse], b = min(a.log, b.log), a
	case b.roles&term.Stop != 0:
		f[fStopUse], b = b.log, a
	case a.roles&term.Stop != 0:
		f[fStopUse], a = a.log, b
	}
	f[fHeadline] = (fitted.Flag(a.inHeadline) + fitted.Flag(b.inHeadline)) / 2
	f[fQuery] = (fitted.Flag(a.inQuery) + fitted.Flag(b.inQuery)) / 2
	if f[fWeak], f[fStrong] = a.log, b.log; f[fBothStop] > 0 {
		f[fWeak], f[fStrong] = t.logMass, t.logMass
	} else if a.log > b.log {
		f[fWeak], f[fStrong] = b.log, a.log
	}
}

// takeLogs fills in the logarithm of each concept's mass, and describes the candidates' words.
func (s *Set) takeLogs() {
	const leastMass = -9 // the log of the smallest that the model tells apart
	c, mass, logMass := s.corpus, float32(0), float32(leastMass)
	for id := range s.tallies {
		t := &s.tallies[id]
		if t.mass != mass { // the concepts that stand in one sentence alone are neighbours
			mass, logMass = t.mass, max(fitted.Log(t.mass), leastMass)
		}
		t.logMass = logMass
	}
	for t := range int32(len(s.words)) {
		if w := &s.words[t]; w.stem != 0 {
			w.roles, w.log = c.Roles(t)&^term.Speech, s.tallies[w.stem-1].logMass
		} else if w.held {
			w.roles, w.log = c.Roles(t), fitted.Log(100*c.Uses(t))
		}
	}
	if focus := s.ranking.Focus; focus != nil {
		for _, t := range focus.Terms {
			s.words[t].inQuery = true
		}
	}
	for i := range c.Articles {
		if c.IsSource(int32(i)) {
			for _, t := range c.Articles[i].Headline {
				s.words[t].inHeadline = true
			}
		}
	}
}
