package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// cause is why two units clash.
type cause uint8

const (
	otherFigure cause = iota
	otherDate
	otherName
	otherSense // an opposite, or a denial
	otherRoles
)

// clash is a unit of each side that could not both hold of one fact.
type clash struct {
	x, y  int
	cause cause
}

// clashes lists the signs of conflict. The result is valid until the next call.
func (p *pair) clashes() []clash {
	a, b := &p.a, &p.b
	p.found = p.found[:0]
	for x := range a.units {
		if y := int(a.partners[x]); a.links[x] != alone {
			if cause, ok := p.contrast(x, y); ok {
				p.found = append(p.found, clash{x, y, cause})
			}
			continue
		}
		for y := 0; y < len(b.units) && a.own(x) && a.units[x].kind != word; y++ {
			if cause, ok := p.substitutes(x, y); ok {
				p.found = append(p.found, clash{x, y, cause})
			}
		}
	}
	return p.found
}

// substitutes reports whether unit y gives another value for what x gives.
func (p *pair) substitutes(x, y int) (cause, bool) {
	a := &p.a
	u, v := &a.units[x], &p.b.units[y]
	switch {
	case u.kind != v.kind || !p.b.own(y):
		return 0, false
	case u.kind == name:
		return otherName, a.sameSlot(x, y) && a.words(u)[0] != p.b.words(v)[0] // "Joe" may be "Joseph"
	case u.kind == number:
		return otherFigure, a.sameSlot(x, y)
	case u.kind == amount:
		f, g := u.figure, v.figure
		return otherFigure, !f.Partial && !g.Partial && f.Kind == g.Kind && f.Unit == g.Unit && p.sameNoun(a, x, y)
	}
	return otherDate, true
}

// sameNoun reports whether two figures are of one thing. A count of people, or with
// no noun, may be of whatever the other is.
func (p *pair) sameNoun(s *side, x, y int) bool {
	if f := s.units[x].figure; f.Kind != figure.Count || f.Unit != "" {
		return true
	}
	n, m := p.noun(s, x), p.noun(s.other, y)
	return n < 0 || m < 0 || s.shares(n) && s.partner(n).key == s.other.units[m].key
}

// noun returns the place of the unit that figure x counts, or -1 if that tells nothing.
func (p *pair) noun(s *side, x int) int {
	f := s.units[x].figure
	if f.Noun < 0 {
		return -1
	}
	start := int32(p.Tokens.Row(s.sentence)[f.Noun].Start())
	return slices.IndexFunc(s.units, func(u unit) bool { return u.kind <= name && u.start <= start && start < u.end && !u.is(light) })
}

// contrast reports whether two aligned units make opposite claims. An opposite
// word, a denial and a change of roles each turn a claim round, so two of them
// agree: "did not approve" is "rejected", and "A lost to B" is "B beat A".
func (p *pair) contrast(x, y int) (cause, bool) {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	if u.is(credit|repeated) || v.is(credit|repeated) {
		return 0, false
	}
	opposed := a.links[x] == opposite
	if u.kind == particle || v.kind == particle {
		return otherSense, opposed && a.sameSlot(x, y)
	}
	if u.is(head) && u.is(denied) && !b.negates(y) || v.is(head) && v.is(denied) && !a.negates(x) {
		opposed = !opposed
	}
	if p.swapped(x, y) || p.reversed(x, y) {
		return otherRoles, !opposed
	}
	return otherSense, opposed
}

// negates reports whether unit x is denied or doubted, or leads to a denial as
// "found" does in "found no trace".
func (s *side) negates(x int) bool {
	next := s.step(x, 1)
	return s.units[x].is(denied|doubted) || next >= 0 && s.units[next].is(head) && s.units[next].clause == s.units[x].clause
}

// role is a unit's part in a verb's action.
type role uint8

const (
	bystander role = iota
	doer
	undergoer
)

// role returns the part of unit n in the verb at x.
func (s *side) role(x, n int) role {
	u, v := &s.units[n], &s.units[x]
	switch {
	case n == x || u.kind > name || u.is(verb|repeated) || distance(n, x) > 2*reach:
		return bystander
	case n > x && u.clause != v.clause, n < x && u.marker >= 0, u.is(placed):
		return bystander
	case n > x && u.is(agent):
		return doer
	case n > x && v.is(passive) && !u.is(directed):
		return bystander
	case n > x || v.is(passive):
		return undergoer
	}
	return doer
}

// swapped reports whether one party does the verb at x and undergoes it at y, and another the reverse.
func (p *pair) swapped(x, y int) bool {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	if !u.is(verb) || !v.is(verb) || (u.entry.Use|v.entry.Use)&lang.Mutual != 0 {
		return false
	}
	turns := func(from, to role) bool {
		for n := range a.units {
			party := a.units[n].kind == name || a.links[x] == equal && x == a.mainVerb()
			if a.shares(n) && party && a.role(x, n) == from && b.role(y, int(a.partners[n])) == to {
				return true
			}
		}
		return false
	}
	return turns(doer, undergoer) && turns(undergoer, doer)
}

// reversed reports whether the unit at x is the start of a way on one side and
// its end on the other, and another unit the reverse: "from A to B", "from B to A".
func (p *pair) reversed(x, y int) bool {
	a := &p.a
	u, v := &a.units[x], &p.b.units[y]
	for n := x + 1; n <= x+reach && u.is(directed) && v.is(directed) && u.marker != v.marker; n++ {
		if a.shares(n) && a.units[n].marker == v.marker && a.partner(n).marker == u.marker {
			return true
		}
	}
	return false
}
