package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
)

// confirmed reports whether the other sentence positively states the claim of a side.
// The burden lies on the confirmation: anything unexplained means no.
func (p *pair) confirmed(s *side) bool {
	c := p.Corpus
	if c.Sentences[s.sentence].Twin == c.Sentences[s.other.sentence].Twin {
		return p.couldWitness(s)
	}
	asCertain := s.hedged == s.other.hedged && s.denials == s.other.denials
	return asCertain && p.holdsClaim(s) && !s.embedded() && s.sameSpeaker() && p.sameTense() && p.couldWitness(s)
}

// holdsClaim reports whether the other sentence has the side's main verb, names and
// figures, each in the same standing, and its other words. One word of a long claim may
// be left out. It may also be replaced, if a shared figure shows the fact to be one.
func (p *pair) holdsClaim(s *side) bool {
	const fewest, fewestWithOmission = 3, 5 // shared units
	main := s.mainVerb()
	var shared, omitted int
	var anchored, replaced bool
	for x := range s.units {
		switch u := &s.units[x]; {
		case s.links[x] == opposite:
			return false
		case !u.tells() || u.is(counted):
		case s.links[x] == alone && (u.kind != word || x == main || u.is(head)):
			return false
		case s.links[x] == alone || s.links[x] == akin && u.kind == word:
			omitted++
			replaced = replaced || u.is(verb) || s.links[x] == alone && p.replaced(s, x)
		case !p.standsAlike(s, x):
			return false
		default:
			shared++
			anchored = anchored || u.kind == amount
		}
	}
	if omitted == 0 {
		return shared >= fewest
	}
	return omitted == 1 && shared >= fewestWithOmission && main >= 0 && (anchored || !replaced)
}

// replaced reports whether the other sentence has a word of its own in the place of
// word x. That is explained if either article uses both words, as for "whale" and "animal".
func (p *pair) replaced(s *side, x int) bool {
	for y := range s.other.units {
		if s.other.own(y) && s.other.units[y].kind <= name && s.adjoins(x, y) && !p.usedByOther(s, x) && !p.usedByOther(s.other, y) {
			return true
		}
	}
	return false
}

// standsAlike reports whether shared unit x is negated, doubted and placed as its partner is.
func (p *pair) standsAlike(s *side, x int) bool {
	u, v, y := &s.units[x], s.partner(x), int(s.partners[x])
	switch {
	case u.is(repeated) || v.is(repeated):
		return u.is(denied) == v.is(denied)
	case u.traits&(denied|doubted) != v.traits&(denied|doubted), v.is(credit) && u.kind == word:
		return false
	case u.is(directed) && v.is(directed) && u.marker != v.marker: // "to Selby", "from Selby"
		return false
	case u.kind == amount:
		return u.figure.Unit == v.figure.Unit && !p.countsAnother(s, x) && (u.is(directed) == v.is(directed) || u.marker < 0 || v.marker < 0)
	}
	verb := s.mainVerb()
	if !s.shares(verb) { // then only the order of the names can show their roles
		next := slices.IndexFunc(s.units[x+1:], func(w unit) bool { return w.kind == name && w.tells() }) + x + 1
		return u.kind != name || next == x || !s.shares(next) || int(s.partners[next]) > y
	}
	own, other := s.role(verb, x), s.other.role(int(s.partners[verb]), y)
	return own == other || own == bystander || other == bystander
}

// countsAnother reports whether shared figure x counts, in one sentence, a noun that
// the other has for something else: "40 schools and 9 bridges", "9 schools and 40 bridges".
func (p *pair) countsAnother(s *side, x int) bool {
	n, m := p.noun(s, x), p.noun(s.other, int(s.partners[x]))
	return n >= 0 && m >= 0 && (s.shares(n) || s.other.shares(m)) && !p.sameNoun(s, x, int(s.partners[x]))
}

// embedded reports whether the other sentence has words of its own that lead up to the
// claim's verb, as "a letter alleges that" and "is preparing to" do. A phrase with a
// preposition, and an aside between the subject and the verb, govern nothing.
func (s *side) embedded() bool {
	o, end := s.other, len(s.other.units)
	if verb := s.mainVerb(); s.shares(verb) {
		end = int(s.partners[verb])
	}
	own, subject := s.step(-1, 1), -1
	for y := range end {
		v := &o.units[y]
		if subject < 0 && o.shares(y) {
			subject = y
		}
		aside := subject >= 0 && end < len(o.units) && v.clause != o.units[subject].clause && v.clause != o.units[end].clause
		// It may name the doer of what the side has in the passive, or use another word for its subject.
		doer := end < len(o.units) && o.step(y, 1) == end && o.step(y, -1) < 0 && (s.units[s.mainVerb()].is(passive) || s.own(own))
		if o.own(y) && v.kind == word && !aside && !doer && (v.marker < 0 || v.is(verb)) {
			return true
		}
	}
	return false
}

// sameSpeaker reports whether the other sentence may give the claim on the word of
// whoever this one does. It does not if it alone has a speaker, or names another.
func (s *side) sameSpeaker() bool {
	speakers := func(s *side) (some, named, shared bool) {
		for x, u := range s.units {
			if u.is(credit) && u.kind <= name {
				some, named, shared = some || !u.is(light), named || u.kind == name, shared || s.links[x] != alone
			}
		}
		return some, named, shared
	}
	some, named, _ := speakers(s)
	other, otherNamed, shared := speakers(s.other)
	return shared || !other || some && (!named || !otherNamed)
}

// sameTense reports whether both sentences look ahead, or neither does.
func (p *pair) sameTense() bool {
	return (p.Time(p.a.sentence).Tense == date.Future) == (p.Time(p.b.sentence).Tense == date.Future)
}

// couldWitness reports whether the other sentence is about the side's time, and was
// not published before it.
func (p *pair) couldWitness(s *side) bool {
	published, own := p.ArticleOf(s.other.sentence).Day, p.ArticleOf(s.sentence).Day
	happenedLater := func(d date.Date) bool { return d.From.After(published) && !d.From.After(own) }
	return p.sameTime() && (published.IsZero() || !slices.ContainsFunc(p.Time(s.sentence).Dates, happenedLater))
}

// sameTime reports whether the dates of the two sentences, if both have any, overlap.
func (p *pair) sameTime() bool {
	const week = 7 // days
	hasWeekday := func(s *side) bool {
		return slices.ContainsFunc(s.units, func(u unit) bool { return u.kind == weekday })
	}
	if distance(p.daysLater(), 0) >= week && hasWeekday(&p.a) && hasWeekday(&p.b) {
		return false
	}
	ofA, ofB := p.Time(p.a.sentence).Dates, p.Time(p.b.sentence).Dates
	return len(ofA) == 0 || len(ofB) == 0 || slices.ContainsFunc(ofA, func(x date.Date) bool {
		return slices.ContainsFunc(ofB, func(y date.Date) bool { return x.Holds(y.From) || y.Holds(x.From) })
	})
}
