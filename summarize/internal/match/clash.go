package match

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// ground is why two units clash.
type ground uint8

const (
	otherFigure  ground = iota // 12 dead, 15 dead
	otherOutcome               // 12 dead, 12 injured
	otherDate
	otherName
	otherSense // an opposite, or a denial
	otherRoles
	otherActor // two names change places around verbs that are not known to be one
)

// clash is a unit of each side that cannot both hold of one fact.
type clash struct {
	x, y   int
	ground ground
}

// clashes lists the signs of conflict. The result is valid until the next call.
func (p *pair) clashes() []clash {
	a, b := &p.a, &p.b
	p.found, p.converse = p.found[:0], false
	for x := range a.units {
		u := &a.units[x]
		switch y := int(a.partners[x]); {
		case u.is(credit):
		case a.links[x] != alone:
			if ground, ok := p.contrast(x, y); ok {
				p.found = append(p.found, clash{x, y, ground})
			}
		case u.kind >= amount || u.kind == name:
			for y := range b.units {
				if ground, ok := p.replaces(x, y); ok {
					p.found = append(p.found, clash{x, y, ground})
				}
			}
		}
	}
	p.findUndoing()
	p.findExchange()
	p.findDenial()
	p.findTurn()
	p.findVoice()
	return p.found
}

// findDenial looks in two openings for a denial on one side alone, of something
// that the other speaks of: "failed to reach orbit", "placed it in orbit".
func (p *pair) findDenial() {
	undoes := func(u *unit) bool { return u.sense.Use&lang.Undo != 0 }
	for _, s := range [2]*side{&p.a, &p.b} {
		y := s.other.mainVerb()
		if !p.opening || len(p.found) > 0 || !s.deniesAlone() || !s.other.own(y) || s.other.owns(undoes) {
			continue
		}
		x := slices.IndexFunc(s.units, func(u unit) bool { return u.is(head) && u.is(denied) })
		if n := s.step(x, 1); s.shares(n) && s.units[n].is(denied) {
			p.add(s, x, y, otherSense)
		}
	}
}

// add lists a clash between unit x of a side and unit y of the other.
func (p *pair) add(s *side, x, y int, g ground) {
	if s == &p.b {
		x, y = y, x
	}
	p.found = append(p.found, clash{x, y, g})
}

// findUndoing looks for a verb such as "lifted" on one side alone, whose object
// is what happens on the other: "lifted the ban", "was outlawed".
func (p *pair) findUndoing() {
	for _, s := range [2]*side{&p.a, &p.b} {
		for x := range s.units {
			u := &s.units[x]
			if u.sense.Use&lang.Undo == 0 || !u.is(verb) || u.is(denied|doubted) || !s.own(x) {
				continue
			}
			object := s.step(x, 1)
			if u.is(passive) {
				object = slices.IndexFunc(s.units[:x], func(w unit) bool { return w.kind == word && w.tells() && w.clause == u.clause })
			}
			if !s.shares(object) || !s.partner(object).is(verb) || s.other.hedged(int(s.partners[object])) {
				continue
			}
			p.add(s, x, int(s.partners[object]), otherSense)
		}
	}
}

// replaces reports whether unit y gives another value for what x gives.
func (p *pair) replaces(x, y int) (ground, bool) {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	switch {
	case u.kind != v.kind || !b.own(y):
		return 0, false
	case u.kind == name:
		return otherName, a.sameSlot(x, y) && a.beside(x, y) >= 2 && !a.variants(x, y) && (p.little() || !p.usedByOther(a, x) || !p.usedByOther(b, y))
	case u.kind == number:
		return otherFigure, p.little() && a.adjoins(x, y)
	case u.kind != amount:
		return otherDate, a.beside(x, y) >= 2 || p.little() || p.opening
	}
	f, g := u.figure, v.figure
	if f.Toll() && g.Toll() && f.Unit != g.Unit {
		return otherOutcome, f.Value == g.Value && !a.gives(g.Unit) && !b.gives(f.Unit)
	}
	near := p.opening || f.Toll() || f.Kind == figure.Score || a.beside(x, y) > 0 || p.little()
	return otherFigure, near && !f.Partial && !g.Partial && commensurate(f, g) && (f.Kind != figure.Count || f.Unit != "" && f.Unit == g.Unit || p.sameNoun(x, y))
}

// variants reports whether two names may be forms of one: "Joe Lang" and "Joseph
// Lang", "Ida Vossen" and "Ida Vosen", "N.Y." and "NY".
func (s *side) variants(x, y int) bool {
	named := func(n int) bool { return s.shares(n) && s.units[n].kind == name }
	a, b := strings.ReplaceAll(s.words(&s.units[x]), ".", ""), strings.ReplaceAll(s.other.words(&s.other.units[y]), ".", "")
	const start = 3 // bytes
	return a == b || named(x+1) && a[0] == b[0] || named(x-1) && min(len(a), len(b)) > start && a[:start] == b[:start]
}

// gives reports whether the sentence has a figure in a unit.
func (s *side) gives(measure string) bool {
	return slices.ContainsFunc(s.units, func(u unit) bool { return u.kind == amount && u.figure.Unit == measure })
}

// noun returns the place of the unit that figure x counts, or -1.
func (p *pair) noun(s *side, x int) int {
	f := s.units[x].figure
	if f.Noun < 0 {
		return -1
	}
	end := int32(p.corpus.Tokens.Row(s.sentence)[f.Noun].End())
	for n := x + 1; n < len(s.units) && s.units[n].start < end; n++ {
		if s.units[n].end >= end {
			return n
		}
	}
	return -1
}

// sameNoun reports whether two counts are of one thing. One of people, or with
// no noun, may be of whatever stands in its place.
func (p *pair) sameNoun(x, y int) bool {
	a, b := &p.a, &p.b
	n, m := p.noun(a, x), p.noun(b, y)
	anyone := func(s *side, n int) bool { return n < 0 || s.units[n].is(light) && s.text[s.units[n].start-1] != '-' }
	if (anyone(a, n) || anyone(b, m)) && a.units[x].figure.Toll() == b.units[y].figure.Toll() {
		return p.opening || a.beside(x, y) >= 2 || a.adjoins(x, y)
	}
	return m >= 0 && a.shares(n) && a.partner(n).key == b.units[m].key
}

// contrast reports whether two aligned units make opposite claims. An opposite
// word, a denial and a change of roles each turn a claim round, so two of them
// agree: "did not approve" is "rejected", and "A lost to B" is "B beat A".
func (p *pair) contrast(x, y int) (ground, bool) {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	if v.is(credit) || u.is(repeated) || v.is(repeated) {
		return 0, false
	}
	opposed := a.links[x] == opposite
	if u.kind == hinge || v.kind == hinge {
		n, m := a.step(x, 1), b.step(y, 1)
		before := a.step(x, -1)
		follows := a.shares(before) && int(a.partners[before]) == b.step(y, -1)
		precedes := n >= 0 && a.links[n] != alone && int(a.partners[n]) == m
		return otherSense, opposed && (follows && (precedes || u.kind != v.kind || u.sense.Use&lang.Preposition == 0) || precedes && a.units[n].kind == amount)
	}
	if u.is(head) && u.is(denied) && !b.hedged(y) || v.is(head) && v.is(denied) && !a.hedged(x) {
		opposed = !opposed
	}
	if p.swapped(x, y) || p.reversed(x, y) {
		p.converse = p.converse || opposed
		return otherRoles, !opposed || a.links[x] != opposite && u.is(denied) != v.is(denied)
	}
	return otherSense, opposed && (a.links[x] == opposite || a.beside(x, y) > 0 && (u.marker < 0 && v.marker < 0 || u.kind != name && a.adjoins(x, y)))
}
