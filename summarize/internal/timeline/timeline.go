// Package timeline chooses the sentences that tell a story's events, each with its date.
package timeline

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/toll"
)

// Stages is what a summary's stages have found about a corpus.
type Stages struct {
	choose.Stages

	topic topic
}

// Entry is a sentence with the date of its event.
type Entry struct {
	Sentence int32
	// Period is zero for a pinned sentence that has no date.
	date.Period
	// ByText is set when the date is the sentence's own, and not its article's.
	ByText  bool
	Planned bool
}

// Choose returns the entries by date, those without one last, and their lines. It
// takes the best event again and again, and each lowers the score of those
// that are near it in time or in words.
func (s *Stages) Choose(ctx context.Context, goal choose.Goal) ([]Entry, []compose.Line, error) {
	c := s.Corpus
	s.topic = topicOf(c, s.Ranking)
	events := s.candidates(goal.Expected(c), goal.Excluded(c, s.Matcher))
	favourBusyDays(events)
	first, last := c.Days()
	spacing := max(last.Sub(first)/time.Duration(2*goal.Expected(c)), day/2)

	var entries []Entry
	days := covered{}
	room := goal.Sentences + goal.Words - goal.Spent
	cost := func(e *event) int {
		if goal.Sentences > 0 {
			return 1
		}
		return int(c.Sentences[e.Sentence].Words)
	}
	take := func(e event) {
		entries, room = append(entries, e.Entry), room-cost(&e)
		if e.Precision == date.Day && !e.From.IsZero() {
			days[e.Period] = true
		}
		s.discount(events, &e, spacing)
	}
	for n, i := range goal.Pin {
		if corpus.Cancelled(ctx, n) {
			return nil, nil, ctx.Err()
		}
		take(s.event(i))
	}
	for room > 0 && ctx.Err() == nil {
		var best *event
		bestTurn := never
		for n := range events {
			e := &events[n]
			if e.score == 0 || cost(e) > room {
				continue
			}
			if turn := days.turn(e); turn < bestTurn || turn == bestTurn && best != nil && e.score > best.score {
				best, bestTurn = e, turn
			}
		}
		if best == nil {
			break
		}
		if best.checked {
			take(*best)
		} else {
			s.check(best)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(Compare(a.Period, b.Period), c.ArticleOf(a.Sentence).Day.Compare(c.ArticleOf(b.Sentence).Day), int(a.Sentence-b.Sentence))
	})
	sentences := make([]int32, len(entries))
	for n, e := range entries {
		sentences[n] = e.Sentence
	}
	lines := s.Composer.Annotate(ctx, sentences)
	if goal.Words > 0 {
		s.Composer.Fit(lines, goal.Words-goal.Spent)
	}
	return entries, lines, ctx.Err()
}

// Series returns the series of tolls that the sentences which may be shown give.
func (s *Stages) Series(ctx context.Context, goal choose.Goal) [][]toll.Reading {
	excluded := goal.Excluded(s.Corpus, s.Matcher)
	return s.Matcher.Tolls.Series(ctx, func(i int32) bool { return s.Sentences[i].Known || excluded(i) })
}

const day = 24 * time.Hour

// covered holds the days that have an entry.
type covered map[date.Period]bool

// turn orders events before their score does.
type turn uint8

const (
	now turn = iota
	forWantOfDays
	later
	never
)

// turn lets a timeline cover a few days, with weak events if it must, before it
// gives a day a second entry. After that it takes no weak ones.
func (days covered) turn(e *event) turn {
	const fewDays = 4
	wanted := len(days) < fewDays
	switch {
	case e.weak && wanted && !days[e.Period] && e.Precision == date.Day:
		return forWantOfDays
	case e.weak:
		return never
	case wanted && days[e.Period]:
		return later
	}
	return now
}

// Compare orders periods as their values sort, and the zero period last.
func Compare(a, b date.Period) int {
	if a.From.IsZero() || b.From.IsZero() {
		return b.From.Compare(a.From)
	}
	return cmp.Compare(a.Value(), b.Value())
}

// candidates returns the events among the best-ranked sentences, in corpus order.
// Leads and sentences that may hold a date rank higher for this.
func (s *Stages) candidates(entries int, excluded func(int32) bool) (events []event) {
	const leadGain, dateGain, mostEvents = 8, 3, 4000
	c := s.Corpus
	ranks := make([]float64, len(c.Sentences))
	for i := range int32(len(ranks)) {
		if !c.Sentences[i].Ranked() || excluded(i) || s.Ranking.Novelty != nil && s.Ranking.Novelty[i] == 0 {
			continue
		}
		ranks[i] = s.Ranking.Score[i]
		if s.Ranking.Leads(i) {
			ranks[i] *= leadGain
		} else if c.Sentences[i].Holds&term.Calendar != 0 {
			ranks[i] *= dateGain
		}
		if c.ArticleOf(i).Day.IsZero() && c.Sentences[i].Holds&term.Number == 0 {
			ranks[i] = 0 // only a year can date it
		}
	}
	for _, i := range sparse.Top(ranks, min(20+6*entries, mostEvents)) {
		if ranks[i] == 0 {
			continue
		}
		if e := s.event(i); e.score > 0 {
			events = append(events, e)
		}
	}
	return events
}

// favourBusyDays raises the events of the days that the coverage makes most of.
func favourBusyDays(events []event) {
	coverage := map[date.Period]float64{}
	for _, e := range events {
		coverage[e.Period] += e.score
	}
	for n := range events {
		events[n].score *= math.Sqrt(math.Sqrt(coverage[events[n].Period]))
	}
}

// discount lowers the score of what an entry has made less needed. Events closer
// to it than spacing lose most.
func (s *Stages) discount(events []event, taken *event, spacing time.Duration) {
	const (
		sameDayShare, nearLoss = 0.2, 0.4
		// alike is the overlap from which two sentences of about one day tell one event.
		alike = 0.15
	)
	c, related := s.Corpus, s.Matcher.Matches(taken.Sentence)
	for n := range events {
		e := &events[n]
		if e.score == 0 {
			continue
		}
		gap := e.From.Sub(taken.From).Abs()
		bothByText := e.ByText && taken.ByText
		together := e.Holds(taken.From) || taken.Holds(e.From) || gap <= day && !bothByText
		cosine := float64(s.Matcher.Cosine(taken.Sentence, e.Sentence))
		repeats := slices.ContainsFunc(related, func(m match.Match) bool {
			return m.Sentence == e.Sentence && retells(m) && (m.Rewords() || !bothByText)
		}) && (gap == 0 || !s.apart(e, taken))
		oneDay := gap == 0 || together && !s.apart(e, taken)
		switch {
		case repeats || c.Sentences[e.Sentence].Twin == c.Sentences[taken.Sentence].Twin || oneDay && s.overlap(e, taken) >= alike:
			e.score = 0
		case gap == 0:
			e.score *= sameDayShare * math.Pow(1-cosine, 4)
		case together:
			e.score *= (1 - nearLoss) * math.Pow(1-cosine, 4)
		default:
			e.score *= (1 - nearLoss*math.Exp(-float64(gap)/float64(spacing))) * (1 - cosine)
		}
	}
}
