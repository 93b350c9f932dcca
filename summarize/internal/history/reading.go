package history

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// reading is a Point with what tells which quantity it measures.
type reading struct {
	Point
	label string
	// noun is the term counted, or -1 for people in general.
	noun int32
	// places holds the last term of each name that says where.
	places []int32
	// around holds the places of its article's opening and of the sentence before. For
	// money it holds the names of its own sentence.
	around []int32
	// incident is the day on which it happened, if it is one incident's.
	incident time.Time
	// largest is set when its article gives no greater figure under its label, and
	// leads when its sentence gives that one.
	largest, leads bool
	// running is set for a count so far, and total for one that is called the total.
	running, total bool
}

// label names what a figure measures, or is empty if that is not followed.
func (s *sentence) label(f *figure.Figure) string {
	from, to := s.clause(f)
	at := -1
	switch {
	case f.Toll():
		return f.Unit
	case f.Kind == figure.Count && f.Unit == "":
		at = s.find(count, f.Last+1, min(f.Last+5, to))
		if at > 0 && slices.ContainsFunc(s.tokens[f.Last+1:at], func(t corpus.Token) bool { return t.Is(term.Number) }) {
			return ""
		}
	case f.Kind == figure.Money:
		if at = s.find(money, f.Last+1, min(f.Last+4, to)); at < 0 {
			at = s.find(money, max(f.First-10, from), f.First)
		}
		if at >= 0 && at+1 < to && !s.tokens[at+1].Is(term.Stop|term.Number|term.Capital) && at+1 != f.First {
			return "" // "the bid committee"
		}
	}
	if at < 0 {
		return ""
	}
	return s.entry(at).label
}

// reports reports whether a figure is given as a present fact.
func (s *sentence) reports(f *figure.Figure) bool {
	from, to := s.clause(f)
	if old := s.find(former, 0, to); old >= 0 && s.find(running, old, f.First) < 0 {
		return false
	}
	return f.Kind == figure.Money || s.find(guess, from, min(f.Last+6, to)) < 0
}

// besideTheDead reports whether a figure seems a part only for following another
// kind of toll: "18 died. Another 120 are missing."
func (t *Tracker) besideTheDead(i int32, s *sentence, f *figure.Figure) bool {
	const reach = 3
	again := func(g figure.Figure) bool { return g.Unit == f.Unit && g != *f }
	return f.Toll() && f.Unit != figure.Dead && s.find(further, f.First-reach, f.First) >= 0 &&
		!slices.ContainsFunc(t.matcher.Figures.Of(i), again) && !slices.ContainsFunc(t.matcher.Figures.Of(max(i-1, 0)), again)
}

// appendReadings adds the figures of sentence i that report a quantity as it stands.
func (t *Tracker) appendReadings(readings []reading, i int32) []reading {
	s, day := t.sentence(i), t.corpus.ArticleOf(i).Day
	figures := t.matcher.Figures.Of(i)
	for n := range figures {
		f := &figures[n]
		r := reading{Point: Point{Sentence: i, Day: day, Figure: *f}, label: s.label(f), noun: -1}
		from, to := s.clause(f)
		if r.label == "" || f.Partial && !t.besideTheDead(i, &s, f) || f.Value < 2 || !s.reports(f) {
			continue
		}
		r.total = s.find(total, from, to) >= 0 || n == len(figures)-1 && s.find(total, to, len(s.tokens)) >= 0
		r.running = r.total || s.find(running, from, to) >= 0
		if !t.placeInTime(&r, &s) {
			continue
		}
		if f.Kind == figure.Count && f.Noun >= 0 && !s.tokens[f.Noun].Is(term.Casualty) && s.entry(f.Noun).cue&count == 0 {
			if l := t.corpus.Language(i); l.Meaning(l.Fold(s.tokens[f.Noun].In(s.text))).Role != lang.RolePerson {
				r.noun = s.tokens[f.Noun].Term()
			}
		}
		if f.Kind == figure.Money {
			if slices.ContainsFunc(figures, func(g figure.Figure) bool {
				return g != *f && !g.Partial && s.label(&g) == r.label && g.First > f.First
			}) {
				continue // "raised its bid from $4m to $5m"
			}
			r.around = s.names()
		} else if r.places = t.placesOf(&s, f); r.places == nil {
			r.around = t.placesAround(i)
		}
		readings = append(readings, r)
	}
	return readings
}

// placeInTime sets a reading's incident. It reports false for a figure from
// before the story: "the worst since 1954, when 300 died".
func (t *Tracker) placeInTime(r *reading, s *sentence) bool {
	from, to := s.clause(&r.Figure)
	old := func(d date.Date) bool {
		return t.first.Sub(d.Last()) > longestGap || d.Precision == date.Year && d.Last().Before(r.Day)
	}
	dates := date.In(t.corpus, r.Sentence)
	if len(dates) == 0 && !r.running && t.corpus.Position(r.Sentence) > 0 {
		return !slices.ContainsFunc(date.In(t.corpus, r.Sentence-1), old)
	}
	for _, d := range dates {
		const reach = 7 // words
		if d.Spoken || d.Token >= to || d.EndToken < from-reach && d.Token > 1 {
			continue
		}
		if old(d) {
			return false
		}
		if d.Precision == date.Day && r.Figure.Toll() && !d.Aside && !r.running && d.EndToken > r.Figure.First-reach && s.find(apart, d.EndToken, r.Figure.First) < 0 {
			r.incident = d.From
		}
	}
	return true
}
