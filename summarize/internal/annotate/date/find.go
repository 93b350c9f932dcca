package date

import (
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// phrase is the words of one date, not yet resolved. A part that they lack is zero.
type phrase struct {
	// Weekday counts from 1 for Monday.
	Year, Month, Day, Weekday int
	first, end                int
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
	for n := 0; n < len(s.Words); n++ {
		if !s.Words[n].HasDate(lang.DateDigits | lang.DateYear | lang.DateMonth | lang.DateWeekday | lang.DateDay | lang.DateUnit | lang.DateDayPart) {
			continue
		}
		p, ok := s.phraseAt(n)
		if !ok {
			continue
		}
		n = p.end - 1
		d := Date{
			Form: p.form(), Token: p.first, EndToken: p.end,
			Start: s.Words[p.first].Start(), End: s.Words[n].End(), Aside: s.aside(p),
			Spoken: s.before(p.first).Is(term.Speech) || s.before(p.first).Is(term.Stop) && s.before(p.first-1).Is(term.Speech) || s.after(n).Is(term.Speech),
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
	w := s.Words[n]
	if p, ok := s.calendar(n); ok {
		return p, true
	}
	p := phrase{first: n, end: n + 1}
	switch {
	case w.HasDate(lang.DateYear):
		p.Year = int(w.Calendar)
		return p, s.bareYear(n)
	case w.HasDate(lang.DateMonth):
		p.Month = int(w.Calendar)
		s.takeShift(&p)
		s.takeYear(&p)
		// "In May 27 boats" may hold a day or a count.
		return p, !s.after(n).Is(term.Name) && !s.after(n).HasDate(lang.DateDigits) && (p.shifted || p.Year != 0 || s.leadsMonth(n))
	case w.HasDate(lang.DateWeekday):
		if dated, ok := s.calendar(n + 1); ok && (s.Mark(n+1) == "," || s.joined(n+1)) {
			dated.first, dated.Weekday = n, int(w.Calendar)
			return dated, true
		}
		p.Weekday = int(w.Calendar)
		s.takeShift(&p)
		s.takeDayPart(&p)
		return p, !s.inName(p) && s.anchored(p)
	case w.HasDate(lang.DateDay):
		p.shifted, p.shift = true, int(w.Calendar)
		s.takeDayPart(&p)
		return p, (!w.Is(term.Name) || n == 0 || !s.joined(n)) && !s.inName(p) && s.anchored(p)
	case w.HasDate(lang.DateUnit):
		p.unit = Precision(w.Calendar)
		s.takeShift(&p)
		return p, p.shifted && !s.inName(p)
	case w.HasDate(lang.DateDayPart):
		s.takeShift(&p)
		return p, p.shifted && (p.shift == 0 || p.shift < 0 && w.HasDate(lang.DateNight))
	}
	return p, false
}

// calendar reads a day with its month, in either order, from word n.
func (s *sentence) calendar(n int) (p phrase, ok bool) {
	p.first = n
	w, next := s.At(n), s.after(n)
	switch {
	case w.HasDate(lang.DateYear) && s.Mark(n+1) == "-" && s.Mark(n+2) == "-" && next.HasDate(lang.DateDigits) && s.At(n+2).HasDate(lang.DateDigits):
		p.Year, p.Month, p.Day, p.end = int(w.Calendar), int(next.Calendar), int(s.At(n+2).Calendar), n+3
		return p, true
	case w.HasDate(lang.DateYear) && s.Language.YearFirst && next.HasDate(lang.DateMonth):
		p.Year, p.Month, p.end = int(w.Calendar), int(next.Calendar), n+2
		if day := s.after(n + 1); day.HasDate(lang.DateDigits) {
			p.Day, p.end = int(day.Calendar), n+3
		}
		return p, true
	case w.HasDate(lang.DateMonth) && next.HasDate(lang.DateDigits) && (s.Language.CapitalMonths || s.Language.YearFirst) && !s.before(n).HasDate(lang.DateWithin):
		p.Month, p.Day, p.end = int(w.Calendar), int(next.Calendar), n+2
		if gap := s.Mark(p.end); (gap == "-" || gap == "–") && s.At(p.end).HasDate(lang.DateDigits) {
			p.end++ // a range is dated by its first day
		}
	case w.HasDate(lang.DateDigits):
		month := n + 1
		if next.HasDate(lang.DateLink) {
			month++
		}
		if !s.after(month-1).HasDate(lang.DateMonth) || s.after(month).HasDate(lang.DateDigits) {
			return p, false
		}
		p.Day, p.Month, p.end = int(w.Calendar), int(s.At(month).Calendar), month+1
	default:
		return p, false
	}
	s.takeYear(&p)
	return p, true
}

// takeYear extends a phrase over "2024" or "of last year".
func (s *sentence) takeYear(p *phrase) {
	n := p.end
	if !s.joined(n) && (s.Mark(n) != "," || p.Day == 0 && !s.At(n).HasDate(lang.DateYear)) {
		return
	}
	if s.At(n).HasDate(lang.DateLink) {
		n++
	}
	switch w, next := s.At(n), s.after(n); {
	case w.HasDate(lang.DateYear):
		p.Year, p.end = int(w.Calendar), n+1
	case w.HasDate(lang.DateShift) && next.HasDate(lang.DateUnit) && Precision(next.Calendar) == Year:
		p.shifted, p.shift, p.unit, p.end = true, int(w.Calendar), Year, n+2
	}
}

// takeShift extends a phrase of one word over "last" or the like. "The last
// year" is a length of time, or the end of something, and has no shift.
func (s *sentence) takeShift(p *phrase) {
	if w := s.before(p.first); w.HasDate(lang.DateShift) && !s.before(p.first-1).HasDate(lang.DateDeterminer|lang.DateElsewhen) {
		p.shifted, p.shift = true, int(w.Calendar)
		p.first--
	} else if w := s.after(p.first); w.HasDate(lang.DateShiftAfter) {
		p.shifted, p.shift = true, int(w.Calendar)
		p.end++
	}
}

func (s *sentence) takeDayPart(p *phrase) {
	if w := s.after(p.end - 1); w.HasDate(lang.DateDayPart) && !w.Is(term.Name) {
		p.end++
	}
}

// bareYear reports whether the number at n is a year, as in "since 1998", and no count.
func (s *sentence) bareYear(n int) bool {
	lead, next := s.before(n), s.after(n)
	counts := next.Exists() && !next.Is(term.Stop|term.Capital) || s.Mark(n+1) == "-" || s.Mark(n+1) == "/"
	heads, within := n == 0 && s.Mark(1) == ":", lead.HasDate(lang.DateWithin) && s.Mark(n+1) != "-"
	return heads || within || lead.HasDate(lang.DateLimit|lang.DateWeakLead) && !counts
}

// leadsMonth reports whether the word before n shows it to be a month, and no person.
func (s *sentence) leadsMonth(n int) bool {
	lead := s.before(n)
	if lead.HasDate(lang.DateWeakLead) { // "from April" may be from a person
		return lead.HasDate(lang.DateWithin) || !s.Words[n].HasDate(lang.DateAlsoName)
	}
	return lead.HasDate(lang.DateWithin | lang.DateLimit)
}

// inName reports whether a day is part of a name, such as a newspaper's or a feast's.
func (s *sentence) inName(p phrase) bool {
	before := s.before(p.first)
	return before.HasDate(lang.DateAlsoName) && before.Is(term.Capital) || s.after(p.end-1).HasDate(lang.DateAlsoName) && s.after(p.end-1).Is(term.Capital)
}

// anchored reports whether a day counts from the article's, unlike "the
// following Monday", "a week ago today" or "the Monday before".
func (s *sentence) anchored(p phrase) bool {
	before := s.before(p.first)
	switch {
	case before.HasDate(lang.DateElsewhen), before.HasDate(lang.DateShift) && !p.shifted:
		return false
	case before.HasDate(lang.DateLimit|lang.DateWeakLead) && s.before(p.first-1).HasDate(lang.DateUnit):
		return false
	}
	next := s.after(p.end - 1)
	return !before.HasDate(lang.DateDeterminer) || next.Exists() && !next.Is(term.Stop)
}

func (s *sentence) aside(p phrase) bool {
	return s.before(p.first).HasDate(lang.DateLimit) || s.qualifies(p)
}

// qualifies reports whether a date is part of a noun phrase, which the clause's verb need not date.
func (s *sentence) qualifies(p phrase) bool {
	return s.before(p.first).HasDate(lang.DateDeterminer) || s.At(p.end-1).Owns()
}

// hasAnotherYear reports whether the text around gives the same day with another
// year, as a report on an old event does once.
func (s *sentence) hasAnotherYear(d Date) bool {
	if d.Form != Yearless || d.Precision != Day || d.From.IsZero() {
		return false
	}
	for _, after := range strings.Split(s.around, s.Text[d.Start:d.End])[1:] {
		const digits = len("2024")
		after = strings.TrimLeft(after, ", ")
		if e := s.Language.Word(after[:min(len(after), digits)]); e.Dates&lang.DateYear != 0 && int(e.Calendar) != d.From.Year() {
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
		if d.Form == Yearless && !s.Words[d.Token].HasDate(lang.DateShift) {
			return other.Form == Full && other.From.Year() < d.From.Year() && !other.Aside && s.today.Sub(d.From) > recent
		}
		return s.quoted && s.Words[d.Token].HasDate(lang.DateDay) && s.Words[other.Token].HasDate(lang.DateWeekday) && other.From.Before(s.today)
	})
}
