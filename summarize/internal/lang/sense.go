package lang

import (
	"slices"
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
	opensPhrase
)

var useSections = map[string]Use{
	"negation": Denial, "claim denial": Denial, "claim doubt": Doubt, "claim light": Light, "claim preposition": Preposition,
	"claim joint": Joint, "claim copula": Copula, "claim helper": Helper, "claim determiner": Determiner, "claim verb": Verb,
	"claim future": Future, "claim hedge": Hedge, "claim place": Place, "claim mutual": Mutual, "claim agent": Agent, "claim direction": Direction, "figure time": Limit, "figure part": Limit,
}

// Sense is what a word or a phrase of two words says in a claim.
type Sense struct {
	Use Use
	// Lines has a bit in common with that of any synonym or opposite.
	Lines  uint64
	groups []group
}

// group places a set of synonyms in the section "senses". Each line there has
// sides that exclude each other, parted by "/", and each side has such sets.
type group struct{ line, side, set int16 }

// Listed reports whether it has synonyms or opposites.
func (s *Sense) Listed() bool { return s.groups != nil }

// Synonym reports whether the two can mean the same.
func (s *Sense) Synonym(other *Sense) bool {
	return slices.ContainsFunc(s.groups, func(g group) bool { return slices.Contains(other.groups, g) })
}

// Opposite reports whether the two can exclude each other.
func (s *Sense) Opposite(other *Sense) bool {
	return slices.ContainsFunc(s.groups, func(g group) bool {
		return slices.ContainsFunc(other.groups, func(h group) bool { return g.line == h.line && g.side != h.side })
	})
}

// Senses holds a language's words in all their forms.
type Senses struct {
	places *Table[uint16]
	all    []Sense // the first is that of an unlisted word
}

// Senses returns the words that decide whether two claims agree.
func (l *Language) Senses() *Senses { return senses(l) }

var senses = Derive(func(l *Language) *Senses {
	bytes := 0
	for _, line := range l.Lines("senses") {
		bytes += len(line)
	}
	room := bytes * 2 / 5 // a word has about three forms
	s := &Senses{places: tableFor[uint16](room), all: make([]Sense, 1, 1+room)}
	inflect := inflector(l)
	var forms []string
	add := func(entry string, inflected bool, change func(*Sense)) {
		word, rest, phrase := strings.Cut(entry, "_")
		if forms = append(forms[:0], word); inflected {
			forms = inflect(forms, word)
		}
		for _, form := range forms {
			if phrase {
				s.add(form).Use |= opensPhrase
				form += "_" + rest
			}
			change(s.add(form))
		}
	}
	for section, use := range useSections {
		for entry := range l.Words(section) {
			word, inflected := strings.CutSuffix(entry, "+")
			add(word, inflected, func(s *Sense) { s.Use |= use })
		}
	}
	for line, text := range l.Lines("senses") {
		for side, sets := range strings.Split(text, "/") {
			for set, words := range strings.Fields(sets) {
				for entry := range strings.SplitSeq(words, "|") {
					word, fixed := strings.CutSuffix(entry, ".")
					add(word, !fixed, func(s *Sense) {
						s.Lines |= 1 << (line % 64)
						s.groups = append(s.groups, group{int16(line), int16(side), int16(set)})
					})
				}
			}
		}
	}
	return s
})

// inflector returns a function that appends a word's irregular forms, and
// those that the longest matching rule of "claim endings" gives.
func inflector(l *Language) func(forms []string, word string) []string {
	byName := func(section string) map[string][]string {
		lists := map[string][]string{}
		for word, name := range l.Words(section) {
			lists[name] = append(lists[name], word)
		}
		return lists
	}
	irregular, endings := byName("claim verb"), byName("claim endings")
	longest := 0
	for ending := range endings {
		longest = max(longest, len(ending))
	}
	return func(forms []string, word string) []string {
		forms = append(forms, irregular[word]...)
		for cut := max(len(word)-longest, 1); cut <= len(word); cut++ {
			if rule, found := endings[word[cut:]]; found {
				for _, ending := range rule {
					forms = append(forms, word[:cut]+ending)
				}
				break
			}
		}
		return forms
	}
}

func (s *Senses) add(word string) *Sense {
	place := s.places.add(hashEntry(word))
	if *place == 0 {
		*place, s.all = uint16(len(s.all)), append(s.all, Sense{})
	}
	return &s.all[*place]
}

// Of looks a word up in any letter case. If it makes a phrase with the next
// word, the sense is the phrase's. The caller must not change it.
func (s *Senses) Of(word, next string) (sense *Sense, phrase bool) {
	hash := hashWord(word)
	sense = &s.all[s.places.get(hash)]
	if sense.Use&opensPhrase != 0 {
		if place := s.places.get(hashPair(hash, next)); place != 0 {
			return &s.all[place], true
		}
	}
	return sense, false
}
