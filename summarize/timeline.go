package summarize

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/timeline"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/toll"
)

// Timeline tells a story by its dates.
type Timeline struct {
	// Language, Articles and Warnings are as in a [Result].
	Language string
	Articles []Source
	Warnings []Warning
	// Entries are in the order of their dates.
	Entries []Entry
	// Figures holds the quantities that moved from one day to another.
	Figures []History
	// Differences are those of which an entry is a side.
	Differences []Difference
}

// Entry is an event.
type Entry struct {
	Choice
	// Date is "2024-03-04", "2024-03" or "2024". It is empty for a pinned sentence
	// that has no date, which comes last.
	Date string
	// DatedBy is "text" for a date that the sentence gives, and "published" for its article's.
	DatedBy string
	// Planned is set when the event was still to come as the sentence was written.
	Planned bool
}

// History follows one quantity, such as the dead or the missing.
type History struct {
	Label  string
	Points []Point
}

// Point is a figure as an article gave it.
type Point struct {
	Claim
	// Date is the article's, as "2024-03-04".
	Date  string
	Value float64
	// Disputed is set when another article of that day gives another figure.
	Disputed bool
}

// The codes of the warnings that only a [Timeline] has.
const (
	// WarnNoDates: no article has a date.
	WarnNoDates = "no_dates"
	// WarnUndatedArticles: some articles have none, so only their full dates count.
	WarnUndatedArticles = "undated_articles"
)

const defaultEntries = 10

// Timeline gives the articles' events in order, and the history of their figures.
// Options.Sentences counts entries, and is 10 if no length is set. The errors are
// those of [Summarizer.Summarize].
func (s *Summarizer) Timeline(ctx context.Context, articles []Article, options Options) (*Timeline, error) {
	if options.Sentences == 0 && options.Words == 0 && options.Percent == 0 {
		options.Sentences = defaultEntries
	}
	options.Outline = false
	j, err := s.read(ctx, articles, options)
	if err != nil {
		return nil, err
	}
	warnings, err := j.leaveOut(ctx)
	if err != nil {
		return nil, err
	}
	r, err := j.rank(ctx)
	if err != nil {
		return nil, err
	}
	stages := timeline.Stages{Stages: r.stages}
	entries, lines, err := stages.Choose(ctx, r.goal)
	if err != nil {
		return nil, err
	}
	result, err := r.write(ctx, lines)
	if err != nil {
		return nil, err
	}
	r.warnDates()
	differences := slices.DeleteFunc(result.Differences, func(d Difference) bool {
		return !slices.ContainsFunc(result.Summary, func(c Choice) bool { return c.Differs && (c.ID == d.Sides[0].ID || c.ID == d.Sides[1].ID) })
	})
	return &Timeline{
		Language: result.Language, Articles: result.Articles, Warnings: append(result.Warnings, warnings...),
		Entries: r.entries(entries), Figures: r.histories(stages.Series(ctx, r.goal)), Differences: differences,
	}, ctx.Err()
}

// entries dates the sentences of the result. Pinned clutter has its article's day.
func (r *report) entries(chosen []timeline.Entry) []Entry {
	byID := make(map[string]timeline.Entry, len(chosen))
	for _, e := range chosen {
		byID[r.id(r.placeOf(e.Sentence))] = e
	}
	for _, p := range r.pinnedApart {
		byID[r.id(p)] = timeline.Entry{Period: date.Period{From: r.corpus.Articles[p.article].Day}}
	}
	choices := r.result.Summary
	slices.SortStableFunc(choices, func(a, b Choice) int { return timeline.Compare(byID[a.ID].Period, byID[b.ID].Period) })
	entries := make([]Entry, len(choices))
	for n, choice := range choices {
		e := byID[choice.ID]
		entries[n] = Entry{Choice: choice, Planned: e.Planned}
		if e.ByText {
			entries[n].Date, entries[n].DatedBy = e.Value(), "text"
		} else if !e.From.IsZero() {
			entries[n].Date, entries[n].DatedBy = e.Value(), "published"
		}
	}
	return entries
}

func (r *report) histories(found [][]toll.Reading) []History {
	histories := make([]History, len(found))
	for n, h := range found {
		histories[n].Label = h[0].Kind
		for _, p := range h {
			histories[n].Points = append(histories[n].Points, Point{
				Claim: r.claim(p.Sentence, p.Figure.Start, p.Figure.End),
				Date:  date.Period{From: p.Day}.Value(), Value: exact(p.Figure.Value), Disputed: p.Disputed,
			})
		}
	}
	return histories
}

// exact drops the error that scaling leaves in a figure such as "4.1 billion".
func exact(value float64) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64) // it reads its own output
	return value
}

// warnDates names the articles that have no date, and words a shortfall for a timeline.
func (r *report) warnDates() {
	result := r.result
	result.Warnings = slices.DeleteFunc(result.Warnings, func(w Warning) bool { return w.Code == WarnFewerSentences })
	var undated []string
	for n := range r.corpus.Articles {
		if a := &r.corpus.Articles[n]; a.Day.IsZero() && a.Counts() {
			undated = append(undated, strconv.Itoa(r.numbers[n]+1))
		}
	}
	const mostNamed = 12
	switch {
	case !slices.ContainsFunc(r.corpus.Articles, func(a corpus.Article) bool { return !a.Day.IsZero() && !a.Known }):
		result.warn(WarnNoDates, "No article has a date, so only events whose sentences give a year can be placed. Give each article the day it was published.")
		return
	case len(undated) == 1:
		result.warn(WarnUndatedArticles, "Article %s has no date, so only its sentences that give a year can be placed.", undated[0])
	case len(undated) > mostNamed:
		result.warn(WarnUndatedArticles, "%d articles have no date, so only their sentences that give a year can be placed.", len(undated))
	case len(undated) > 0:
		result.warn(WarnUndatedArticles, "Articles %s have no date, so only their sentences that give a year can be placed.", strings.Join(undated, ", "))
	}
	if count := len(result.Summary); count == 0 {
		result.warn(WarnFewerSentences, "No event was found that fits the request, so the timeline is empty.")
	} else if count < r.goal.Sentences {
		result.warn(WarnFewerSentences, "Asked for %d entries, but the articles give only %d.", r.goal.Sentences, count)
	}
}
