package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
)

// link is how a unit stands to its partner in the other sentence.
type link uint8

const (
	alone link = iota
	equal
	synonym
	opposite
	akin // spelt much alike
)

// side is one claim of a pair, with the partner of each of its units.
type side struct {
	*claim
	links    [mostTokens]link
	partners [mostTokens]uint8
	other    *side
}

// pair is two claims with their units aligned.
type pair struct {
	*Matcher
	a, b side
	// first and second are on the two sentences while their features are found.
	first, second *probe
	loose         [][2]uint8 // places of units whose signatures meet
	found         []clash
}

// align pairs the units of two sentences: those that are equal, then synonyms,
// then opposites. The result is valid until the next call.
func (m *Matcher) align(i, j int32) *pair {
	p := m.pair
	a, b := &p.a, &p.b
	a.claim, b.claim, a.other, b.other = m.claim(i), m.claim(j), b, a
	clear(a.links[:len(a.units)])
	clear(b.links[:len(b.units)])
	p.loose = p.loose[:0]
	for x := range a.units {
		u, others := &a.units[x], b.units
		for y := range others {
			switch v := &others[y]; {
			case u.signature&v.signature == 0:
			case (u.key == v.key || u.kind > particle && v.kind > particle) && u.equals(v):
				a.join(x, y, equal)
			case u.root == v.root || u.entry.Lines&v.entry.Lines != 0:
				p.loose = append(p.loose, [2]uint8{uint8(x), uint8(y)})
			}
		}
	}
	for _, l := range [...]link{synonym, opposite, akin} {
		for _, at := range p.loose {
			if x, y := int(at[0]), int(at[1]); a.links[x] == alone && b.links[y] == alone && p.linked(x, y, l) {
				a.join(x, y, l)
			}
		}
	}
	return p
}

// linked reports whether two units that are not equal have a looser link.
func (p *pair) linked(x, y int, l link) bool {
	a, b := &p.a, &p.b
	u, v := &a.units[x], &b.units[y]
	switch {
	case u.kind > particle || v.kind > particle || (u.kind == name) != (v.kind == name):
		return false
	case l == synonym:
		return u.kind != name && u.entry.Synonym(&v.entry.Sense)
	case l == opposite:
		return u.entry.Opposite(&v.entry.Sense) && !u.is(counted) && !v.is(counted) && (a.adjoins(x, y) || u.kind != name && a.beside(x, y) > 1)
	}
	return u.root != 0 && u.root == v.root && (u.kind == word || oneLetterMore(a.words(u), b.words(v)))
}

// oneLetterMore reports whether two names differ as "India" and "Indian" do.
func oneLetterMore(a, b string) bool {
	return a[:len(a)-1] == b || b[:len(b)-1] == a
}

// equals reports whether two units say the same.
func (u *unit) equals(v *unit) bool {
	switch {
	case u.kind == amount && v.kind == amount:
		return commensurate(u.figure, v.figure) && u.figure.Agrees(v.figure)
	case u.kind == month && v.kind == day:
		return u.key == v.key/100
	case u.kind == day && v.kind == month:
		return v.equals(u)
	case u.kind == word && v.kind == word && u.entry != v.entry && u.entry.Opposite(&v.entry.Sense): // "turned down", "turned up"
		return u.key == v.key && u.entry.Synonym(&v.entry.Sense)
	}
	return u.key == v.key && (u.kind == v.kind || u.kind <= name && v.kind <= name)
}

// commensurate reports whether two figures may measure one thing. A count whose
// unit was not found may be a toll or an age.
func commensurate(f, g *figure.Figure) bool {
	return f.Kind == g.Kind && (f.Unit == g.Unit || f.Kind == figure.Count && (f.Unit == "" || g.Unit == ""))
}

func (s *side) join(x, y int, l link) {
	if s.links[x] == alone {
		s.links[x], s.partners[x] = l, uint8(y)
	}
	if s.other.links[y] == alone {
		s.other.links[y], s.other.partners[y] = l, uint8(x)
	}
}

// partner returns the unit that unit x is aligned with.
func (s *side) partner(x int) *unit { return &s.other.units[s.partners[x]] }

// shares reports whether unit x tells something that the other sentence tells too.
func (s *side) shares(x int) bool {
	return x >= 0 && x < len(s.units) && s.links[x] != alone && s.links[x] != opposite && s.units[x].tells()
}

// own reports whether unit x tells something that the other sentence does not.
func (s *side) own(x int) bool {
	return x >= 0 && x < len(s.units) && s.links[x] == alone && s.units[x].tells() && !s.units[x].is(counted)
}

// owns reports whether the side has a unit of its own that passes a test.
func (s *side) owns(test func(*unit) bool) bool {
	for x := range s.units {
		if s.own(x) && test(&s.units[x]) {
			return true
		}
	}
	return false
}

// reach is how many units on each side of one are its surroundings.
const reach = 4

// beside counts the units near x whose partners are near y of the other side.
func (s *side) beside(x, y int) (shared int) {
	for n := max(x-reach, 0); n <= x+reach; n++ {
		if n != x && s.shares(n) && int(s.partners[n]) != y && distance(int(s.partners[n]), y) <= reach {
			shared++
		}
	}
	return shared
}

func distance(x, y int) int { return max(x-y, y-x) }

// step returns the place of the next unit that tells something, before x or
// after it, or -1.
func (s *side) step(x, by int) int {
	for x += by; x >= 0 && x < len(s.units); x += by {
		if s.units[x].tells() {
			return x
		}
	}
	return -1
}

// sameSlot reports whether unit x has the neighbours that y has on the other side.
func (s *side) sameSlot(x, y int) bool {
	same := func(by int) bool {
		n, m := s.step(x, by), s.other.step(y, by)
		return n < 0 && m < 0 || s.shares(n) && int(s.partners[n]) == m
	}
	return same(-1) && same(1)
}

// count returns how many telling units the side shares, and how many are its own.
func (s *side) count() (shared, own int) {
	for x := range s.units {
		switch {
		case s.shares(x):
			shared++
		case s.own(x):
			own++
		}
	}
	return shared, own
}

// usedByOther reports whether the other side's article has the term of unit x.
func (p *pair) usedByOther(s *side, x int) bool {
	return p.usesIn(s.units[x].key, s.other.sentence) > 0
}

// mainVerb returns the place of the first verb that tells something, or -1.
func (s *side) mainVerb() int {
	return slices.IndexFunc(s.units, func(u unit) bool { return u.is(verb) && u.tells() })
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

// adjacent reports whether only a space parts unit x from the next.
func (s *side) adjacent(x int) bool { return s.units[x].end+1 == s.units[x+1].start }

// sharePhrase reports whether both sentences close with the same four units, of
// which two are no names. A long sentence often ends on a fact of its own.
func (p *pair) sharePhrase() bool {
	a, b := &p.a, &p.b
	x, y, words := len(a.units), len(b.units), 0
	for range 4 {
		if x, y = a.step(x, -1), b.step(y, -1); x < 0 || y < 0 || !a.units[x].equals(&b.units[y]) {
			return false
		}
		if a.units[x].kind != name {
			words++
		}
	}
	return words >= 2
}
