package compose

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// period is the first and the last day of the sources. Both are zero if none has a date.
type period struct{ first, last time.Time }

func (p period) days() int { return int(p.last.Sub(p.first).Hours() / 24) }

// dates returns a note for each date of sentence i whose words leave something out.
func (r *reader) dates(i int32) (notes []Note) {
	last, sameDay := r.lastDate, r.lastDateDay.Equal(r.ArticleOf(i).Day)
	// A weekday needs no date if one that was written on the same day has just been given.
	near := func(d date.Date) bool {
		return d.Period == last || (sameDay || last != r.lastDate) && last.Precision == date.Day && d.From.Sub(last.From).Abs() <= severalDays*24*time.Hour
	}
	for _, d := range r.Time(i).Dates {
		note := Note{Kind: kindDate, Word: d.Token, Start: d.Start, End: d.End, Value: d.Value(), period: d.Period}
		// A reader takes the year from the last date shown, or from the sources if they have but one.
		year := last.From.Year()
		if last.From.IsZero() && r.period.first.Year() == r.period.last.Year() {
			year = r.period.last.Year()
		}
		note.Text = d.Wording(r.Language(i), d.From.Year() != year)
		switch {
		case d.Form == date.Yearless && d.Precision == date.Day && d.From.Year() != year && r.period.days() > daysOfAYear/2:
			note.insert, last = edit{d.End, d.End, date.Period{From: d.From, Precision: date.Year}.Value()}, d.Period
		case d.Form == date.Relative && r.misleads(i, d) && (!r.isWeekday(i, d) || !near(d)):
			note.insert, last = edit{d.End, d.End, note.Text}, d.Period
		}
		notes = append(notes, note)
	}
	return notes
}

const severalDays, daysOfAYear = 3, 365

func (k *Composer) isWeekday(i int32, d date.Date) bool {
	return slices.ContainsFunc(k.Tokens.Row(i)[d.Token:d.EndToken], func(t corpus.Token) bool { return t.Is(term.Weekday) })
}

// misleads reports whether words such as "Monday" or "last month" would mean
// something else in another of the sources.
func (k *Composer) misleads(i int32, d date.Date) bool {
	if k.isWeekday(i, d) {
		return k.period.days() >= severalDays
	}
	if d.Aside && d.Precision == date.Day && d.From.Equal(k.ArticleOf(i).Day) { // "today's state" is no day's
		return false
	}
	// Within half its own length, "last month" seldom changes its meaning.
	return k.period.days() > int(d.Last().Sub(d.From).Hours()/24)/2
}
