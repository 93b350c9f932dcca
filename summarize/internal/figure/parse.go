package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
)

// figureAt reads the figure that starts at word n. Even when there is none,
// f.last is the last word that was used up.
func (s *sentence) figureAt(n int) (f Figure, ok bool) {
	if f, ok = s.date(n); ok {
		joins := func(n int) bool { return s.at(n).Role == numeral.Range }
		f.partial = joins(n-1) && s.at(n-2).figure || joins(f.last+1) && (s.isNumber(f.last+2) || s.at(f.last+2).Role == s.at(n).Role && s.at(n).Role != numeral.None)
		return f, true
	}
	f, suffix, ok := s.number(n)
	if !ok {
		return Figure{last: -1}, false
	}
	if s.gap(n) == ":" || s.gap(n+1) == ":" || s.gap(n) == "/" || s.gap(n+1) == "/" || isMeridiem(s.spelling(n+1)) {
		return f, false // a time of day, or a fraction
	}
	if s.score(&f) {
		return f, true
	}
	before := s.qualify(&f)
	switch {
	case s.money(&f, suffix), s.percent(&f, suffix):
	case suffix != "" || s.gap(n) == "-" && !s.isNumber(n-1): // "19th", "F-16"
		return f, false
	case s.isYear(n) && f.last == n && f.hedge == numeral.None && s.at(n+1).Role != numeral.Person:
		f.Kind, f.unit = Date, year
	case !s.count(&f, before):
		return f, false
	}
	after := f.last + 1
	f.partial = f.partial || s.at(after).Role == numeral.Range && s.isNumber(after+1) && f.unit != "dead" || isDash(s.gap(after)) && s.isNumber(after)
	return f, true
}

func isMeridiem(word string) bool {
	word = strings.ToLower(strings.ReplaceAll(word, ".", ""))
	return word == "am" || word == "pm"
}

func isDash(gap string) bool { return gap == "-" || gap == "–" }

// qualify reads the words before a number, and returns the place of the first
// word before those.
func (s *sentence) qualify(f *Figure) int {
	n := f.first - 1
	if isDash(s.gap(f.first)) && s.isNumber(n) || s.at(n).Role == numeral.Range && s.isNumber(n-1) {
		f.partial = true
	}
	if strings.LastIndexByte(s.text[:f.Start], '(') > strings.LastIndexByte(s.text[:f.Start], ')') { // a conversion or an aside
		f.partial = true
	}
	for ; ; n-- {
		switch role := s.at(n).Role; role {
		case numeral.About, numeral.Over:
			f.hedge = role
		case numeral.Part:
			f.partial = true
		case numeral.Filler:
		default:
			return n
		}
		if s.at(n).Paused() {
			return -1
		}
	}
}

var attachedScales = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}

func (s *sentence) money(f *Figure, suffix string) bool {
	scale, ok := attachedScales[suffix]
	if !ok {
		return false
	}
	before, after := strings.TrimRightFunc(s.gap(f.first), unicode.IsSpace), strings.TrimLeftFunc(s.gap(f.last+1), unicode.IsSpace)
	leading, size := utf8.DecodeLastRuneInString(before)
	trailing, trailingSize := utf8.DecodeRuneInString(after)
	name := f.last + 1
	if s.at(name).Role == numeral.Filler { // "millones de euros"
		name++
	}
	switch {
	case unicode.Is(unicode.Sc, leading):
		f.unit, f.Start = string(leading), f.Start-len(s.gap(f.first))+len(before)-size
		if country := s.spelling(f.first - 1); s.gap(f.first) == f.unit && country != "US" { // "A$", "HK$"
			f.unit = country + f.unit
		}
	case s.at(name).Role == numeral.Currency && s.joined(name):
		f.unit, f.last, f.End = s.at(name).Name, name, s.at(name).end
	case unicode.Is(unicode.Sc, trailing) && !s.isDigits(f.last+1):
		f.unit, f.End = string(trailing), f.End+len(s.gap(f.last+1))-len(after)+trailingSize
	case s.at(f.first-1).Role == numeral.Currency && s.joined(f.first):
		f.unit, f.Start = s.at(f.first-1).Name, s.at(f.first-1).start
	default:
		return false
	}
	f.Kind, f.value, f.step = Money, f.value*scale, f.step*scale
	return true
}

func (s *sentence) percent(f *Figure, suffix string) bool {
	next := f.last + 1
	switch gap := s.gap(next); {
	case suffix == "pc":
	case suffix != "":
		return false
	case strings.HasPrefix(strings.TrimSpace(gap), "%"):
		f.End += strings.Index(gap, "%") + 1
	case s.at(next).Role == numeral.Percent:
		f.last, f.End = next, s.at(next).end
	case s.at(next).Stop() && (s.at(next+1).Role == numeral.Percent || s.spelling(next+1) == "cent"): // "per cent", "por ciento"
		f.last, f.End = next+1, s.at(next+1).end
	default:
		return false
	}
	f.Kind = Percent
	return true
}

// score reads "2-1" in a sentence about a contest. "1-2" is the same score.
func (s *sentence) score(f *Figure) bool {
	next := f.first + 1
	if !s.isDigits(f.first) || !s.isDigits(next) || !isDash(s.gap(next)) || s.at(next+1).Role == numeral.Measure || !s.has(numeral.Contest) {
		return false
	}
	other, suffix, ok := s.number(next)
	const highest = 1000
	if !ok || suffix != "" || max(f.value, other.value) >= highest {
		return false
	}
	f.Kind, f.last, f.End = Score, other.last, other.End
	f.value = highest*max(f.value, other.value) + min(f.value, other.value)
	return true
}

func (s *sentence) isYear(n int) bool {
	spelled := s.spelling(n)
	if s.joined(n+1) && s.at(n+1).Capital() && s.spelling(n+1) == strings.ToUpper(s.spelling(n+1)) { // "1830 GMT"
		return false
	}
	return len(spelled) == 4 && spelled >= "1500" && spelled < "2100" && strings.Trim(spelled, "0123456789") == ""
}

// date reads a weekday, a month, or a month with its day on either side.
func (s *sentence) date(n int) (Figure, bool) {
	span := func(unit string, value float64, last int) (Figure, bool) {
		return Figure{Kind: Date, unit: unit, value: value, first: n, last: last, noun: -1, Start: s.words[n].start, End: s.words[last].end}, true
	}
	if s.at(n).Role == numeral.Weekday {
		return span(weekday, s.at(n).Number, n)
	}
	if s.isMonth(n) {
		if day := s.day(n + 1); day > 0 && !s.at(n+1).Paused() {
			return span(dayOfYear, 100*s.at(n).Number+day, n+1)
		}
		return span(month, s.at(n).Number, n)
	}
	name := n + 1
	if s.at(name).Stop() && !s.isMonth(name) { // "4th of March", "4 de marzo"
		name++
	}
	if s.isMonth(name) && s.day(n) > 0 && !s.at(name).Paused() && s.day(name+1) == 0 {
		return span(dayOfYear, 100*s.at(name).Number+s.day(n), name)
	}
	return Figure{}, false
}

// isMonth tells "May" and "March" from the verbs by their capitals.
func (s *sentence) isMonth(n int) bool {
	return s.at(n).Role == numeral.Month && (!s.english || s.at(n).Capital())
}

// day returns word n as a day of the month, or 0.
func (s *sentence) day(n int) float64 {
	if !s.isDigits(n) {
		return 0
	}
	if value, step, _, ok := readDigits(s.spelling(n), s.english); ok && step == 1 && value <= 31 {
		return value
	}
	return 0
}

// count finds what a plain number counts: a noun, casualties, or both. before
// is the word that precedes the number and its hedges.
func (s *sentence) count(f *Figure, before int) bool {
	f.Kind, f.noun = Count, s.counted(f)
	if f.noun >= 0 && s.gap(f.last+1) == "-" { // "a 61-year-old", "a three-day strike"
		f.partial = s.gap(f.noun+1) == "-"
		return true
	}
	if s.at(f.noun).Role != numeral.Measure {
		f.unit = s.casualty(f, before)
	}
	if f.value == 1 && f.unit == "" { // "one" is mostly a pronoun
		return false
	}
	return f.noun >= 0 || f.unit != ""
}

// counted returns the noun after a number, or -1. In English it is the first
// plural of the next few words.
func (s *sentence) counted(f *Figure) int {
	first := f.last + 1
	if role := s.at(first).Role; role == numeral.Over || role == numeral.Part { // "12 more people"
		f.partial = true
		first++
	}
	const reach = 3
	for n := first; n < first+reach && s.joined(n); n++ {
		w := s.at(n)
		switch {
		case w.Role == numeral.Person || w.Role == numeral.Measure:
			f.partial = f.partial || s.spelling(n) == "others" && s.casualty(f, -1) == "dead"
			return n
		case w.Stop() || w.Role == numeral.Casualty || s.isNumber(n):
			if n == first {
				return -1
			}
			return n - 1
		case !s.english || strings.HasSuffix(s.spelling(n), "s") && !w.Capital():
			return n
		}
	}
	if s.joined(first) {
		return first
	}
	return -1
}

// casualty returns "dead", "injured" or "missing" if the number counts those.
func (s *sentence) casualty(f *Figure, before int) string {
	if s.at(before).Role == numeral.Casualty && !s.at(f.first).Paused() { // "killing at least 12"
		return s.at(before).Name
	}
	const reach = 5
	for n := f.last + 1; n <= f.last+reach && s.joined(n) && !s.isNumber(n); n++ { // "12 miners were killed"
		w := s.at(n)
		if w.Role == numeral.Casualty {
			return w.Name
		}
		if w.Role == numeral.Range && s.at(n+1).Role != numeral.Casualty && s.at(n+1).Stop() {
			break
		}
	}
	if f.noun >= 0 && s.at(f.noun).Role != numeral.Person || s.at(f.first).Paused() {
		return ""
	}
	for n := before; n >= 0 && !s.isNumber(n); n-- { // "the toll rose to 12", "the number of injured is 30"
		if w := s.at(n); w.Role == numeral.Toll || w.Role == numeral.Casualty && before-n <= 2 {
			return w.Name
		}
	}
	return ""
}
