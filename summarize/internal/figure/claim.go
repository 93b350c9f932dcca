package figure

import (
	"slices"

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
	for c.to+1 < len(s.words) && c.to-f.last < clauseReach && !s.words[c.to+1].Paused() {
		c.to++
	}
	// A clause with next to no words of its own, like ", killing 12,", leans on the one before.
	for c.from > 0 && f.first-c.from < clauseReach && (!s.words[c.from].Paused() || len(c.context()) < 2) {
		c.from--
	}
	return c
}

func (c *claim) isToll() bool { return c.Kind == Count && c.unit != "" }

// plain reports whether word n carries meaning and is not part of a figure.
func (s *sentence) plain(n int) bool {
	w := s.at(n)
	return w.end > 0 && !w.Stop() && !w.figure && (w.Role == numeral.None || w.Role == numeral.Contest)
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

// unshared lists those of the given words that the other sentence lacks.
func (c *claim) unshared(places []int, other *claim) []int {
	return slices.DeleteFunc(places, func(n int) bool { return other.holds(c.words[n].Term()) })
}

// statement bounds the part of the sentence that is not its attribution: it
// leaves out "Mayor Lind said" and ", said Mayor Lind".
func (c *claim) statement() (from, to int) {
	from, to = 0, len(c.words)
	for n, w := range c.words {
		if w.Role != numeral.Speech {
			continue
		}
		start := n
		for start > 0 && !c.words[start].Paused() {
			start--
		}
		if n < c.first && start == 0 {
			from = n + 1
		} else if start > c.last {
			return from, start
		}
	}
	return from, to
}

// names lists the last word of each name in the statement that the other
// sentence lacks.
func (c *claim) names(other *claim) []int {
	var places []int
	from, to := c.statement()
	for n := max(from, 1); n < to; n++ {
		first := n
		for n < to && c.plain(n) && c.words[n].Capital() {
			n++
		}
		if n > first && !other.holds(c.words[n-1].Term()) && !other.endsName(c.words[first].Term()) {
			places = append(places, n-1)
		}
	}
	return places
}

// endsName reports whether the sentence holds a term with no capitalised word
// after it. "New York" and "New Delhi" share a word, but not a name.
func (s *sentence) endsName(t int32) bool {
	for n, w := range s.words {
		if w.Term() == t && (!s.joined(n+1) || !s.words[n+1].Capital()) {
			return true
		}
	}
	return false
}

// amongOthers reports whether the sentence has another figure of the same sort
// that the other sentence does not give, so that it is unclear which to compare.
func (c *claim) amongOthers(other *claim) bool {
	return slices.ContainsFunc(c.figures, func(f Figure) bool {
		return f.first != c.first && f.Kind == c.Kind && f.unit == c.unit && !other.gives(&f) &&
			(f.Kind != Count || f.unit != "" || c.at(f.noun).Term() == c.at(c.noun).Term())
	})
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

// timed reports whether the clause has a word such as "earlier", or the figure
// is followed by one such as "each", that the other sentence lacks.
func (c *claim) timed(other *claim) bool {
	for n := c.from; n <= c.to; n++ {
		w := c.words[n]
		if (w.Role == numeral.Time || w.Role == numeral.Part && n == max(c.last, c.noun)+1) && !other.holds(w.Term()) {
			return true
		}
	}
	return false
}

// negated reports whether the clause holds a word like "not".
func (c *claim) negated() bool {
	return slices.ContainsFunc(c.words[c.from:c.to+1], func(w word) bool { return w.Role == numeral.Negation })
}

// sums reports whether the figure and another in its sentence add up to the
// other claim's.
func (c *claim) sums(other *claim) bool {
	return c.Kind != Date && slices.ContainsFunc(c.figures, func(f Figure) bool {
		return f.first != c.first && f.Kind == c.Kind && (f.unit == c.unit || f.unit == "") && f.value+c.value == other.value
	})
}

// follows reports whether the other sentence holds the figure's nearest word.
func (c *claim) follows(other *claim) bool {
	nearest := c.neighbours(1)
	return len(nearest) > 0 && other.holds(nearest[0])
}

// saidOn reports whether a date is that on which something was said.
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

// hasOwnAmount reports whether the sentence has a figure, other than a date,
// that the other does not give.
func (c *claim) hasOwnAmount(other *claim) bool {
	return slices.ContainsFunc(c.figures, func(f Figure) bool { return f.Kind != Date && !other.gives(&f) })
}

// narrowed reports whether the sentence opens with one more word before the
// other's opening words, as in "Core inflation was".
func (c *claim) narrowed(other *claim) bool {
	return c.plain(0) && other.plain(0) && c.alike(1, other, 0) && c.alike(2, other, 1)
}

// otherRelation reports whether one verb takes the two figures with different
// function words, as in "rose to" and "rose by".
func (c *claim) otherRelation(other *claim) bool {
	x, y := c.first-1, other.first-1
	return c.Kind != Date && c.at(x).Stop() && other.at(y).Stop() && !c.alike(x, other, y) &&
		c.hedge == numeral.None && other.hedge == numeral.None && c.plain(x-1) && c.alike(x-1, other, y-1) &&
		(c.at(x).Role == numeral.Range || other.at(y).Role == numeral.Range)
}

// alike reports whether two places hold the same term, or both a figure, or
// are both outside their sentences.
func (c *claim) alike(n int, other *claim, m int) bool {
	x, y := c.at(n), other.at(m)
	return x.figure && y.figure || x.Term() == y.Term() && (x.end == 0) == (y.end == 0)
}
