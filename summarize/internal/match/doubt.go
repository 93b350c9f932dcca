package match

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// doubtful reports whether one sentence only supposes, or seems to deny, what
// the other states, or says it of someone else.
func (p *pair) doubtful() bool {
	if p.corpus.Language(p.a.sentence).Code != p.corpus.Language(p.b.sentence).Code { // their figures and denials were not read alike
		return true
	}
	if p.mayOppose() || p.opening && (p.a.deniesAlone() || p.b.deniesAlone() || p.a.crossed() || p.b.crossed() ||
		p.otherAmounts() || p.ownsCount(&p.a) && p.ownsCount(&p.b)) {
		return true
	}
	close := p.close()
	return p.a.withholds(close) || p.b.withholds(close) || p.a.foretells() || p.b.foretells() || p.strangers() || close && (p.little() && p.a.namesAnother() && p.b.namesAnother() || p.rivalDates() || p.substitutes(amount) || p.substitutes(number))
}

func isNumber(u *unit) bool { return u.kind == amount || u.kind == number }

// both reports whether each side has a unit of its own that passes a test.
func (p *pair) both(test func(*unit) bool) bool { return p.a.owns(test) && p.b.owns(test) }

// withholds reports whether much of what the sentences share is denied or
// doubted on this side alone.
func (s *side) withholds(close bool) bool {
	var shared, withheld int
	for x := range s.units {
		if !s.shares(x) || s.units[x].is(repeated) {
			continue
		}
		shared++
		if u := &s.units[x]; (u.is(denied) || u.is(doubted) && u.is(head) && (u.is(verb) || s.partner(x).is(verb))) && !s.other.hedged(int(s.partners[x])) && !s.cancelled(u.clause) {
			withheld++
			if u.is(head) && close {
				return true
			} else if u.is(head) {
				withheld++
			}
		}
	}
	return withheld >= 2 && 3*withheld > shared
}

// deniesAlone reports whether the side denies something of its own, and the other nothing.
func (s *side) deniesAlone() bool {
	denial := func(u unit) bool { return u.is(denied) }
	return s.owns(func(u *unit) bool { return u.is(head) && u.is(denied) }) && !slices.ContainsFunc(s.other.units, denial)
}

// mayOppose reports whether two verbs that are aligned as synonyms are opposites in
// another sense, as "lifted" and "dropped" are.
func (p *pair) mayOppose() bool {
	a := &p.a
	for x := range a.units {
		if u := &a.units[x]; a.links[x] == synonym && u.is(verb) && a.partner(x).is(verb) && u.sense.Opposite(a.partner(x).sense) {
			return true
		}
	}
	return false
}

// ownsCount reports whether a side has a count of its own, whatever it is of.
func (p *pair) ownsCount(s *side) bool {
	language := p.corpus.Language(s.sentence)
	return s.owns(func(u *unit) bool {
		meaning := language.Meaning(language.Fold(s.words(u)))
		return u.kind == amount && u.figure.Kind == figure.Count || u.kind == word && meaning.Role == lang.RoleValue && meaning.Number > 1
	})
}

// otherAmounts reports whether each side has a figure of its own that may measure what the other's does.
func (p *pair) otherAmounts() bool {
	return p.inWords(&p.a) && p.b.owns(isNumber) || p.inWords(&p.b) && p.a.owns(isNumber) || p.a.owns(func(u *unit) bool {
		return isNumber(u) && p.b.owns(func(v *unit) bool {
			return isNumber(v) && (u.kind == number || v.kind == number || commensurate(u.figure, v.figure))
		})
	})
}

// inWords reports whether a side has a quantity of its own that is no figure: "half", "hundreds".
func (p *pair) inWords(s *side) bool {
	language := p.corpus.Language(s.sentence)
	return s.owns(func(u *unit) bool {
		word := language.Fold(s.words(u))
		role := max(language.Meaning(word).Role, language.Meaning(strings.TrimSuffix(word, language.Setting("plural-ending"))).Role)
		return !isNumber(u) && (u.start == 0 || s.text[u.start-1] != '-') && (role == lang.RoleFraction || role == lang.RoleScale)
	})
}

// foretells reports whether the side's main verb is still to come, where the other's is done.
func (s *side) foretells() bool {
	x := s.mainVerb()
	return s.shares(x) && s.units[x].is(future) && s.partner(x).is(done)
}

// hedged reports whether unit x is denied or doubted, or leads to a denial as
// "found" does in "found no trace".
func (s *side) hedged(x int) bool {
	next := s.step(x, 1)
	return s.units[x].is(denied|doubted) || next >= 0 && s.units[next].is(head) && s.units[next].clause == s.units[x].clause
}

// cancelled reports whether a clause denies what the other denies, or the opposite of what it states.
func (s *side) cancelled(clause uint8) bool {
	for x := range s.units {
		if u := &s.units[x]; u.clause == clause && u.is(head) && u.is(denied) && (s.links[x] == opposite || s.links[x] != alone && s.other.hedged(int(s.partners[x]))) {
			return true
		}
	}
	return false
}

// close reports whether one sentence has little that the other lacks.
func (p *pair) close() bool {
	sharedA, ownA := p.a.count()
	sharedB, ownB := p.b.count()
	return 3*ownA <= 2*sharedA && ownB <= sharedB+1 || 3*ownB <= 2*sharedB && ownA <= sharedA+1
}

// little reports whether the two differ in a few units at most.
func (p *pair) little() bool {
	_, ownA := p.a.count()
	_, ownB := p.b.count()
	return ownA+ownB <= 4
}

// reworded reports whether two close sentences each have a word in place of one
// of the other's. They may be synonyms, but nothing here can tell that from the opposite.
func (p *pair) reworded() bool {
	a, b := &p.a, &p.b
	for x := range a.units {
		if u := &a.units[x]; a.shares(x) && u.kind == amount && u.figure.Toll() && u.figure.Value > 2 {
			return false // one toll is one event, however it is told
		}
	}
	x, y := a.mainVerb(), b.mainVerb()
	if p.opening && !a.sharesVerb() && max(x, y) >= 0 {
		return true
	}
	if a.own(x) && b.own(y) && (p.opening || p.close() && a.adjoins(x, y) && !a.sharesVerb() || a.sameSlot(x, y)) {
		return true
	}
	return p.little() && p.substitutes(word)
}

// sharesVerb reports whether the two sentences have some verb in common.
func (s *side) sharesVerb() bool {
	for x := range s.units {
		if s.links[x] != alone && s.units[x].tells() && (s.units[x].is(verb) || s.partner(x).is(verb)) {
			return true
		}
	}
	return false
}

// mainVerb returns the place of the first verb that tells something, or -1.
func (s *side) mainVerb() int {
	return slices.IndexFunc(s.units, func(u unit) bool { return u.is(verb) && u.tells() })
}

// substitutes reports whether each side has a unit of a kind in the place of the other's.
func (p *pair) substitutes(k kind) bool {
	a, b := &p.a, &p.b
	for x := range a.units {
		for y := 0; y < len(b.units) && a.own(x) && a.units[x].kind == k; y++ {
			if b.own(y) && b.units[y].kind == k && a.adjoins(x, y) {
				return true
			}
		}
	}
	return false
}

// adjoins reports whether units x and y of the two sides stand next to one shared unit.
func (s *side) adjoins(x, y int) bool {
	for _, by := range [...]int{-1, 1} {
		if n := s.step(x, by); s.shares(n) && (int(s.partners[n]) == s.other.step(y, by) || int(s.partners[n]) == s.other.step(y, -by)) {
			return true
		}
	}
	return false
}

// rivalNames reports whether each sentence names someone or somewhere that the other does not.
func (p *pair) rivalNames() bool { return p.both(func(u *unit) bool { return u.kind == name }) }

// namesAnother reports whether the side has a whole name of its own, and not
// just a word more of one that is shared.
func (s *side) namesAnother() bool {
	sharedName := func(x int) bool { return s.shares(x) && s.units[x].kind == name }
	for x := range s.units {
		if s.own(x) && s.units[x].kind == name && !sharedName(s.step(x, 1)) {
			return true
		}
	}
	return false
}

// rivalDates reports whether each sentence has a date of one kind that the other lacks.
func (p *pair) rivalDates() bool {
	for k := weekday; k <= year; k++ {
		if p.both(func(u *unit) bool { return u.kind == k }) {
			return true
		}
	}
	return false
}

// strangers reports whether each article opens with names that the other never
// uses. Two storms or two matches are told in much the same words.
func (p *pair) strangers() bool {
	c := p.corpus
	foreign := func(i, other int32) (named bool) {
		for _, t := range c.Tokens.Row(c.ArticleOf(i).First) {
			if t.Name() && p.usesIn(t.Term(), other) > 0 {
				return false
			}
			named = named || t.Name()
		}
		return named
	}
	return p.rivalNames() && foreign(p.a.sentence, p.b.sentence) && foreign(p.b.sentence, p.a.sentence)
}
