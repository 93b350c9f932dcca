package history

import (
	"context"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// longestGap is the longest silence after which a figure still continues another.
const longestGap = 45 * 24 * time.Hour

// series is the readings of one quantity, by day.
type series struct {
	label    string
	noun     int32
	places   []int32
	readings []reading
}

func (s *series) latest() *reading { return &s.readings[len(s.readings)-1] }

// follow sorts the figures of the wanted sentences into series.
func (t *Tracker) follow(ctx context.Context, wanted func(int32) bool) (all []*series) {
	const mostOpen = 64 // the series that a reading is tried against, which bounds the work
	for n, r := range t.readings(ctx, wanted) {
		if corpus.Cancelled(ctx, n) {
			return nil
		}
		var best *series
		bestFit := none
		for _, s := range all[max(len(all)-mostOpen, 0):] {
			if fit := t.fit(s, &r); fit > bestFit || fit == bestFit && fit > none && s.latest().Figure.Value > best.latest().Figure.Value {
				best, bestFit = s, fit
			}
		}
		if best == nil {
			best = &series{label: r.label, noun: r.noun}
			all = append(all, best)
		}
		if best.readings = append(best.readings, r); best.places == nil {
			best.places = r.places
		}
	}
	return all
}

// readings returns the figures of the dated articles, by day and then by position.
func (t *Tracker) readings(ctx context.Context, wanted func(int32) bool) (all []reading) {
	c := t.corpus
	for _, a := range c.Articles {
		first := len(all)
		for i := a.First; i < a.End && !a.Day.IsZero() && !corpus.Cancelled(ctx, i); i++ {
			if s := &c.Sentences[i]; !s.LeftOut && s.Twin == i && s.Holds&term.Number != 0 && wanted(i) {
				all = t.appendReadings(all, i)
			}
		}
		largest := map[string]Point{}
		for _, r := range all[first:] {
			if r.Figure.Value > largest[r.label].Figure.Value {
				largest[r.label] = r.Point
			}
		}
		for n := first; n < len(all); n++ {
			r, top := &all[n], largest[all[n].label]
			r.largest = r.Figure.Value == top.Figure.Value
			r.leads = r.largest || r.Sentence == top.Sentence
		}
	}
	slices.SortStableFunc(all, func(a, b reading) int { return a.Day.Compare(b.Day) })
	return all
}

// fit is the evidence that a reading continues a series, the weakest first.
type fit uint8

const (
	none fit = iota
	// wholeEvent: one names no place, and each is its article's largest.
	wholeEvent
	samePlace
	sameFigure
)

func (t *Tracker) fit(s *series, r *reading) fit {
	const (
		telling = 10 // from here on, equal figures are no accident
		// A count that is not called a total grows by no greater factor, and money
		// moves by none.
		growth, swing = 8, 3
	)
	last := s.latest()
	ratio := r.Figure.Value / last.Figure.Value
	if s.label != r.label || s.noun != r.noun || last.Figure.Unit != r.Figure.Unit || t.otherEvent(s, r) {
		return none
	}
	placed := s.places != nil && r.places != nil
	switch {
	case ratio == 1 && r.Figure.Value >= telling && (!placed || len(s.places) == len(r.places)):
		return sameFigure
	case t.corpus.ArticleOf(last.Sentence) == t.corpus.ArticleOf(r.Sentence) && !last.Figure.Agrees(&r.Figure):
		return none // two figures in one article are for two things
	case r.Day.Sub(last.Day) > longestGap && r.Figure.Kind != figure.Money || placed && !slices.Equal(s.places, r.places):
		return none
	case r.Figure.Kind == figure.Money:
		if 1.0/swing < ratio && ratio < swing && t.sameParties(last, r) {
			return samePlace
		}
		return none
	case ratio > growth && !r.total, ratio < 1 && !falls(last, r), !placed && (!r.largest || !last.largest || !s.mayBeAt(r)), !t.oneSubject(s, r):
		return none
	case placed:
		return samePlace
	}
	return wholeEvent
}

// falls reports whether a lower figure may be the same count: the missing who are
// found, a total revised, a rounding, or another source's of the same day.
func falls(from, to *reading) bool {
	const revised, disputed = 0.4, 0.7
	ratio := to.Figure.Value / from.Figure.Value
	return to.label == figure.Missing && to.largest || to.total && to.largest && ratio >= revised || ratio >= disputed && (to.Day.Equal(from.Day) || restates(&to.Figure, &from.Figure))
}

// mayBeAt reports whether a series and a reading, not both with a place, may be
// about the same one.
func (s *series) mayBeAt(r *reading) bool {
	own, theirs := slices.Concat(r.places, r.around), s.places
	if theirs == nil {
		theirs = s.latest().around
	}
	return len(own) == 0 || len(theirs) == 0 && r.running ||
		len(s.places) < 2 && len(r.places) < 2 && slices.ContainsFunc(own, func(place int32) bool { return slices.Contains(theirs, place) })
}

// otherEvent reports whether a reading is of an incident that came after the
// series began, or names another of a kind: "Typhoon Ada" beside "Typhoon Bea".
func (t *Tracker) otherEvent(s *series, r *reading) bool {
	first := &s.readings[0]
	if !r.incident.IsZero() && (r.incident.After(first.Day) || !first.incident.IsZero() && !first.incident.Equal(r.incident)) {
		return true
	}
	follows := func(tokens []corpus.Token, n int) bool {
		return tokens[n].Name() && tokens[n-1].Capital() && !tokens[n-1].Stop()
	}
	own := t.corpus.Tokens.Row(r.Sentence)
	for _, earlier := range []*reading{first, s.latest()} {
		theirs := t.corpus.Tokens.Row(earlier.Sentence)
		for n := 1; n < r.Figure.First; n++ {
			if !follows(own, n) || t.holds(earlier.Sentence, own[n].Term()) {
				continue
			}
			for m := 1; m < earlier.Figure.First; m++ {
				if follows(theirs, m) && theirs[m-1].Term() == own[n-1].Term() && !t.holds(r.Sentence, theirs[m].Term()) {
					return true
				}
			}
		}
	}
	return false
}

func (t *Tracker) holds(i, term int32) bool { return slices.Contains(t.corpus.Terms.Row(i), term) }

// oneSubject reports whether a reading is about what a series is. Their articles
// open alike, and it is high in its own, or is called the total, or shares a word
// with one of the series.
func (t *Tracker) oneSubject(s *series, r *reading) bool {
	const top = 3 // sentences
	opening := func(r *reading) []int32 {
		a := t.corpus.ArticleOf(r.Sentence)
		return []int32{r.Sentence, a.First, min(a.First+1, a.End-1)}
	}
	var terms []int32
	for _, i := range opening(r) {
		for _, j := range slices.Concat(opening(s.latest()), opening(&s.readings[0])) {
			terms = append(terms, t.shared(i, j)...)
		}
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	alike := len(terms) > 1 || slices.ContainsFunc(terms, t.isTopic)
	return alike && (r.total || t.corpus.Position(r.Sentence) < top && r.places == nil ||
		t.shared(r.Sentence, s.latest().Sentence) != nil || t.shared(r.Sentence, s.readings[0].Sentence) != nil)
}

// isTopic reports whether most leads hold a term that is no place. It looks at the first few.
func (t *Tracker) isTopic(word int32) bool {
	const sample = 24
	articles, leads := t.corpus.Articles[:min(len(t.corpus.Articles), sample)], 0
	for n := range articles {
		if a := &articles[n]; a.First < a.End && t.holds(a.First, word) {
			leads++
		}
	}
	return 2*leads > len(articles) && !t.isPlace(word)
}

// sameParties reports whether two sums are between the same parties: the names of
// one sentence are all in the other.
func (t *Tracker) sameParties(a, b *reading) bool {
	within := func(a, b *reading) bool {
		return len(a.around) > 0 && !slices.ContainsFunc(a.around, func(name int32) bool { return !t.holds(b.Sentence, name) })
	}
	least := 2
	if b.Day.Sub(a.Day) > longestGap {
		least++
	}
	return (within(a, b) || within(b, a)) && len(t.shared(a.Sentence, b.Sentence)) >= least
}

// shared lists the terms of both sentences, without those that any toll has.
func (t *Tracker) shared(i, j int32) (terms []int32) {
	s, l := t.sentence(i), t.corpus.Language(i)
	for n, token := range s.tokens {
		if !token.Is(term.Stop|term.Number|term.Calendar|term.Casualty|term.Speech) && t.holds(j, token.Term()) && !s.continues(n+1) &&
			l.Meaning(l.Fold(token.In(s.text))).Role == lang.RoleNone && s.entry(n).cue&count == 0 {
			terms = append(terms, token.Term())
		}
	}
	return terms
}
