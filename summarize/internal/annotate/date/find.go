package date

import (
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// phrase is the words of one date, not yet resolved. A part that they lack is zero.
type phrase struct {
	Written
	first, end int
	// shifted is set by a word such as "last", and shift is then -1, 0 or 1.
	// Without a weekday or month it counts units from the article's day.
	shifted bool
	shift   int
	unit    Precision
}

func (p phrase) form() Form {
	switch {
	case p.Year != 0:
		return Full
	case p.Month != 0:
		return Yearless
	}
	return Relative
}

func (s *sentence) dates() (found []Date) {
	for n := 0; n < len(s.words); n++ {
		if !s.words[n].is(digits | year | monthName | weekdayName | dayName | unit | dayPart) {
			continue
		}
		p, ok := s.phraseAt(n)
		if !ok {
			continue
		}
		n = p.end - 1
		d := Date{
			Written: p.Written, Form: p.form(), Token: p.first, EndToken: p.end,
			Start: int(s.words[p.first].start), End: int(s.words[n].end), Aside: s.aside(p),
			Spoken: s.before(p.first).has(term.Speech) || s.before(p.first).has(term.Stop) && s.before(p.first-1).has(term.Speech) || s.after(n).has(term.Speech),
		}
		if period, ok := s.resolve(p); ok {
			d.Period = period
		}
		found = append(found, d)
	}
	for n, d := range found {
		if s.countsFromAnother(d, found) || s.hasAnotherYear(d) {
			found[n].Period = Period{}
		}
	}
	return found
}

// phraseAt reads the date that word n opens, or that it is the heart of.
func (s *sentence) phraseAt(n int) (phrase, bool) {
	w := s.words[n]
	if p, ok := s.calendar(n); ok {
		return p, true
	}
	p := phrase{first: n, end: n + 1}
	switch {
	case w.is(year):
		p.Year = int(w.number)
		return p, s.bareYear(n)
	case w.is(monthName):
		p.Month = int(w.number)
		s.takeShift(&p)
		s.takeYear(&p)
		// "In May 27 boats" may hold a day or a count.
		return p, !s.after(n).has(term.Name) && !s.after(n).is(digits) && (p.shifted || p.Year != 0 || s.leadsMonth(n))
	case w.is(weekdayName):
		if dated, ok := s.calendar(n + 1); ok && (s.gap(n+1) == "," || s.joined(n+1)) {
			dated.first, dated.Weekday = n, int(w.number)
			return dated, true
		}
		p.Weekday = int(w.number)
		s.takeShift(&p)
		s.takeDayPart(&p)
		return p, !s.inName(p) && s.anchored(p)
	case w.is(dayName):
		p.shifted, p.shift = true, int(w.number)
		s.takeDayPart(&p)
		return p, (!w.has(term.Name) || n == 0 || !s.joined(n)) && !s.inName(p) && s.anchored(p)
	case w.is(unit):
		p.unit = Precision(w.number)
		s.takeShift(&p)
		return p, p.shifted && !s.inName(p)
	case w.is(dayPart):
		s.takeShift(&p)
		return p, p.shifted && (p.shift == 0 || p.shift < 0 && w.is(night))
	}
	return p, false
}

// calendar reads a day with its month, in either order, from word n.
func (s *sentence) calendar(n int) (p phrase, ok bool) {
	p.first = n
	w, next := s.at(n), s.after(n)
	switch {
	case w.is(year) && s.gap(n+1) == "-" && s.gap(n+2) == "-" && next.is(digits) && s.at(n+2).is(digits):
		p.Year, p.Month, p.Day, p.end = int(w.number), int(next.number), int(s.at(n+2).number), n+3
		return p, true
	case w.is(year) && s.yearFirst && next.is(monthName):
		p.Year, p.Month, p.end = int(w.number), int(next.number), n+2
		if day := s.after(n + 1); day.is(digits) {
			p.Day, p.end = int(day.number), n+3
		}
		return p, true
	case w.is(monthName) && next.is(digits) && (s.capitalMonths || s.yearFirst) && !s.before(n).is(within):
		p.Month, p.Day, p.end = int(w.number), int(next.number), n+2
		if gap := s.gap(p.end); (gap == "-" || gap == "–") && s.at(p.end).is(digits) {
			p.end++ // a range is dated by its first day
		}
	case w.is(digits):
		month := n + 1
		if next.is(link) {
			month++
		}
		if !s.after(month-1).is(monthName) || s.after(month).is(digits) {
			return p, false
		}
		p.Day, p.Month, p.end = int(w.number), int(s.at(month).number), month+1
	default:
		return p, false
	}
	s.takeYear(&p)
	return p, true
}

// takeYear extends a phrase over "2024" or "of last year".
func (s *sentence) takeYear(p *phrase) {
	n := p.end
	if !s.joined(n) && (s.gap(n) != "," || p.Day == 0 && !s.at(n).is(year)) {
		return
	}
	if s.at(n).is(link) {
		n++
	}
	switch w, next := s.at(n), s.after(n); {
	case w.is(year):
		p.Year, p.end = int(w.number), n+1
	case w.is(shift) && next.is(unit) && Precision(next.number) == Year:
		p.shifted, p.shift, p.unit, p.end = true, int(w.number), Year, n+2
	}
}

// takeShift extends a phrase of one word over "last" or the like. "The last
// year" is a length of time, or the end of something, and has no shift.
func (s *sentence) takeShift(p *phrase) {
	if w := s.before(p.first); w.is(shift) && !s.before(p.first-1).is(determiner|elsewhen) {
		p.shifted, p.shift = true, int(w.number)
		p.first--
	} else if w := s.after(p.first); w.is(shiftAfter) {
		p.shifted, p.shift = true, int(w.number)
		p.end++
	}
}

func (s *sentence) takeDayPart(p *phrase) {
	if w := s.after(p.end - 1); w.is(dayPart) && !w.has(term.Name) {
		p.end++
	}
}

// bareYear reports whether the number at n is a year, as in "since 1998", and no count.
func (s *sentence) bareYear(n int) bool {
	lead, next := s.before(n), s.after(n)
	counts := next.end > 0 && !next.has(term.Stop|term.Capital) || s.gap(n+1) == "-" || s.gap(n+1) == "/"
	return n == 0 && s.gap(1) == ":" || lead.is(within) && s.gap(n+1) != "-" || lead.is(limit|weakLead) && !counts
}

// leadsMonth reports whether the word before n shows it to be a month, and no person.
func (s *sentence) leadsMonth(n int) bool {
	lead := s.before(n)
	return lead.is(within) || lead.is(limit|weakLead) && !s.words[n].is(alsoName) || lead.is(limit) && !lead.is(weakLead)
}

// inName reports whether a day is part of a name, such as a newspaper's or a feast's.
func (s *sentence) inName(p phrase) bool {
	before := s.before(p.first)
	return before.is(alsoName) && before.has(term.Capital) || s.after(p.end-1).is(alsoName) && s.after(p.end-1).has(term.Capital)
}

// anchored reports whether a day counts from the article's, unlike "the
// following Monday", "a week ago today" or "the Monday before".
func (s *sentence) anchored(p phrase) bool {
	before := s.before(p.first)
	switch {
	case before.is(elsewhen), before.is(shift) && !p.shifted:
		return false
	case before.is(limit|weakLead) && s.before(p.first-1).is(unit):
		return false
	}
	next := s.after(p.end - 1)
	return !before.is(determiner) || next.end > 0 && !next.has(term.Stop)
}

func (s *sentence) aside(p phrase) bool {
	return s.before(p.first).is(limit) || s.qualifies(p)
}

// qualifies reports whether a date is part of a noun phrase, which the clause's verb need not date.
func (s *sentence) qualifies(p phrase) bool {
	return s.before(p.first).is(determiner) || strings.ContainsAny(s.spelling(p.end-1), "'’")
}

// hasAnotherYear reports whether the text around gives the same day with another
// year, as a report on an old event does once.
func (s *sentence) hasAnotherYear(d Date) bool {
	if d.Form != Yearless || d.Precision != Day || d.From.IsZero() {
		return false
	}
	for _, after := range strings.Split(s.around, s.text[d.Start:d.End])[1:] {
		const digits = len("2024")
		after = strings.TrimLeft(after, ", ")
		if e := s.look(after[:min(len(after), digits)]); e.is(year) && int(e.number) != d.From.Year() {
			return true
		}
	}
	return false
}

// countsFromAnother reports whether d may count from another date of the
// sentence, and not from the article's day: a month beside another year, or
// "today" in words spoken on another day.
func (s *sentence) countsFromAnother(d Date, all []Date) bool {
	const recent = 60 * 24 * time.Hour
	return slices.ContainsFunc(all, func(other Date) bool {
		if d.Form == Yearless && !s.words[d.Token].is(shift) {
			return other.Form == Full && other.From.Year() < d.From.Year() && !other.Aside && s.today.Sub(d.From) > recent
		}
		return s.quoted && s.words[d.Token].is(dayName) && s.words[other.Token].is(weekdayName) && other.From.Before(s.today)
	})
}
