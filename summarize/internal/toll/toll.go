// Package toll finds each article's headline figure for the dead, the injured and
// the like, and follows those figures from day to day.
package toll

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Reading is a toll as an article gave it on its day.
type Reading struct {
	Sentence int32
	Day      time.Time
	// Kind is "dead", "injured", "missing", "homeless" or the like.
	Kind   string
	Figure figure.Figure
	// Disputed is set, in a series, when another article of that day gives another figure.
	Disputed bool

	// places and names hold the last term of each name of its sentence.
	places, names []int32
	// incident is the day on which it happened, if it is one incident's.
	incident time.Time
}

// Tracker reads an article's tolls when first asked. It is not safe for concurrent use.
type Tracker struct {
	*annotate.Document
	// first is the day of the earliest article, or zero.
	first     time.Time
	headlines map[int32][]Reading // by article
	series    [][]Reading         // of all the sentences, once asked for
}

// New returns a tracker.
func New(d *annotate.Document) *Tracker {
	first, _ := d.Days()
	return &Tracker{Document: d, first: first, headlines: map[int32][]Reading{}}
}

// Headlines returns an article's largest toll of each kind.
func (t *Tracker) Headlines(article int32) []Reading {
	const mostRead = 400 // sentences
	headlines, found := t.headlines[article]
	if found {
		return headlines
	}
	a := &t.Articles[article]
	for i := a.First; i < min(a.End, a.First+mostRead); i++ {
		// Further down, counts of other things than casualties are mostly background.
		if holds := t.Sentences[i].Holds; holds&term.Casualty == 0 && (holds&term.Counted == 0 || !t.InOpening(i)) {
			continue
		}
		for _, f := range t.Figures(i) {
			r, ok := t.read(i, &f)
			if !ok {
				continue
			}
			if at := slices.IndexFunc(headlines, func(h Reading) bool { return h.Kind == r.Kind }); at < 0 {
				headlines = append(headlines, r)
			} else if f.Value > headlines[at].Figure.Value {
				headlines[at] = r
			}
		}
	}
	t.headlines[article] = headlines
	return headlines
}

// Headline returns a figure of sentence i as a reading, if it gives its article's headline toll.
func (t *Tracker) Headline(i int32, f *figure.Figure) (Reading, bool) {
	r, ok := t.read(i, f)
	return r, ok && slices.ContainsFunc(t.Headlines(t.Sentences[i].Article), func(h Reading) bool {
		return h.Kind == r.Kind && h.Figure.Value == f.Value
	})
}

// Continues reports whether two readings, the later one second, may count one thing.
// Any sign of another event, or of a part, says no.
func (t *Tracker) Continues(a, b *Reading) bool {
	gap := b.Day.Sub(a.Day)
	if a.Day.IsZero() || b.Day.IsZero() {
		gap = 0
	}
	// Only the missing are ever found to be far fewer. A toll that soars takes a day to
	// do so, leads the first report, and is early in the second.
	const steepestFall, steepestRise = 0.5, 4
	early := t.Position(a.Sentence) == 0 && t.InOpening(b.Sentence)
	ratio := b.Figure.Value / a.Figure.Value
	soars := ratio > steepestRise && (gap == 0 || !early)
	falls := gap == 0 && 1/ratio > steepestRise || gap > 0 && ratio < steepestFall && a.Kind != figure.Missing
	otherDay := !a.Day.IsZero() && b.incident.After(a.Day) || !a.incident.IsZero() && !a.incident.Equal(b.incident)
	switch {
	case a.Kind != b.Kind || gap > longestGap || soars || falls, !b.incident.IsZero() && otherDay:
		return false
	case slices.ContainsFunc(a.names, func(name int32) bool { return slices.Contains(b.names, name) }):
		return true // a storm keeps its name from place to place
	}
	return !t.rivals(a, b, a.places, b.places) && !t.rivals(a, b, a.names, b.names) &&
		!t.rivals(a, b, slices.Concat(a.places, a.names), slices.Concat(b.places, b.names))
}

// rivals reports whether both readings have such names, and neither's article opens with the other's.
func (t *Tracker) rivals(a, b *Reading, ofA, ofB []int32) bool {
	foreign := func(names []int32, to *Reading) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, func(name int32) bool {
			return slices.Contains(t.Terms.Row(t.ArticleOf(to.Sentence).First), name) || slices.Contains(t.Terms.Row(to.Sentence), name)
		})
	}
	return foreign(ofA, b) && foreign(ofB, a)
}

// Series returns, for each kind whose toll moved between days, the headline figures
// of the story by day, the longest series first. It leaves out the sentences that skip reports.
func (t *Tracker) Series(ctx context.Context, skip func(int32) bool) (all [][]Reading) {
	for _, chain := range t.chains(ctx, skip) {
		points := distinct(chain)
		moved := !points[0].Day.Equal(points[len(points)-1].Day)
		if moved && !slices.ContainsFunc(all, func(s []Reading) bool { return s[0].Kind == points[0].Kind }) {
			all = append(all, points)
		}
	}
	slices.SortStableFunc(all, func(a, b []Reading) int { return len(b) - len(a) })
	return all
}

// chains sorts the dated articles' headline figures into runs that continue each
// other, the longest first. The longest of a kind is the story's. If no article has
// a date, the figures are taken to have risen.
func (t *Tracker) chains(ctx context.Context, skip func(int32) bool) (chains [][]Reading) {
	const mostOpen = 64 // the chains that a reading is tried against, which bounds the work
	var readings []Reading
	for n := range int32(len(t.Articles)) {
		if a := &t.Articles[n]; a.Day.IsZero() == t.first.IsZero() && a.LeftOut == "" && ctx.Err() == nil {
			readings = append(readings, t.Headlines(n)...)
		}
	}
	readings = slices.DeleteFunc(readings, func(r Reading) bool { return skip(r.Sentence) })
	slices.SortStableFunc(readings, func(a, b Reading) int {
		if a.Day.IsZero() {
			return cmp.Compare(a.Figure.Value, b.Figure.Value)
		}
		return a.Day.Compare(b.Day)
	})
	for _, r := range readings {
		open := chains[max(len(chains)-mostOpen, 0):]
		if at := slices.IndexFunc(open, func(chain []Reading) bool { return t.Continues(&chain[len(chain)-1], &r) }); at >= 0 {
			open[at] = append(open[at], r)
		} else {
			chains = append(chains, []Reading{r})
		}
	}
	slices.SortStableFunc(chains, func(a, b []Reading) int { return len(b) - len(a) })
	return chains
}

// distinct leaves out the figures that only repeat or round the one before, and
// marks those of one day that differ.
func distinct(chain []Reading) (points []Reading) {
	for _, r := range chain {
		sameDay := slices.IndexFunc(points, func(p Reading) bool { return p.Day.Equal(r.Day) })
		if sameDay < 0 {
			sameDay = len(points)
		}
		recent := points[max(min(sameDay, len(points)-1), 0):]
		if slices.ContainsFunc(recent, func(p Reading) bool { return restates(&r.Figure, &p.Figure) }) {
			continue
		}
		points = append(points, r)
		for n := sameDay; n < len(points) && len(points)-sameDay > 1; n++ {
			points[n].Disputed = true
		}
	}
	return points
}

// restates reports whether f is g or a rounding of it, and so no news.
func restates(f, g *figure.Figure) bool {
	round := f.Value >= 20 && math.Mod(f.Value, 10) == 0
	bounds := f.Value < g.Value && f.Hedge == lang.RoleOver
	rounds := f.Agrees(g) && (f.Value < g.Value || f.Hedge == lang.RoleAbout)
	return f.Value == g.Value || round && (bounds || rounds)
}

// Overtaken returns the sentence with the latest toll, if sentence i gives one of
// casualties that has since moved, or else -1.
func (t *Tracker) Overtaken(ctx context.Context, i int32) int32 {
	s := &t.Sentences[i]
	if s.Holds&term.Number == 0 || s.Holds&term.Casualty == 0 {
		return -1
	}
	for _, f := range t.Figures(i) {
		if !f.Toll() {
			continue
		}
		if t.series == nil {
			t.series = t.chains(ctx, func(int32) bool { return false })
		}
		gives := func(r Reading) bool {
			return t.Sentences[r.Sentence].Article == s.Article && r.Kind == f.Unit && r.Figure.Value == f.Value
		}
		for _, chain := range t.series {
			if at := slices.IndexFunc(chain, gives); at >= 0 {
				last := latest(chain)
				risen := t.first.IsZero() && last.Figure.Value > f.Value && last.Kind != figure.Missing
				if risen || last.Day.After(chain[at].Day) && last.Figure.Value != f.Value {
					return last.Sentence
				}
			}
		}
	}
	return -1
}

// latest returns the last day's largest figure that is news.
func latest(chain []Reading) Reading {
	points := distinct(chain)
	last := points[len(points)-1]
	for _, p := range points {
		if p.Day.Equal(last.Day) && p.Figure.Value > last.Figure.Value {
			last = p
		}
	}
	return last
}
