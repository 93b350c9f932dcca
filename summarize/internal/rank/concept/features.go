package concept

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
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
	fQuery       // share of its stems that the query holds
	fRelevance   // mean match of its sentences with the query
	fKnown       // log of one plus the known sentences that hold it
	fKnownAtAll  // any known sentence holds it
	fSize        // log of the number of ranked sentences
	fBudget      // log of the summary's length in words

	// With one source, agreement between sources says nothing, and position
	// and repetition say more. These are scaled by 1/sources.
	fSolo
	fSoloMass
	fSoloSentences
	fSoloFirst
	fSoloLong
	fSoloStrong
	fSoloSize
	fSoloFirstBudget // a longer summary reaches further into the article

	// These are scaled by 2/sources when there are several.
	fFew
	fFewMass
	fFewSources
	fFewFirst
	fFewQuoted // and by room: only a long digest has space for quotations

	featureCount
)

// names name the features in the weights file.
var names = [featureCount]string{
	fBias: "bias", fMass: "mass", fMassSquared: "mass_squared", fSources: "sources", fSentences: "sentences",
	fFirst: "first", fLate: "late", fLong: "long", fQuoted: "quoted", fAside: "aside", fStem: "stem",
	fStop: "stop", fBothStop: "both_stop", fStopUse: "stop_use", fWeak: "weak", fStrong: "strong",
	fWeekday: "weekday", fNumber: "number", fSpeech: "speech",
	fHeadline: "headline", fQuery: "query", fRelevance: "relevance", fKnown: "known", fKnownAtAll: "known_at_all",
	fSize: "size", fBudget: "budget",
	fSolo: "solo", fSoloMass: "solo_mass", fSoloSentences: "solo_sentences", fSoloFirst: "solo_first",
	fSoloLong: "solo_long", fSoloStrong: "solo_strong", fSoloSize: "solo_size", fSoloFirstBudget: "solo_first_budget",
	fFew: "few", fFewMass: "few_mass", fFewSources: "few_sources", fFewFirst: "few_first", fFewQuoted: "few_quoted",
}

// Vector holds a number for each feature.
type Vector [featureCount]float32

// setting holds what is the same for all the concepts of a request. Its values
// are kept within the range that the model was fitted on.
type setting struct {
	sources, size, budget float32 // logarithms
	solo, few, room       float32
}

func (s *Set) newSetting(length int) setting {
	sources, words := float32(s.corpus.Sources), float32(min(max(length, 60), 250))
	set := setting{
		sources: log(sources), size: log(float32(min(s.ranked, 1000))), budget: log(words),
		solo: 1 / sources, room: max(words-125, 0) / 125,
	}
	if sources > 1 {
		set.few = 2 / sources
	}
	return set
}

// leastMass is the log of the smallest mass that the model tells apart.
const leastMass = -9

// takeLogs fills in the logarithm of each mass, which the pairs that hold a
// stem would otherwise each take again.
func (s *Set) takeLogs() {
	mass, logMass := float32(0), float32(leastMass)
	for id := range s.tallies {
		t := &s.tallies[id]
		if t.mass != mass { // the concepts that stand in one sentence alone are neighbours
			mass, logMass = t.mass, max(log(t.mass), leastMass)
		}
		t.logMass = logMass
	}
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }

// smallLogs holds the logarithms of the counts that nearly all concepts have.
var smallLogs = func() (logs [128]float32) {
	for n := range logs {
		logs[n] = log(float32(n))
	}
	return logs
}()

func logCount(n int32) float32 {
	if int(n) < len(smallLogs) {
		return smallLogs[n]
	}
	return log(float32(n))
}

// Features describes a concept.
func (s *Set) Features(concept int32, f *Vector) {
	t, set := &s.tallies[concept], &s.setting
	n := max(t.sentences, 1)
	each := 1 / float32(n)
	f[fBias], f[fSize], f[fBudget] = 1, set.size, set.budget
	f[fSources] = min(logCount(max(t.sources, 1))-set.sources, 0)
	f[fMass], f[fSentences], f[fFirst] = t.logMass, logCount(n), logCount(1+t.first)
	f[fMassSquared] = f[fMass] * f[fMass] / 10
	f[fLate], f[fLong], f[fRelevance] = t.late*each, t.long*each, t.relevance*each
	f[fQuoted], f[fAside] = t.quoted*each, t.aside*each
	f[fKnown], f[fKnownAtAll] = logCount(1+t.known), fitted.Flag(t.known > 0)
	s.wordFeatures(concept, f)

	solo, few := set.solo, set.few
	f[fSolo], f[fSoloMass], f[fSoloSentences], f[fSoloFirst] = solo, solo*f[fMass], solo*f[fSentences], solo*f[fFirst]
	f[fSoloLong], f[fSoloStrong], f[fSoloSize] = solo*f[fLong], solo*f[fStrong], solo*f[fSize]
	f[fSoloFirstBudget] = f[fSoloFirst] * (set.budget - logCount(80))
	f[fFew], f[fFewMass], f[fFewSources], f[fFewFirst] = few, few*f[fMass], few*f[fSources], few*f[fFirst]
	f[fFewQuoted] = few * set.room * f[fQuoted]
}

// wordFeatures sets the features that come from the concept's one or two words.
func (s *Set) wordFeatures(concept int32, f *Vector) {
	first, second := s.Terms(concept)
	if f[fStem] = fitted.Flag(second < 0); second < 0 {
		second = first
	}
	a, b := s.word(first), s.word(second)
	either := a.marks | b.marks
	f[fWeekday], f[fNumber], f[fSpeech] = either.flag(isWeekday), either.flag(isNumber), either.flag(says)
	f[fStop], f[fBothStop], f[fStopUse] = either.flag(isStop), (a.marks & b.marks).flag(isStop), 0
	switch {
	case b.marks&isStop != 0 && a.marks&isStop != 0:
		f[fStopUse], b = min(a.logUse, b.logUse), a
	case b.marks&isStop != 0:
		f[fStopUse], b = b.logUse, a
	case a.marks&isStop != 0:
		f[fStopUse], a = a.logUse, b
	}
	f[fHeadline] = a.marks.flag(inHeadline)/2 + b.marks.flag(inHeadline)/2
	f[fQuery] = a.marks.flag(inQuery)/2 + b.marks.flag(inQuery)/2
	if f[fBothStop]+f[fStem] > 0 {
		f[fWeak], f[fStrong] = f[fMass], f[fMass]
		return
	}
	f[fWeak], f[fStrong] = min(a.logMass, b.logMass), max(a.logMass, b.logMass)
}

// word is what the features need of one term.
type word struct {
	logUse  float32 // of a stop word
	logMass float32 // of any other
	marks   marks
}

type marks uint8

const (
	inQuery marks = 1 << iota
	inHeadline
	isWeekday
	isNumber
	isStop
	says
	described // the rest is filled in
)

func (m marks) flag(mark marks) float32 { return fitted.Flag(m&mark != 0) }

// word describes term t when first asked.
func (s *Set) word(t int32) *word {
	w := &s.words[t]
	if w.marks&described == 0 {
		s.describe(t, w)
	}
	return w
}

func (s *Set) describe(t int32, w *word) {
	c := s.corpus
	mark := func(role term.Role, m marks) marks { return m * marks(corpus.Bit(c.Is(t, role))) }
	w.marks |= described | mark(term.Weekday, isWeekday) | mark(term.Number, isNumber)
	if c.Is(t, term.Stop) {
		w.marks, w.logUse = w.marks|isStop|mark(term.Speech, says), log(100*c.Uses(t))
	} else {
		w.logMass = s.tallies[s.stems[t]-1].logMass
	}
}
