package match

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Dispute is a point on which two sentences conflict.
type Dispute struct {
	// Kind is "date", "statement" or that of a figure.
	Kind  string
	Sides [2]Words
	// Update is set when the second side is a later article's toll, which has grown or
	// counts the missing.
	Update bool

	point point
}

// Words are those of a sentence that another disputes.
type Words struct {
	Sentence int32
	// Start and End are byte offsets into the sentence.
	Start, End int
}

// point identifies a dispute whatever sentences tell it.
type point struct {
	kind, unit string
	low, high  float64
}

// disputes returns the clashes that can be shown: two tolls of one event, or the one
// thing in which two sentences of about one day are unlike.
func (p *pair) disputes(clashes []clash, likeness float32) (found []Dispute) {
	if p.Sentences[p.a.sentence].Article == p.Sentences[p.b.sentence].Article {
		return nil
	}
	// Names that change places do so around every verb.
	if len(clashes) > 1 && !slices.ContainsFunc(clashes, func(c clash) bool { return c.cause != otherRoles }) {
		clashes = clashes[:1]
	}
	for _, c := range clashes {
		if f := p.a.units[c.x].figure; c.cause == otherFigure && f != nil && f.Toll() {
			if p.oneToll(c, likeness) {
				found = append(found, p.dispute(c))
			}
		} else if len(clashes) == 1 && distance(p.daysLater(), 0) <= 1 && p.alikeBut(c) {
			found = append(found, p.dispute(c))
		}
	}
	return found
}

// alikeBut reports whether two sentences say one thing, but for a clash. Any sign of
// another subject, time or part says no.
func (p *pair) alikeBut(c clash) bool {
	a, b := &p.a, &p.b
	sharedA, ownA := a.count()
	sharedB, ownB := b.count()
	shared, own := min(sharedA, sharedB), ownA+ownB
	if c.cause < otherSense {
		own -= 2 // the clashing units
	}
	isName := func(u *unit) bool { return u.kind == name }
	switch {
	case shared < 2 || a.hedged != b.hedged || a.limited(c.x) || b.limited(c.y):
		return false
	case c.cause == otherName:
		return own == 0 && shared >= 3 && !p.usedByOther(a, c.x) && !p.usedByOther(b, c.y)
	case own > shared+1 || p.foreign(a, isName) && p.foreign(b, isName):
		return false
	case c.cause == otherDate:
		return a.units[c.x].is(denied) == b.units[c.y].is(denied) && !p.otherSubjects(c)
	case !p.sameTime():
		return false
	case c.cause == otherFigure:
		// A name of one's own, where the other has words of its own, may be another occasion.
		elsewhere := min(ownA, ownB) > 1 && (p.foreign(a, isName) || p.foreign(b, isName))
		return a.units[c.x].kind == number && own == 0 || a.units[c.x].kind == amount && !elsewhere && p.oneQuantity(c)
	}
	return p.sameTense() && (!a.owns(isName) || !b.owns(isName)) && (c.cause == otherRoles || p.oneStatement(c, own))
}

// oneStatement reports whether an opposite or a denial turns the statement itself round,
// in sentences that have so many other units of their own. Words are far more often
// opposed by chance than figures are.
func (p *pair) oneStatement(c clash, own int) bool {
	const mostOwnInDenial = 4
	a, b := &p.a, &p.b
	u, v := &a.units[c.x], &b.units[c.y]
	switch {
	case p.crossed(c) || !u.is(verb) && !v.is(verb) && own > 1:
		return false
	case a.links[c.x] == opposite:
		// A noun after a preposition sets the scene, and does not oppose a verb.
		aside := func(noun, other *unit) bool { return noun.marker >= 0 && !noun.is(verb) && other.is(verb) }
		return !aside(u, v) && !aside(v, u) && u.is(denied) == v.is(denied) && (!a.ownsComplement(c.x) || !b.ownsComplement(c.y))
	}
	return !a.ownsVerbBefore(c.x) && !b.ownsVerbBefore(c.y) && own <= mostOwnInDenial
}

// crossed reports whether two names change sides around a clash that no passive
// explains, as in "A sold more than B" and "B sold fewer than A".
func (p *pair) crossed(c clash) bool {
	a := &p.a
	var forth, back bool
	for x, u := range a.units {
		if a.shares(x) && u.kind == name && !u.is(placed) {
			y := int(a.partners[x])
			forth, back = forth || x < c.x && y > c.y, back || x > c.x && y < c.y
		}
	}
	return forth && back && a.units[c.x].is(passive) == p.b.units[c.y].is(passive)
}

// oneQuantity reports whether two figures measure one thing.
func (p *pair) oneQuantity(c clash) bool {
	const widest = 2 // times; a figure much smaller than another is mostly a part of it
	a, b := &p.a, &p.b
	u, v := &a.units[c.x], &b.units[c.y]
	f, g := u.figure, v.figure
	isVerb := func(w *unit) bool { return w.is(verb) }
	beside := func(figure *unit) func(*unit) bool {
		return func(w *unit) bool { return w != figure && (w.clause == figure.clause || w.start < figure.start) }
	}
	switch {
	case u.is(denied) != v.is(denied) || a.sums(c.x, g) || b.sums(c.y, f):
		return false
	case p.daysLater() != 0 && f.Kind == figure.Count && f.Unit == "", f.Hedge == lang.RoleOver && f.Value < g.Value, g.Hedge == lang.RoleOver && g.Value < f.Value:
		return false // a count moves from day to day, and "more than" leaves room
	case f.Kind == figure.Count && p.noun(a, c.x) < 0 && p.noun(b, c.y) < 0 && a.owns(isVerb) && b.owns(isVerb):
		return false // "12 others left", "10 others died"
	case u.marker != v.marker && u.is(directed) != v.is(directed) && u.is(agent) != v.is(agent): // "rose to", "rose by"
		return false
	case f.Kind == figure.Clock && slices.ContainsFunc(a.units, func(u unit) bool { return u.entry.Use&lang.Limit != 0 }):
		return false // a timetable has many
	case !a.owns(beside(u)) && !b.owns(beside(v)):
		return true
	}
	sized := f.Kind != figure.Clock && f.Kind != figure.Score
	return (!sized || max(f.Value, g.Value) <= widest*min(f.Value, g.Value)) && !p.otherSubjects(c) && !a.qualified(c.x) && !b.qualified(c.y)
}

// qualified reports whether a word of the side's own narrows a shared one beside
// figure x, as in "$9m in punitive damages".
func (s *side) qualified(x int) bool {
	for _, n := range [...]int{s.step(x, -1), s.step(x, 1)} {
		for _, m := range [...]int{n - 1, n + 1} {
			if s.own(n) && s.units[n].kind == word && !s.units[n].is(verb) && m != x && s.shares(m) && s.adjacent(min(n, m)) {
				return true
			}
		}
	}
	return false
}

// otherSubjects reports whether the sentences open with rival names or nouns, or one
// with a word more than the other: "Exports", "Imports"; "Unemployment", "Youth unemployment".
func (p *pair) otherSubjects(c clash) bool {
	for _, s := range [2]*side{&p.a, &p.b} {
		x, y := s.step(-1, 1), s.other.step(-1, 1)
		if x < 0 || y < 0 || s.shares(x) || s.units[x].kind > name || s.units[x].marker >= 0 {
			continue
		}
		beforeClash := s == &p.a && s.step(x, 1) == c.x && s.other.step(y, 1) == c.y
		rival := !s.other.shares(y) && s.other.units[y].kind <= name && (s.sameSlot(x, y) || beforeClash)
		narrower := s.units[x].kind == word && s.shares(x+1) && int(s.partners[x+1]) == y && s.adjacent(x)
		if rival || narrower {
			return true
		}
	}
	return false
}

// foreign reports whether a side has a unit that passes a test, and that the other's article never uses.
func (p *pair) foreign(s *side, test func(*unit) bool) bool {
	return s.owns(func(u *unit) bool { return test(u) && p.usesIn(u.key, s.other.sentence) == 0 })
}

// ownsVerbBefore reports whether a verb of the side's own may govern unit x, as in "spare no effort".
func (s *side) ownsVerbBefore(x int) bool {
	return s.owns(func(u *unit) bool { return u.is(verb) && u.start < s.units[x].end })
}

// ownsComplement reports whether a word of the side's own may complete the verb at x, as in "found him liable".
func (s *side) ownsComplement(x int) bool {
	v := &s.units[x]
	return s.owns(func(u *unit) bool { return u.kind == word && u.start > v.start && u.clause == v.clause && u.marker < 0 })
}

// limited reports whether the clause of unit x has a word of its own such as "earlier" or "each".
func (s *side) limited(x int) bool {
	for n := max(x-reach, 0); n < min(len(s.units), x+reach); n++ {
		if u := &s.units[n]; u.clause == s.units[x].clause && u.entry.Use&lang.Limit != 0 && s.links[n] == alone && !u.is(light) {
			return true
		}
	}
	return false
}

// sums reports whether figure x and another in its sentence add up to a total.
func (s *side) sums(x int, total *figure.Figure) bool {
	f := s.units[x].figure
	return s.owns(func(u *unit) bool {
		return u.kind == amount && u.figure != f && u.figure.Kind == f.Kind && u.figure.Value+f.Value == total.Value
	})
}

// rivalDates reports whether each sentence has a date of one kind that the other lacks.
func (p *pair) rivalDates() bool {
	for k := weekday; k <= year; k++ {
		if is := func(u *unit) bool { return u.kind == k }; p.a.owns(is) && p.b.owns(is) {
			return true
		}
	}
	return false
}

// daysLater is how much later the second article is than the first, or 0 if unknown.
func (p *pair) daysLater() int {
	first, second := p.ArticleOf(p.a.sentence).Day, p.ArticleOf(p.b.sentence).Day
	if first.IsZero() || second.IsZero() {
		return 0
	}
	return int(second.Sub(first) / (24 * time.Hour))
}

// dispute describes a clash.
func (p *pair) dispute(c clash) Dispute {
	u, v := p.a.units[c.x], p.b.units[c.y]
	if c.cause == otherRoles && u.is(verb) {
		u, v = p.a.actor(c.x), p.b.actor(c.y)
	}
	d := Dispute{Kind: "statement", Sides: [2]Words{{p.a.sentence, int(u.start), int(u.end)}, {p.b.sentence, int(v.start), int(v.end)}}}
	x, y := float64(u.key), float64(v.key)
	switch {
	case c.cause == otherDate:
		d.Kind = "date"
	case u.kind == number:
		d.Kind = string(figure.Count)
	case u.kind == amount && c.cause == otherFigure:
		x, y, d.Kind, d.point.unit = u.figure.Value, v.figure.Value, string(u.figure.Kind), u.figure.Unit
		if u.figure.Kind == figure.Clock {
			d.Kind = "date"
		}
		days := p.daysLater()
		d.Update = u.figure.Toll() && days != 0 && (days > 0 == (y > x) || u.figure.Unit == figure.Missing)
		if d.Update && days < 0 {
			slices.Reverse(d.Sides[:])
		}
	}
	d.point = point{d.Kind, d.point.unit, min(x, y), max(x, y)}
	return d
}

// actor returns the whole name or noun that does the verb at x.
func (s *side) actor(x int) (actor unit) {
	for n, u := range s.units {
		switch {
		case actor.end > 0 && actor.end+1 == u.start && u.kind == actor.kind && n < x && !u.is(verb):
			actor.end = u.end
		case s.role(x, n) == doer && s.shares(n):
			actor = u
		}
	}
	return actor
}
