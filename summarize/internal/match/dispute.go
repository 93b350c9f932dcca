package match

import (
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Dispute is a point on which two sentences conflict.
type Dispute struct {
	// Kind is "date", "statement" or that of a figure.
	Kind  string
	Sides [2]Words
	// Update is set when the second side is a later article's grown toll.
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

// dispute describes a clash.
func (p *pair) dispute(c clash) Dispute {
	u, v := &p.a.units[c.x], &p.b.units[c.y]
	d := Dispute{Kind: "statement"}
	if c.ground == otherRoles && u.kind == word {
		u, v = p.a.actor(c.x), p.b.actor(c.y)
	}
	d.Sides = [2]Words{{p.a.sentence, int(u.start), int(u.end)}, {p.b.sentence, int(v.start), int(v.end)}}
	x, y := float64(u.key), float64(v.key)
	switch c.ground {
	case otherDate:
		d.Kind = "date"
	case otherFigure:
		if d.Kind = string(figure.Count); u.kind == number {
			break
		}
		x, y, d.Kind, d.point.unit = u.figure.Value, v.figure.Value, string(u.figure.Kind), u.figure.Unit
		if u.figure.Kind == figure.Clock {
			d.Kind = "date"
		}
		days := p.daysLater()
		d.Update = u.figure.Toll() && u.figure.Unit != figure.Missing && days != 0 && days > 0 == (y > x)
		if d.Update && days < 0 {
			slices.Reverse(d.Sides[:])
		}
	}
	d.point = point{d.Kind, d.point.unit, min(x, y), max(x, y)}
	return d
}

// actor returns the shared unit nearest the verb at x that does it, or else the verb.
func (s *side) actor(x int) *unit {
	for by := 1; by <= 2*reach; by++ {
		for _, n := range [...]int{x - by, x + by} {
			if s.shares(n) && s.role(x, n) == doer {
				actor := s.units[n]
				for m := n - 1; m >= 0 && actor.kind == name && s.units[m].kind == name && s.units[m].end+1 == actor.start; m-- {
					actor.start = s.units[m].start
				}
				for m := n + 1; m < len(s.units) && actor.kind == name && s.units[m].kind == name && s.units[m].start == actor.end+1; m++ {
					actor.end = s.units[m].end
				}
				return &actor
			}
		}
	}
	return &s.units[x]
}

// daysLater is how much later the second article is than the first, or 0 if unknown.
func (p *pair) daysLater() int {
	first, second := p.corpus.ArticleOf(p.a.sentence).Day, p.corpus.ArticleOf(p.b.sentence).Day
	if first.IsZero() || second.IsZero() {
		return 0
	}
	return int(second.Sub(first) / (24 * time.Hour))
}

// disputed reports whether a clash is about one thing, so that it can be shown.
// Any sign of another subject, time or part says no.
func (p *pair) disputed(c clash, likeness float32) bool {
	a, b := &p.a, &p.b
	u, v := &a.units[c.x], &b.units[c.y]
	if p.corpus.Sentences[a.sentence].Article == p.corpus.Sentences[b.sentence].Article || u.is(doubted) != v.is(doubted) && c.ground != otherFigure {
		return false
	}
	if c.ground == otherName {
		sharedA, ownA := a.count()
		_, ownB := b.count()
		return ownA+ownB == 2 && sharedA >= 3 && !p.usedByOther(a, c.x) && !p.usedByOther(b, c.y) && !strings.HasPrefix(a.words(u), b.words(v)[:1])
	}
	if c.ground == otherActor || p.rivalNames() && (!p.opening || p.a.namesAnother() && p.b.namesAnother()) || c.ground != otherDate && p.rivalDates() || !p.opening && (a.limited(c.x) || b.limited(c.y)) {
		return false
	}
	parallel := p.parallel(c, likeness)
	switch {
	case c.ground == otherFigure && u.kind == amount:
		return p.sameQuantity(c, likeness, parallel) && p.sameTime()
	case c.ground == otherDate:
		return parallel && !p.both(isNumber) && (u.kind != weekday || distance(p.daysLater(), 0) <= 1 && p.close())
	case c.ground == otherSense && p.converse:
		return false // one team goes through, and the other goes out
	case p.both(isNumber) && c.ground == otherSense && (a.links[c.x] != opposite || p.otherSubjects()):
		return false // "40% want it, 55% do not"
	}
	return parallel && p.sameTime()
}

// parallel reports whether the two sentences say little but what they share, and
// the clash. Words are far more often opposed by chance than figures are.
func (p *pair) parallel(c clash, likeness float32) bool {
	sharedA, ownA := p.a.count()
	sharedB, ownB := p.b.count()
	shared, fewer, more := min(sharedA, sharedB), min(ownA, ownB), max(ownA, ownB)
	switch {
	case shared < 2:
		return false
	case p.opening && distance(p.daysLater(), 0) <= 7:
		return likeness >= 0.35 && fewer <= shared+2
	case likeness < 0.4 || !p.little() && p.a.beside(c.x, c.y) < 2:
		return false
	case c.ground < otherSense:
		return 2*(fewer-1) <= shared
	}
	return likeness >= 0.7 && fewer+more <= 4 && fewer+more <= shared
}

// otherSubjects reports whether the sentences open with opposites, or one with a
// word more than the other: "Exports", "Imports"; "Unemployment", "Youth unemployment".
func (p *pair) otherSubjects() bool {
	for _, s := range [2]*side{&p.a, &p.b} {
		x, y := s.step(-1, 1), s.other.step(-1, 1)
		if x < 0 || s.units[x].kind != word || s.units[x].is(verb) {
			continue
		}
		if s.links[x] == opposite || s.own(x) && s.shares(x+1) && int(s.partners[x+1]) == y && s.units[x].end+1 == s.units[x+1].start && s.units[x].marker < 0 {
			return true
		}
	}
	return false
}

// limited reports whether the clause of unit x has a word of its own such as "earlier" or "each".
func (s *side) limited(x int) bool {
	for n := max(x-reach, 0); n < min(len(s.units), x+reach); n++ {
		if u := &s.units[n]; u.clause == s.units[x].clause && u.sense.Use&lang.Limit != 0 && s.links[n] == alone && !u.is(light) {
			return true
		}
	}
	return false
}

// sameTime reports whether the dates of the two sentences, if both have any, overlap.
func (p *pair) sameTime() bool {
	ofA, ofB := date.In(p.corpus, p.a.sentence), date.In(p.corpus, p.b.sentence)
	return len(ofA) == 0 || len(ofB) == 0 || slices.ContainsFunc(ofA, func(x date.Date) bool {
		return slices.ContainsFunc(ofB, func(y date.Date) bool { return x.Holds(y.From) || y.Holds(x.From) })
	})
}

// sameQuantity reports whether two figures that disagree measure one thing.
func (p *pair) sameQuantity(c clash, likeness float32, parallel bool) bool {
	a, b := &p.a, &p.b
	u, v := &a.units[c.x], &b.units[c.y]
	f, g := u.figure, v.figure
	switch {
	case u.is(denied) != v.is(denied), u.is(doubted) != v.is(doubted) && f.Toll(), b.owns(func(w *unit) bool { return w.kind == number && w.term == u.term }), a.owns(func(w *unit) bool { return w.kind == number && w.term == v.term }), a.sums(c.x, g), b.sums(c.y, f), (a.among(c.x) || b.among(c.y)) && !a.follows(c.x, c.y):
		return false
	case f.Toll() && f.Unit == g.Unit:
		return likeness >= sure && !a.partOf(c.x, g) && !b.partOf(c.y, f) || p.oneToll(c, likeness)
	case f.Unit == figure.Age && g.Unit == figure.Age && a.shares(c.x-1) && a.units[c.x-1].kind == name && int(a.partners[c.x-1]) == c.y-1:
		return distance(p.daysLater(), 0) <= 7
	case p.daysLater() != 0 && f.Reading:
		return false
	case f.Unit != g.Unit, u.marker != v.marker && u.is(pole) != v.is(pole) && u.is(agent) != v.is(agent): // "rose to", "rose by"
		return false
	case f.Kind == figure.Clock && slices.ContainsFunc(a.units, func(u unit) bool { return u.sense.Use&lang.Limit != 0 }):
		return false // a timetable has many
	}
	return parallel && !p.otherSubjects() && !slices.ContainsFunc(p.found, func(c clash) bool { return c.ground >= otherName }) && !p.rivalWords(c)
}

// rivalWords reports whether each figure's clause has a word of its own in the
// same place. A count's noun says what it measures, so only another subject or verb matters.
func (p *pair) rivalWords(c clash) bool {
	a, b := &p.a, &p.b
	rival := func(s *side, x, of int) bool {
		u := &s.units[x]
		return s.own(x) && u.kind <= name && u.clause == s.units[of].clause && (s.units[of].figure.Noun < 0 || u.is(verb) || s.step(x, -1) < 0)
	}
	for x := range a.units {
		for y := 0; y < len(b.units) && rival(a, x, c.x); y++ {
			if rival(b, y, c.y) && a.units[x].is(verb) == b.units[y].is(verb) && (a.adjoins(x, y) || a.follows(x, y)) {
				return true
			}
		}
	}
	return false
}

// earlyToll is how many sentences a report takes to give its own toll.
const earlyToll = 4

// oneToll reports whether two tolls in sentences that are not much alike are of
// one event. Reports give their own event's toll early, and it seldom falls.
func (p *pair) oneToll(c clash, likeness float32) bool {
	const widest, longest = 3.5, 30 // times, days
	f, g, days := p.a.units[c.x].figure, p.b.units[c.y].figure, p.daysLater()
	for _, s := range [2]*side{&p.a, &p.b} {
		if s.owns(func(u *unit) bool { return u.kind == year || u.is(doubted) }) || p.corpus.Language(s.sentence).Class(p.corpus.Tokens.Row(s.sentence)[0].In(s.text))&lang.Pointer != 0 {
			return false
		}
	}
	leads := max(p.corpus.Position(p.a.sentence), p.corpus.Position(p.b.sentence)) < earlyToll
	return (likeness >= 0.2 || leads && !p.strangers()) && max(f.Value, g.Value) <= widest*min(f.Value, g.Value) && !p.a.partOf(c.x, g) && !p.b.partOf(c.y, f) &&
		(days == 0 || days > 0 == (g.Value > f.Value) && distance(days, 0) <= longest)
}

// partOf reports whether toll x is far below another, and is that of a place of its own.
func (s *side) partOf(x int, total *figure.Figure) bool {
	return 2*s.units[x].figure.Value < total.Value && s.owns(func(u *unit) bool { return u.kind == name && u.marker >= 0 })
}

// follows reports whether units x and y of the two sides come after one shared unit, or both first.
func (s *side) follows(x, y int) bool {
	n, m := s.step(x, -1), s.other.step(y, -1)
	return n < 0 && m < 0 || n >= 0 && s.links[n] != alone && int(s.partners[n]) == m
}

// sums reports whether figure x and another in its sentence add up to a total.
func (s *side) sums(x int, total *figure.Figure) bool {
	f := s.units[x].figure
	return s.owns(func(u *unit) bool {
		return u.kind == amount && u.figure != f && u.figure.Kind == f.Kind && u.figure.Value+f.Value == total.Value
	})
}

// among reports whether the sentence has another figure of its own of the same sort as x.
func (s *side) among(x int) bool {
	f := s.units[x].figure
	return s.owns(func(u *unit) bool {
		return u.kind == amount && u.figure != f && u.figure.Kind == f.Kind && u.figure.Unit == f.Unit
	})
}
