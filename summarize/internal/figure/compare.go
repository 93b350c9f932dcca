package figure

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// pair is two claims whose figures disagree. Its methods ask if they are about
// the same thing, and any doubt says no.
type pair struct {
	*finder
	a, b claim
	// cosine is how alike the two sentences are.
	cosine float32
}

// Cosines at which two sentences are on one point, and near enough to one
// wording that lesser doubts fall away.
const (
	onePoint   = 0.4
	oneWording = 0.6
)

func (p *pair) sameFact() bool {
	a, b := &p.a, &p.b
	if a.partial || b.partial || !p.sameScale() || !sameNoun(a, b) || !p.sameTime() || p.rivals() {
		return false
	}
	ofA, ofB := a.context(), b.context()
	shared := min(sharedWith(a, ofA, b), sharedWith(b, ofB, a))
	share := float32(shared) / float32(max(min(len(ofA), len(ofB)), 1))
	weak := read.Aside
	if !a.isToll() {
		weak |= read.Quoted // people speak loosely of figures
	}
	switch {
	case (a.amongOthers(b) || b.amongOthers(a)) && (p.cosine < oneWording || !slices.Equal(a.neighbours(1), b.neighbours(1))):
		return false
	case p.cosine < oneWording && (p.flags(a.index)|p.flags(b.index))&weak != 0:
		return false
	case a.negated() != b.negated(), a.sums(b), b.sums(a):
		return false
	case a.Kind == Date && p.cosine < onePoint && (!a.follows(b) || !b.follows(a)):
		return false
	case a.isToll():
		return p.cosine >= tollCosine || p.bothOpen()
	case a.Kind == Count && a.words[a.noun].Role == numeral.None && min(a.value, b.value) >= 20 && shared >= 1 && p.bothOpen():
		return true
	case a.Kind == Score && shared >= 2 && p.bothOpen():
		return true
	case !sameSubject(a, ofA, b) && !sameSubject(b, ofB, a):
		return false
	case a.Kind == Date && a.unit != dayOfYear, a.at(a.noun).Role == numeral.Measure:
		return shared >= 2 && share >= 0.7 && sameNeighbour(a, b)
	case a.Kind == Count:
		return shared >= 1 && share >= 0.5 && (shared >= 2 || p.cosine >= onePoint)
	}
	if p.cosine >= 0.5 && sameNeighbour(a, b) {
		return true
	}
	return shared >= 2 && share >= 0.5 && (p.cosine >= onePoint || sameNeighbour(a, b))
}

// sameScale rules out figures so far apart that one is likely a part of the
// other, unless the sentences are worded alike.
func (p *pair) sameScale() bool {
	const widest = 3.5
	return p.a.Kind == Date || p.a.Kind == Score || p.cosine >= oneWording ||
		max(p.a.value, p.b.value) <= widest*min(p.a.value, p.b.value)
}

// bothOpen reports whether both claims open reports of one event, where a count
// is that event's however it is worded.
func (p *pair) bothOpen() bool {
	return max(p.corpus.Position(p.a.index), p.corpus.Position(p.b.index)) < opening && p.related(p.a.index, p.b.index)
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

// sameSubject reports whether the other sentence holds the clause's first
// word, or the figure itself opens the clause.
func sameSubject(c *claim, context []int, other *claim) bool {
	return len(context) > 0 && (other.holds(c.words[context[0]].Term()) || context[0] > c.last)
}

// sameNeighbour reports whether the nearest plain word of one figure is within
// the two nearest on either side of the other.
func sameNeighbour(a, b *claim) bool {
	near := func(c, other *claim) bool {
		own := c.neighbours(1)
		return len(own) > 0 && slices.Contains(other.neighbours(2), own[0])
	}
	return near(a, b) || near(b, a)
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
		return a.isToll() && a.value < 2*b.value && b.value < 2*a.value
	}
	return a.words[a.noun].Term() == b.words[b.noun].Term()
}

// sameTime reports whether nothing places the two figures at different times.
func (p *pair) sameTime() bool {
	a, b := &p.a, &p.b
	if a.timed(b) || b.timed(a) || a.Kind == Date && (a.saidOn(a.Figure) || b.saidOn(b.Figure)) || p.overtaken() {
		return false
	}
	// Another date with another figure is another event.
	if a.Kind == Date && (a.unit == year || p.cosine < oneWording) && a.hasOwnAmount(b) && b.hasOwnAmount(a) {
		return false
	}
	for _, unit := range []string{year, month, dayOfYear, weekday} {
		ofA, ofB := a.dates(unit), b.dates(unit)
		switch {
		case a.Kind == Date && a.unit == unit:
		case unit == year && (len(ofA) > 0) != (len(ofB) > 0) && p.cosine < oneWording && (a.Kind != Score || !p.bothOpen()):
			return false
		case len(ofA) > 0 && len(ofB) > 0 && !slices.ContainsFunc(ofA, func(v float64) bool { return slices.Contains(ofB, v) }):
			return false
		}
	}
	return true
}

// overtaken reports whether the articles' dates explain the two figures. On
// another day "Tuesday" is another day and readings have moved, and a toll
// that has fallen is of something else.
func (p *pair) overtaken() bool {
	a, b := &p.a, &p.b
	x, y := p.published(a.index), p.published(b.index)
	const day = 24 * time.Hour
	if x.IsZero() || y.IsZero() || x.Sub(y).Abs() < day {
		return false
	}
	switch {
	case a.unit == dayOfYear && a.value == 100*float64(x.Month())+float64(x.Day()) && b.value == 100*float64(y.Month())+float64(y.Day()):
		return true // each gives its own date
	case a.unit == weekday || a.at(a.noun).Role == numeral.Measure:
		return true
	case p.cosine >= oneWording, len(a.dates(year)) > 0 && slices.Equal(a.dates(year), b.dates(year)):
		return false
	case a.isToll():
		return x.Before(y) != (a.value < b.value) || x.Sub(y).Abs() > 30*day
	}
	return a.unit != dayOfYear && x.Sub(y).Abs() > 2*day
}

// rivals reports whether the sentences are about different people, places or
// things.
func (p *pair) rivals() bool {
	a, b := &p.a, &p.b
	namesA, namesB := a.names(b), b.names(a)
	if len(namesA) > 0 && len(namesB) > 0 || p.strangers(a, namesA, b) || p.strangers(b, namesB, a) {
		return true
	}
	if !a.isToll() && (a.narrowed(b) || b.narrowed(a) || a.otherRelation(b)) {
		return true
	}
	// One word stands in the other's slot: "Exports rose", "Imports rose".
	for _, x := range a.unshared(a.context(), b) {
		for _, y := range b.unshared(b.context(), a) {
			if a.alike(x-1, b, y-1) && a.alike(x+1, b, y+1) && (!a.isToll() || a.words[x].Capital() || b.words[y].Capital()) {
				return true
			}
		}
	}
	return false
}

// strangers reports whether the figure's clause has a name that the other
// article has not used by the time of its own claim.
func (p *pair) strangers(c *claim, names []int, other *claim) bool {
	const reach = 40 // sentences
	first := max(other.index-p.corpus.Position(other.index), other.index-reach)
	used := p.corpus.Terms.Span(first, min(other.index+2, p.article(other.index).End))
	if c.isToll() && 2*c.value < other.value { // the toll of one place, unless the other report opens with that place
		used = p.corpus.Terms.Row(p.article(other.index).First)
	}
	return p.cosine < oneWording && slices.ContainsFunc(names, func(n int) bool {
		return n >= c.from && n <= c.to && !slices.Contains(used, c.words[n].Term())
	})
}

// bothKnown reports whether either article gives the other's figure too, which
// shows that they are about different things. Sentences worded alike, and the
// tolls that open two reports, are past that doubt.
func (p *pair) bothKnown() bool {
	if p.cosine >= oneWording || p.a.isToll() && p.cosine >= tollCosine && p.bothOpen() {
		return false
	}
	return p.alsoGives(p.b.sentence, &p.a) || p.alsoGives(p.a.sentence, &p.b)
}
