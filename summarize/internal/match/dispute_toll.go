package match

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
)

// oneToll reports whether two tolls are their articles' figures for one event. Sentences
// that are not much alike must be early in their articles, and give a toll that has not
// fallen from one day to another.
func (p *pair) oneToll(c clash, likeness float32) bool {
	a, b, days := &p.a, &p.b, p.daysLater()
	f, g := a.units[c.x].figure, b.units[c.y].figure
	early := p.InOpening(a.sentence) && p.InOpening(b.sentence)
	fell := days != 0 && days > 0 != (g.Value > f.Value) && f.Unit != figure.Missing
	if likeness < onPoint && (!early || fell) || a.sums(c.x, g) || b.sums(c.y, f) {
		return false
	}
	larger := a
	if g.Value > f.Value {
		larger = b
	}
	// The smaller may be the toll of a place that it alone names.
	farBelow := days == 0 && max(f.Value, g.Value) > 1.5*min(f.Value, g.Value)
	if larger.other.namesAnother() && (farBelow || larger.namesAnother()) || larger.addsPlace() || days == 0 && p.rivalDates() {
		return false
	}
	first, okFirst := p.Tolls.Headline(a.sentence, f)
	second, okSecond := p.Tolls.Headline(b.sentence, g)
	if days < 0 {
		first, second = second, first
	}
	return okFirst && okSecond && p.Tolls.Continues(&first, &second)
}

// namesAnother reports whether the side has a name of its own that is more than a
// modifier, such as "Swedish" in "a Swedish hall".
func (s *side) namesAnother() bool {
	for x, u := range s.units {
		modifies := x+1 < len(s.units) && s.adjacent(x) && s.units[x+1].kind <= name && !s.units[x+1].is(verb|counted)
		if s.own(x) && u.kind == name && !modifies {
			return true
		}
	}
	return false
}

// addsPlace reports whether "and" joins a name of the side's own to another, so that its figure may be a sum.
func (s *side) addsPlace() bool {
	for x := 1; x < len(s.units); x++ {
		u, v := &s.units[x-1], &s.units[x]
		joined := u.kind == name && v.kind == name && u.clause != v.clause
		if joined && (s.own(x-1) || s.own(x)) && strings.ContainsFunc(s.text[u.end:v.start], unicode.IsLetter) {
			return true
		}
	}
	return false
}
