package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// swapped reports whether what does the verb at x undergoes it at y, and the reverse.
func (p *pair) swapped(x, y int) bool {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	next := a.step(x, 1)
	compares := u.kind == word && next >= 0 && a.units[next].is(compared)
	if !u.is(verb) && !v.is(verb) && !compares || (u.sense.Use|v.sense.Use)&lang.Mutual != 0 {
		return false
	}
	for n := max(x-2*reach, 0); n < min(len(a.units), x+2*reach); n++ {
		if !a.shares(n) || a.role(x, n) != doer || b.role(y, int(a.partners[n])) != undergoer {
			continue
		}
		for m := max(x-2*reach, 0); m < min(len(a.units), x+2*reach); m++ {
			if !a.shares(m) || a.role(x, m) != undergoer || b.role(y, int(a.partners[m])) != doer {
				continue
			}
			// "Twelve died in the crash" is "the crash killed twelve".
			sameWay := a.units[m].marker == a.partner(n).marker && a.links[x] != opposite
			// A noun takes its parties with prepositions: not "the prize winner Oren Tall".
			bare := !u.is(verb) && a.units[m].marker < 0 || !v.is(verb) && a.partner(n).marker < 0
			if (sameWay || a.units[n].kind == name && a.units[m].kind == name) && (!bare || u.is(verb) == v.is(verb) || a.links[x] == equal) {
				return true
			}
		}
	}
	return false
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
	case n > x && u.clause != v.clause, n < x && u.marker >= 0:
		return bystander
	case n > x && u.is(agent):
		return doer
	case n > x && v.is(passive) && !u.is(pole):
		return bystander
	case n > x || v.is(passive):
		return undergoer
	}
	return doer
}

// reversed reports whether the unit at x is the start of a way on one side and
// its end on the other, and another unit the reverse: "from A to B", "from B to A".
func (p *pair) reversed(x, y int) bool {
	a := &p.a
	u, v := &a.units[x], &p.b.units[y]
	if !u.is(pole) || !v.is(pole) || u.marker == v.marker || a.links[x] != equal {
		return false
	}
	for n := x + 1; n <= x+reach; n++ {
		if a.shares(n) && a.units[n].marker == v.marker && a.partner(n).marker == u.marker {
			return true
		}
	}
	return false
}

// findExchange looks for two names of which each acts in one sentence and is acted
// on in the other, wherever they stand. Opposite or mutual verbs explain that.
func (p *pair) findExchange() {
	a, b := &p.a, &p.b
	mutual := func(u unit) bool { return u.sense.Use&lang.Mutual != 0 && u.kind == word }
	if len(p.found) > 0 || slices.Contains(a.links[:len(a.units)], opposite) {
		return
	}
	for x := range a.units {
		if !a.shares(x) || a.part(x) != doer || b.part(int(a.partners[x])) != undergoer {
			continue
		}
		for n := range a.units {
			if !a.shares(n) || distance(n, x) > 3*reach || a.part(n) != undergoer || b.part(int(a.partners[n])) != doer || slices.ContainsFunc(a.units, mutual) || slices.ContainsFunc(b.units, mutual) {
				continue
			}
			ground := otherActor
			if a.shares(a.verbOf(x)) || b.shares(b.verbOf(int(a.partners[n]))) || a.units[n].is(pole) && a.units[n].marker == a.partner(x).marker {
				ground = otherRoles
			}
			p.found = append(p.found, clash{x, int(a.partners[n]), ground})
			return
		}
	}
}

// findTurn looks for a party that something goes to on one side and comes from on
// the other: "lent to A", "on loan from A".
func (p *pair) findTurn() {
	a := &p.a
	for x := range a.units {
		if len(p.found) > 0 || !a.shares(x) {
			continue
		}
		u, v := &a.units[x], a.partner(x)
		if u.kind <= name && u.is(pole) && v.is(pole) && u.marker != v.marker && !u.is(compared|repeated) && !v.is(compared|repeated) {
			p.add(a, x, int(a.partners[x]), otherRoles)
		}
	}
}

// findVoice looks in two openings for one subject that acts on a party on one side,
// and is acted on by it on the other: "A rammed B", "A was struck by B".
func (p *pair) findVoice() {
	for _, s := range [2]*side{&p.a, &p.b} {
		acts := s.other.mainVerb()
		if !p.opening || len(p.found) > 0 || acts < 0 || s.other.units[acts].is(passive) || s.other.links[acts] == opposite {
			continue
		}
		for by := range s.units {
			u := &s.units[by]
			if s.shares(by) && u.is(agent) && u.kind <= name && !u.is(repeated) && int(s.partners[by]) > acts && !s.partner(by).is(agent) && s.sharesSubject(by, acts) {
				p.add(s, by, int(s.partners[by]), otherRoles)
				return
			}
		}
	}
}

// sharesSubject reports whether something of the kind of the agent at by precedes
// its passive verb, and also the other side's verb at acts.
func (s *side) sharesSubject(by, acts int) bool {
	suffers := by
	for suffers >= 0 && !s.units[suffers].is(passive) {
		suffers--
	}
	for x := range max(suffers, 0) {
		if s.shares(x) && s.units[x].kind == s.units[by].kind && !s.units[x].is(agent|repeated) && int(s.partners[x]) < acts {
			return true
		}
	}
	return false
}

// crossed reports whether one name acts on another on this side, and is acted on
// by it on the other, whatever the verbs.
func (s *side) crossed() bool {
	party := func(x int) bool {
		return s.shares(x) && s.units[x].kind == name && !s.units[x].is(placed|repeated) && !s.partner(x).is(placed|repeated)
	}
	for x := range s.units {
		for n := x + 2; n <= x+reach+1 && party(x); n++ {
			if party(n) && s.acts(x, n) && s.other.acts(int(s.partners[n]), int(s.partners[x])) {
				return true
			}
		}
	}
	return false
}

// acts reports whether unit x precedes unit n, with an active verb between them
// that is neither mutual nor the opposite of the other side's.
func (s *side) acts(x, n int) bool {
	return x < n && !slices.Contains(s.links[x+1:n], opposite) && !slices.ContainsFunc(s.units[x+1:n], func(u unit) bool { return u.is(passive) }) &&
		slices.ContainsFunc(s.units[x+1:n], func(u unit) bool { return u.is(verb) && u.sense.Use&lang.Mutual == 0 })
}

// verbOf returns the place of the word that follows the name at x in its clause, or -1.
func (s *side) verbOf(x int) int {
	for n := s.step(x, 1); n >= 0 && s.units[n].clause == s.units[x].clause; n = s.step(n, 1) {
		if u := &s.units[n]; u.kind == word {
			return n
		} else if u.kind == name && u.marker != s.units[x].marker {
			break
		}
	}
	return -1
}

// part tells from its neighbours whether the name at x acts or is acted on.
func (s *side) part(x int) role {
	u := &s.units[x]
	if u.kind != name || u.is(repeated) {
		return bystander
	}
	v := s.verbOf(x)
	switch {
	case u.is(agent):
		return doer
	case v >= 0 && s.units[v].is(passive) && u.marker < 0:
		return undergoer
	case v >= 0 && s.units[v].is(verb) && !u.is(placed):
		return doer
	case u.is(placed):
		return bystander
	case u.marker >= 0 || slices.ContainsFunc(s.units[:x], func(w unit) bool { return w.is(verb) && w.clause == u.clause }):
		return undergoer
	}
	return bystander
}
