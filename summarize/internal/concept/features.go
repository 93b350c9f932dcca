package concept

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fast"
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

	// Count is the number of features. Chance takes them three at a time.
	Count
)

// Names name the features in the weights file.
var Names = [Count]string{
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
type Vector [Count]float32

// setting holds what is the same for all the concepts of a request. Its values
// are kept within the range that the model was fitted on.
type setting struct {
	sources, size, budget float32 // logarithms
	solo, few, room       float32
}

func (s *Set) newSetting() setting {
	sources, words := float32(s.evidence.Corpus.Sources), float32(min(max(s.evidence.Words, 60), 250))
	set := setting{
		sources: fast.Log(sources), size: fast.Log(float32(min(s.ranked, 1000))), budget: fast.Log(words),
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
	for id := range s.tallies {
		s.tallies[id].logMass = max(fast.Log(s.tallies[id].mass), leastMass)
	}
}

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// Features describes a concept.
func (s *Set) Features(concept int32, f *Vector) {
	t, set := &s.tallies[concept], &s.setting
	n := float32(max(t.sentences, 1))
	each := 1 / n
	f[fBias], f[fSize], f[fBudget] = 1, set.size, set.budget
	f[fSources] = min(fast.Log(float32(max(t.sources, 1)))-set.sources, 0)
	f[fMass], f[fSentences], f[fFirst] = t.logMass, fast.Log(n), fast.Log(float32(1+t.first))
	f[fMassSquared] = f[fMass] * f[fMass] / 10
	f[fLate], f[fLong], f[fRelevance] = t.late*each, t.long*each, t.relevance*each
	f[fQuoted], f[fAside] = t.quoted*each, t.aside*each
	f[fKnown], f[fKnownAtAll] = fast.Log(float32(1+t.known)), flag(t.known > 0)
	s.wordFeatures(concept, f)

	solo, few := set.solo, set.few
	f[fSolo], f[fSoloMass], f[fSoloSentences], f[fSoloFirst] = solo, solo*f[fMass], solo*f[fSentences], solo*f[fFirst]
	f[fSoloLong], f[fSoloStrong], f[fSoloSize] = solo*f[fLong], solo*f[fStrong], solo*f[fSize]
	f[fSoloFirstBudget] = f[fSoloFirst] * (set.budget - fast.Log(80))
	f[fFew], f[fFewMass], f[fFewSources], f[fFewFirst] = few, few*f[fMass], few*f[fSources], few*f[fFirst]
	f[fFewQuoted] = few * set.room * f[fQuoted]
}

// wordFeatures sets the features that come from the concept's one or two words.
func (s *Set) wordFeatures(concept int32, f *Vector) {
	c := s.evidence.Corpus
	a, b := s.Terms(concept)
	if f[fStem] = flag(b < 0); b < 0 {
		b = a
	}
	flags := c.Flags(a) | c.Flags(b)
	f[fWeekday], f[fNumber], f[fSpeech] = flag(flags&term.Weekday != 0), flag(flags&term.Number != 0), flag(flags&term.Speech != 0)
	f[fStop], f[fBothStop], f[fStopUse] = 0, 0, 0
	if flags&term.Stop != 0 {
		if c.Is(b, term.Stop) {
			a, b = b, a
		}
		uses := c.Uses(a)
		if a = b; c.Is(b, term.Stop) {
			f[fBothStop], uses = 1, min(uses, c.Uses(b))
		}
		f[fStop], f[fStopUse] = 1, fast.Log(100*uses)
	}
	f[fHeadline] = flag(s.marks[a]&inHeadline != 0)/2 + flag(s.marks[b]&inHeadline != 0)/2
	f[fQuery] = flag(s.marks[a]&inQuery != 0)/2 + flag(s.marks[b]&inQuery != 0)/2
	if f[fBothStop]+f[fStem] > 0 {
		f[fWeak], f[fStrong] = f[fMass], f[fMass]
		return
	}
	x, y := &s.tallies[s.stems[a]-1], &s.tallies[s.stems[b]-1]
	f[fWeak], f[fStrong] = min(x.logMass, y.logMass), max(x.logMass, y.logMass)
}
