package date

import (
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// resolve places a phrase in the calendar.
func (s *sentence) resolve(p phrase) (Period, bool) {
	if p.Year != 0 {
		return p.in(p.Year)
	}
	if s.today.IsZero() {
		return Period{}, false
	}
	switch {
	case p.Month != 0:
		return s.yearless(p)
	case p.Weekday != 0:
		days, ok := s.daysTo(p)
		return Period{s.today, Day}.shifted(days), ok
	}
	// On a Sunday some count the week as begun, and others as ending.
	return periodOf(s.today, p.unit).shifted(p.shift), p.unit != Week || s.today.Weekday() != time.Sunday
}

// in places the phrase in a year. It fails for a day that the year lacks, or
// that falls on another weekday than the one named.
func (p phrase) in(year int) (Period, bool) {
	day := time.Date(year, time.Month(max(p.Month, 1)), max(p.Day, 1), 0, 0, 0, 0, time.UTC)
	switch {
	case p.Month == 0:
		return Period{day, Year}, true
	case p.Day == 0:
		return Period{day, Month}, true
	}
	return Period{day, Day}, int(day.Month()) == p.Month && (p.Weekday == 0 || p.Weekday == weekday(day))
}

// daysTo counts from the article's day to a weekday.
func (s *sentence) daysTo(p phrase) (int, bool) {
	ahead := (p.Weekday - weekday(s.today) + 7) % 7
	switch {
	case p.shifted && p.shift < 0:
		return ahead - 7, ahead != 6 // the day before is "yesterday"
	case p.shifted && p.shift > 0 && ahead == 0:
		return 7, true
	case p.shifted && p.shift > 0:
		return ahead, p.Weekday < weekday(s.today) || ahead > 3 // nearer, it may be a week later
	case ahead == 0 || !s.Language.HasTenses:
		return 0, s.Language.HasTenses
	}
	switch tense := s.tenseAt(p.first); {
	case tense == unclear, s.qualifies(p) && (tense == Past && ahead < 4 || tense == Future && ahead > 3):
		return 0, false
	case tense == Past:
		// The next day in the past tense is more often a report from a later
		// time zone, or for the next morning's paper, than six days old.
		return ahead - 7, ahead != 1
	case tense == Future:
		return ahead, true
	}
	return ahead - 7, ahead == 6
}

// yearless chooses the year of a month, or of a day in it.
func (s *sentence) yearless(p phrase) (Period, bool) {
	// near is in days. So near a date is meant whatever the nearest verb says,
	// which may be about something else: "they prepared for the 4 March vote".
	const near = 62
	// A plan that is further off is given its year.
	const farthest = 270
	year := s.today.Year()
	if p.unit == Year {
		return p.in(year + p.shift)
	}
	unchecked := p
	unchecked.Weekday = 0
	this, _ := unchecked.in(year)
	if this.Holds(s.today) || p.shifted && p.shift == 0 {
		return p.in(year + p.shift)
	}
	earlier := year
	if this.From.After(s.today) {
		earlier--
	}
	before, _ := unchecked.in(earlier)
	after, _ := unchecked.in(earlier + 1)
	since, until := s.today.Sub(before.Last()).Hours()/24, after.From.Sub(s.today).Hours()/24
	tense := s.tenseAt(p.first)
	switch {
	case p.shifted && p.shift < 0:
		period, ok := p.in(earlier)
		return period, ok && (since > 31 || p.Day != 0) // the month before is "last month"
	case p.shifted:
		return p.in(earlier + 1)
	case since <= near:
		period, ok := p.in(earlier)
		tenseless := tense == Unknown && (since <= 31 || !s.Language.HasTenses)
		looksBack := s.aside(p) && !s.before(p.first).HasDate(lang.DateOnward)
		return period, ok && (tense == Past || tenseless || looksBack)
	case until <= near && (tense != Past || p.Day != 0 && (s.aside(p) || until <= 1 || p.Weekday != 0)):
		return p.in(earlier + 1)
	case s.qualifies(p) && (tense == Past) != (since < until):
		return Period{}, false
	case tense == Past && s.remote(p.first, earlier):
		return Period{}, false
	case tense == Past && (until > near || p.Day == 0 && until > 31):
		return p.in(earlier)
	case tense == Future && until < farthest:
		return p.in(earlier + 1)
	}
	return Period{}, false
}
