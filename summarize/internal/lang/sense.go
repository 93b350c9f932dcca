package lang

import (
	"strings"
)

// Use is the set of parts that a word can play in a claim.
type Use uint32

// The uses.
const (
	Denial      Use = 1 << iota // not, refused: what follows did not happen
	Doubt                       // may, considered: what follows may not happen
	Light                       // officials, very: wordings add and drop it freely
	Preposition                 // in, against
	Joint                       // but, which: opens a clause
	Copula                      // was: makes the next verb passive
	Helper                      // will, to: a verb follows
	Future                      // will
	Determiner                  // the, its: no verb follows
	Verb                        // took: a past tense without the usual ending
	Mutual                      // met: its subject and object can change places
	Agent                       // by
	Direction                   // from, to, than: what follows is one end of two
	Hedge                       // alleges, plans: the sentence does not vouch that it happened
	Place                       // in, at
	Limit                       // earlier, each: ties a figure to some time or part
)

var useSections = map[string]Use{
	"negation": Denial, "claim denial": Denial, "claim doubt": Doubt, "claim light": Light, "claim preposition": Preposition,
	"claim joint": Joint, "claim copula": Copula, "claim helper": Helper, "claim determiner": Determiner, "verb": Verb,
	"claim future": Future, "claim hedge": Hedge, "claim place": Place, "claim mutual": Mutual, "claim agent": Agent, "claim direction": Direction, "figure time": Limit, "figure part": Limit,
}

// Sense places a word among its synonyms and opposites.
type Sense struct {
	// Lines has a bit in common with that of any synonym or opposite.
	Lines  uint64
	groups *group
}

// group places a set of synonyms in the section "senses". Each line there has
// sides that exclude each other, parted by "/", and each side has such sets.
type group struct {
	line, side, set int16
	next            *group // of the same word
}

// Listed reports whether it has synonyms or opposites.
func (s *Sense) Listed() bool { return s.groups != nil }

// Synonym reports whether the two can mean the same.
func (s *Sense) Synonym(other *Sense) bool {
	return s.meets(other, func(g, h *group) bool { return g.side == h.side && g.set == h.set })
}

// Opposite reports whether the two can exclude each other.
func (s *Sense) Opposite(other *Sense) bool {
	return s.meets(other, func(g, h *group) bool { return g.side != h.side })
}

// meets reports whether the two have groups on one line that pass a test.
func (s *Sense) meets(other *Sense, test func(g, h *group) bool) bool {
	for g := s.groups; g != nil; g = g.next {
		for h := other.groups; h != nil; h = h.next {
			if g.line == h.line && test(g, h) {
				return true
			}
		}
	}
	return false
}

// addSenses reads the section "senses". A word there has all its forms, unless it ends in a stop.
func (t *table) addSenses(l *Language) {
	for line, text := range l.Lines("senses") {
		for side, sets := range strings.Split(text, "/") {
			for set, words := range strings.Fields(sets) {
				for entry := range strings.SplitSeq(words, "|") {
					word, fixed := strings.CutSuffix(entry, ".")
					t.forms(word, !fixed, func(e *Entry) {
						e.Sense = Sense{e.Lines | 1<<(line%64), &group{int16(line), int16(side), int16(set), e.groups}}
					})
				}
			}
		}
	}
}
