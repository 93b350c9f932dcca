// Package history follows a story through its articles' dates: how a quantity
// moved, and which sentences later articles have overtaken.
package history

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// Tracker works only when asked. It is not safe for concurrent use.
type Tracker struct {
	corpus  *corpus.Corpus
	matcher *match.Matcher
	// first and last are the days of the earliest and latest articles.
	first, last time.Time
	places      map[int32]bool // by term
	// tolls maps a sentence with an old toll to the one with the latest. It is nil until needed.
	tolls map[int32]int32
}

// New returns a tracker for a corpus whose strays have been left out.
func New(c *corpus.Corpus, m *match.Matcher) *Tracker {
	t := &Tracker{corpus: c, matcher: m, places: map[int32]bool{}}
	for n := range c.Articles {
		if a := &c.Articles[n]; !a.Day.IsZero() && a.LeftOut == "" {
			if t.first.IsZero() || a.Day.Before(t.first) {
				t.first = a.Day
			}
			if a.Day.After(t.last) {
				t.last = a.Day
			}
		}
	}
	return t
}

// History is one quantity over time.
type History struct {
	// Label says what is measured, and where if the sources say: "dead (Sorrey)".
	Label  string
	Points []Point
}

// Point is a figure as an article gave it on its day.
type Point struct {
	Sentence int32
	Day      time.Time
	Figure   figure.Figure
	// Disputed is set when another point of that day gives another figure.
	Disputed bool
}

// Histories returns the quantities that moved between days, the longest first.
// It leaves out the sentences that skip reports.
func (t *Tracker) Histories(ctx context.Context, skip func(int32) bool) []History {
	var histories []History
	var followed []*series
	for _, s := range t.follow(ctx, func(i int32) bool { return !skip(i) }) {
		if points := s.points(); moved(points) {
			histories, followed = append(histories, History{s.label, points}), append(followed, s)
		}
	}
	for n, s := range followed {
		if slices.ContainsFunc(followed, func(o *series) bool { return o != s && o.label == s.label }) {
			histories[n].Label += t.qualifier(s)
		}
	}
	slices.SortStableFunc(histories, func(a, b History) int { return len(b.Points) - len(a.Points) })
	return histories
}

// points gives each figure of each day once, and none that only rounds the one before.
func (s *series) points() (points []Point) {
	for n := range s.readings {
		p := s.readings[n].Point
		if len(points) > 0 && restates(&p.Figure, &points[len(points)-1].Figure) {
			continue
		}
		day := len(points)
		for day > 0 && points[day-1].Day.Equal(p.Day) {
			day--
		}
		if slices.ContainsFunc(points[day:], func(q Point) bool { return q.Figure.Value == p.Figure.Value }) {
			continue
		}
		others := slices.DeleteFunc(points[day:], func(q Point) bool { return restates(&q.Figure, &p.Figure) })
		for q := range others {
			others[q].Disputed, p.Disputed = true, true
		}
		points = points[:day+len(others)]
		points = append(points, p)
	}
	return points
}

// restates reports whether f is g or a rounding of it, and so no news.
func restates(f, g *figure.Figure) bool {
	round := f.Value >= 20 && math.Mod(f.Value, 10) == 0
	return f.Value == g.Value || round && (f.Value < g.Value && f.Hedge == lang.RoleOver || f.Agrees(g) && (f.Value < g.Value || f.Hedge == lang.RoleAbout))
}

func moved(points []Point) bool { return !points[0].Day.Equal(points[len(points)-1].Day) }

// qualifier tells a series from others with its label, by what it counts or where.
func (t *Tracker) qualifier(s *series) string {
	var words []string
	for _, wanted := range append([]int32{s.noun}, s.places...) {
		for _, r := range s.readings {
			sentence := t.sentence(r.Sentence)
			last := slices.IndexFunc(sentence.tokens, func(t corpus.Token) bool { return t.Term() == wanted })
			if last < 0 {
				continue
			}
			first := last
			for sentence.continues(first) {
				first--
			}
			name := read.Display(sentence.text[sentence.tokens[first].Start():sentence.tokens[last].End()])
			possessive := t.corpus.Language(r.Sentence).Possessive()
			words = append(words, strings.TrimSuffix(strings.ReplaceAll(name, "’", "'"), possessive))
			break
		}
	}
	if words == nil {
		return ""
	}
	return " (" + strings.Join(words, ", ") + ")"
}

// Span returns the days of the earliest and the latest article, or zeros.
func (t *Tracker) Span() (first, last time.Time) { return t.first, t.last }
