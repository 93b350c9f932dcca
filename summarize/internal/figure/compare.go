package figure

import (
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
)

// claim is a figure in its sentence, with the words around it.
type claim struct {
	*sentence
	*Figure
	// from and to bound its clause, in words.
	from, to int
}

// clauseReach is the most words on each side of a figure that are its context.
const clauseReach = 9

func newClaim(s *sentence, f *Figure) claim {
	c := claim{s, f, f.first, max(f.last, f.noun)}
	// A clause of fewer than three words of its own, like ", killing 12,", leans on the one before.
	for c.to+1 < len(s.words) && c.to-f.last < clauseReach && !s.words[c.to+1].Paused() {
		c.to++
	}
	for c.from > 0 && f.first-c.from < clauseReach && (!s.words[c.from].Paused() || len(c.context()) < 2) {
		c.from--
	}
	return c
}

// plain reports whether word n carries meaning and is not part of a figure.
func (s *sentence) plain(n int) bool {
	w := s.at(n)
	return n >= 0 && n < len(s.words) && !w.Stop() && !w.figure && (w.Role == numeral.None || w.Role == numeral.Contest)
}

// context lists the plain words of the clause, other than the noun counted.
func (c *claim) context() []int {
	var places []int
	for n := c.from; n <= c.to; n++ {
		if c.plain(n) && n != c.noun {
			places = append(places, n)
		}
	}
	return places
}

// pair is two claims whose figures disagree. Its methods ask if they are about
// the same thing, and any doubt says no.
type pair struct {
	*finder
	a, b claim
	// cosine is how alike the two sentences are.
	cosine float32
}

func (p *pair) sameFact() bool {
	a, b := &p.a, &p.b
	if a.partial || b.partial || !sameNoun(a, b) || !p.sameTime() || p.rivals() {
		return false
	}
	ofA, ofB := a.context(), b.context()
	sharedA, sharedB := sharedWith(a, ofA, b), sharedWith(b, ofB, a)
	shared := min(sharedA, sharedB)
	share := float32(shared) / float32(max(min(len(ofA), len(ofB)), 1))
	switch {
	case a.Kind == Count && a.unit != "":
		return p.cosine >= tollCosine || p.bothOpen()
	case !sameSubject(a, ofA, b) && !sameSubject(b, ofB, a):
		return false
	case a.Kind == Date && a.unit != dayOfYear, a.at(a.noun).Role == numeral.Measure:
		return shared >= 2 && share >= 0.7 && sameNeighbour(a, b)
	case a.Kind == Count:
		return shared >= 1 && share >= 0.5 && (shared >= 2 || p.cosine >= 0.4)
	}
	return shared >= 2 && share >= 0.5 && (p.cosine >= 0.5 || sameNeighbour(a, b))
}

const tollCosine = 0.2

// bothOpen reports whether both claims open reports of one event, where a toll
// is that event's however it is worded.
func (p *pair) bothOpen() bool {
	const opening = 3 // sentences
	return p.corpus.Position(p.a.index) < opening && p.corpus.Position(p.b.index) < opening && p.related(p.a.index, p.b.index)
}

// sharedWith counts the words at the given places that the other clause holds.
func sharedWith(c *claim, places []int, other *claim) (shared int) {
	for _, n := range places {
		if slices.ContainsFunc(other.words[other.from:other.to+1], func(w word) bool { return w.Term() == c.words[n].Term() }) {
			shared++
		}
	}
	return shared
}

// sameSubject reports whether the other sentence holds the clause's first word.
func sameSubject(c *claim, context []int, other *claim) bool {
	return len(context) > 0 && (other.holds(c.words[context[0]].Term()) || context[0] > c.last)
}

// sameNeighbour reports whether the nearest plain word before one figure is
// within the two nearest on either side of the other.
func sameNeighbour(a, b *claim) bool {
	near := func(c, other *claim) bool {
		own := c.neighbours(1)
		return len(own) > 0 && slices.Contains(other.neighbours(2), own[0])
	}
	return near(a, b) || near(b, a)
}

// neighbours returns the terms of up to n plain words before the figure,
// nearest first, and then of up to n after it.
func (c *claim) neighbours(n int) []int32 {
	context := c.context()
	split, _ := slices.BinarySearch(context, c.first)
	var terms []int32
	for _, at := range slices.Backward(context[max(split-n, 0):split]) {
		terms = append(terms, c.words[at].Term())
	}
	for _, at := range context[split:min(split+n, len(context))] {
		terms = append(terms, c.words[at].Term())
	}
	return terms
}

// sameNoun reports whether two counts count the same thing.
func sameNoun(a, b *claim) bool {
	if a.Kind != Count {
		return true
	}
	anyone := func(c *claim) bool { return c.noun < 0 || c.words[c.noun].Role == numeral.Person }
	switch {
	case a.qualified(b) || b.qualified(a):
		return false
	case anyone(a) && anyone(b):
		return true
	case anyone(a) || anyone(b):
		return a.unit != "" && a.value < 2*b.value && b.value < 2*a.value
	}
	return a.words[a.noun].Term() == b.words[b.noun].Term()
}

// qualified reports whether a word between the number and its noun narrows it
// in a way that the other sentence does not, as in "12 foreign workers".
func (c *claim) qualified(other *claim) bool {
	for n := c.last + 1; n < c.noun; n++ {
		if !other.holds(c.words[n].Term()) {
			return true
		}
	}
	return false
}

// sameTime reports whether nothing places the two figures at different times.
func (p *pair) sameTime() bool {
	a, b := &p.a, &p.b
	toll := a.Kind == Count && a.unit != ""
	if a.timed(b) || b.timed(a) || a.Kind == Date && (a.ofReport() || b.ofReport()) {
		return false
	}
	// Days apart, "Tuesday" is another day, and prices and counts have moved.
	if x, y := p.published(a.index), p.published(b.index); !x.IsZero() && !y.IsZero() {
		if apart := x.Sub(y).Abs(); apart > 0 && a.unit == weekday || apart > 24*time.Hour && !toll && p.cosine < 0.6 {
			return false
		}
	}
	for _, unit := range []string{year, month, dayOfYear, weekday} {
		ofA, ofB := a.dates(unit), b.dates(unit)
		switch {
		case a.Kind == Date && a.unit == unit:
		case unit == year && (len(ofA) > 0) != (len(ofB) > 0) && p.cosine < 0.6:
			return false
		case len(ofA) > 0 && len(ofB) > 0 && !slices.ContainsFunc(ofA, func(v float64) bool { return slices.Contains(ofB, v) }):
			return false
		}
	}
	return true
}

// timed reports whether the clause has a word such as "earlier" or "each"
// that the other sentence lacks.
func (c *claim) timed(other *claim) bool {
	return slices.ContainsFunc(c.words[c.from:c.to+1], func(w word) bool {
		return (w.Role == numeral.Time || w.Role == numeral.Part && w.start > c.End && w.start <= c.at(max(c.last, c.noun)+1).start) && !other.holds(w.Term())
	})
}

// ofReport reports whether a date is that on which something was said.
func (c *claim) ofReport() bool { return c.saidOn(c.Figure) }

func (s *sentence) saidOn(date *Figure) bool {
	return s.at(date.first-1).Role == numeral.Speech || s.at(date.first-2).Role == numeral.Speech && s.at(date.first-1).Stop()
}

// dates lists the sentence's dates of one unit, other than those of a report.
func (s *sentence) dates(unit string) (values []float64) {
	for i := range s.figures {
		if f := &s.figures[i]; f.Kind == Date && f.unit == unit && !s.saidOn(f) {
			values = append(values, f.value)
		}
	}
	return values
}

// rivals reports whether each clause names someone or somewhere that the
// other sentence does not, or one has a different thing in the other's slot.
func (p *pair) rivals() bool {
	a, b := &p.a, &p.b
	onlyA, onlyB := a.unshared(b), b.unshared(a)
	if slices.ContainsFunc(onlyA, a.isName) && slices.ContainsFunc(onlyB, b.isName) {
		return true
	}
	for _, x := range onlyA {
		for _, y := range onlyB {
			if a.alike(x-1, b, y-1) && a.alike(x+1, b, y+1) && (a.isThing(x) || b.isThing(y)) {
				return true
			}
		}
	}
	return false
}

// unshared lists the context words that the other sentence lacks.
func (c *claim) unshared(other *claim) []int {
	return slices.DeleteFunc(c.context(), func(n int) bool { return other.holds(c.words[n].Term()) })
}

func (c *claim) isName(n int) bool { return n > 0 && c.words[n].Capital() }

// isThing tells a noun from a verb as well as can be done without a grammar:
// by a capital, a plural, or a function word just before it.
func (c *claim) isThing(n int) bool {
	return c.words[n].Capital() || !c.english || strings.HasSuffix(c.spelling(n), "s")
}

// alike reports whether two places hold the same term, or both a figure, or
// are both outside their sentences.
func (c *claim) alike(n int, other *claim, m int) bool {
	x, y := c.at(n), other.at(m)
	return x.figure && y.figure || x.Term() == y.Term() && (x.end == 0) == (y.end == 0)
}
