// Package date finds the dates that a sentence names, and resolves them from
// the day of its article. Without that day it gives only dates that state their year.
package date

import (
	"strconv"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Precision is the length of a period.
type Precision uint8

// The precisions, finest first. A week runs from Monday.
const (
	Day Precision = iota
	Week
	Month
	Year
)

// Period is a day, week, month or year of the calendar.
type Period struct {
	// From is its first day, as midnight UTC.
	From      time.Time
	Precision Precision
}

// Form says how much of a date its words give.
type Form uint8

// The forms.
const (
	Relative Form = iota // Monday, yesterday, last month
	Yearless             // 4 March, last March
	Full                 // 4 March 2024, in 2024
)

// Date is a period that a sentence names.
type Date struct {
	Period
	Form Form
	// Token and EndToken bound its words among the sentence's tokens.
	Token, EndToken int
	// Start and End are byte offsets into the text that [corpus.Corpus.Text] gives.
	Start, End int
	// Aside is set when it is not the time of its clause's event, but a limit
	// ("since Monday") or part of a noun phrase ("Monday's vote").
	Aside bool
	// Subordinate is set in a subordinate clause.
	Subordinate bool
	// Spoken is set when it is the day of a statement: "police said on Monday".
	Spoken bool
}

// OfEvent reports whether it may be the time of the sentence's own event.
func (d *Date) OfEvent() bool { return !d.Aside && !d.Subordinate }

// periodOf returns the period of a precision that holds a day.
func periodOf(day time.Time, precision Precision) Period {
	switch precision {
	case Week:
		day = day.AddDate(0, 0, 1-weekday(day))
	case Month:
		day = day.AddDate(0, 0, 1-day.Day())
	case Year:
		day = day.AddDate(0, 0, 1-day.YearDay())
	}
	return Period{day, precision}
}

// weekday counts from 1 for Monday, as the lexicons do.
func weekday(day time.Time) int { return (int(day.Weekday())+6)%7 + 1 }

// shifted returns the period that lies n of its kind later.
func (p Period) shifted(n int) Period {
	step := [...][3]int{Day: {0, 0, 1}, Week: {0, 0, 7}, Month: {0, 1, 0}, Year: {1, 0, 0}}[p.Precision]
	return Period{p.From.AddDate(n*step[0], n*step[1], n*step[2]), p.Precision}
}

// Last returns the period's last day.
func (p Period) Last() time.Time { return p.shifted(1).From.AddDate(0, 0, -1) }

// Holds reports whether a day lies in the period.
func (p Period) Holds(day time.Time) bool { return !day.Before(p.From) && !day.After(p.Last()) }

// Value gives the period as "2024-03-04", "2024-03" or "2024". A week is given
// as the month of most of its days.
func (p Period) Value() string {
	switch p.Precision {
	case Day:
		return p.From.Format(time.DateOnly)
	case Week:
		return p.From.AddDate(0, 0, 3).Format("2006-01")
	case Month:
		return p.From.Format("2006-01")
	}
	return p.From.Format("2006")
}

// Wording gives the period as a language writes it, such as "4 March", or as
// its Value where the lexicon has no pattern for it.
func (p Period) Wording(language *lang.Language, withYear bool) string {
	name := [...]string{Day: "day", Week: "week", Month: "month", Year: "year"}[p.Precision]
	if withYear {
		name += "+year"
	}
	pattern := language.Keyed("date wording", name)
	if pattern == "" {
		return p.Value()
	}
	year, month, day := p.From.Date()
	months := strings.Fields(language.Keyed("date wording", "months"))
	pattern = strings.ReplaceAll(pattern, "{d}", strconv.Itoa(day))
	pattern = strings.ReplaceAll(pattern, "{m}", months[month-1])
	return strings.ReplaceAll(pattern, "{y}", strconv.Itoa(year))
}
