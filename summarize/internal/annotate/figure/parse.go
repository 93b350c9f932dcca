package figure

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// figureAt reads the figure that starts at word n. Even when there is none,
// f.Last is the last word that was used up.
func (s *sentence) figureAt(n int) (f Figure, ok bool) {
	f, suffix, ok := s.number(n)
	if !ok {
		return Figure{Last: -1}, false
	}
	if next, _ := utf8.DecodeRuneInString(s.Gap(f.Last + 1)); unicode.Is(unicode.No, next) {
		return f, false // "10⁶", "2½"
	}
	if strings.HasSuffix(s.Gap(n), minus) {
		f.Value, f.Start = -f.Value, f.Start-len(minus)
	}
	if s.clock(&f, suffix) {
		return f, true
	}
	if s.Gap(n) == ":" || s.Gap(n+1) == ":" || s.Gap(n) == "/" || s.Gap(n+1) == "/" || s.isDay(n) {
		return f, false // a fraction, or part of a date
	}
	if s.score(&f) {
		return f, true
	}
	before := s.qualify(&f)
	inName := s.Gap(n) == "-" && (!s.isNumber(n-1) || s.At(n-2).Name()) // "F-16"
	noOne := s.role(n-1) == lang.RoleNegation && f.Value == 1
	switch {
	case s.money(&f, suffix), s.percent(&f, suffix):
	case suffix != "" || inName || noOne:
		return f, false
	case s.isYear(n) && f.Last == n && f.Hedge == lang.RoleNone && s.role(n+1) != lang.RolePerson:
		return f, false
	case s.age(&f):
	case !s.count(&f, before):
		return f, false
	}
	after := f.Last + 1
	opensRange := s.role(after) == lang.RoleRange && (s.isNumber(after+1) && f.Unit != Dead || s.moved(f.First-1))
	f.Partial = f.Partial || opensRange || isDash(s.Gap(after)) && s.isNumber(after)
	return f, true
}

const minus = "−"

// clock reads "6pm", "6.30 p.m." and "18:30".
func (s *sentence) clock(f *Figure, suffix string) bool {
	if !s.isDigits(f.First) || f.Value < 0 || f.Value >= 24 {
		return false
	}
	hour, fraction := math.Modf(f.Value)
	minutes, last := math.Round(100*fraction), f.Last
	colon := s.Gap(last+1) == ":" && s.isDigits(last+1)
	if colon {
		last++
		minutes, _, suffix, _ = readDigits(s.Spelling(last), s.Language.DecimalPoint)
	}
	half := s.Language.Word(suffix).Figure
	if suffix == "" && s.Joined(last+1) && s.role(last+1) == lang.RoleClock {
		last++
		half = s.meaning(last)
	}
	if half.Role == lang.RoleClock {
		hour = math.Mod(hour, 12) + half.Number
	} else if !colon || len(s.Spelling(last)) != 2 {
		return false
	}
	s.qualify(f)
	f.Kind, f.Value, f.Last, f.End = Clock, 60*hour+minutes, last, s.At(last).End()
	return true
}

// age reads "34-year-old", "34 years old", "aged 34" and "Lind, 34, said".
func (s *sentence) age(f *Figure) bool {
	const year, oldest = 8760, 120
	next, afterName := f.Last+1, s.At(f.First).Paused() && s.At(f.First-1).Capital() && !s.At(f.First-1).Is(term.Calendar)
	switch noun := s.meaning(next); {
	case noun.Role == lang.RoleDuration && noun.Number == year && s.role(next+1) == lang.RoleAge:
		f.Last, f.End = next+1, s.At(next+1).End()
	case f.Value > oldest || f.step != 1:
		return false
	case s.role(f.First-1) == lang.RoleAge, s.role(f.First-2) == lang.RoleAge && s.At(f.First-1).Stop():
	case s.meaning(f.First-2).Name == Dead && s.role(f.First-1) == lang.RoleFiller && f.Hedge == lang.RoleNone && s.counted(f) < 0: // "dead at 88"
	case afterName && s.isDigits(f.First) && !s.Joined(next) && !s.isNumber(next):
	default:
		return false
	}
	f.Kind, f.Unit = Count, Age
	return true
}

// moved reports whether word n is the "from" of "rose from 12 to 15".
func (s *sentence) moved(n int) bool { return s.meaning(n).Name == "from" }

func isDash(gap string) bool { return gap == "-" || gap == "–" }

// qualify reads the words before a number, and returns the place of the first
// word before those.
func (s *sentence) qualify(f *Figure) int {
	n := f.First - 1
	if isDash(s.Gap(f.First)) && s.isNumber(n) || s.role(n) == lang.RoleRange && s.isNumber(n-1) && !s.moved(n-2) {
		f.Partial = true
	}
	if strings.LastIndexByte(s.Text[:f.Start], '(') > strings.LastIndexByte(s.Text[:f.Start], ')') { // a conversion or an aside
		f.Partial = true
	}
	for ; ; n-- {
		switch role := s.role(n); role {
		case lang.RoleAbout, lang.RoleOver:
			f.Hedge = role
		case lang.RolePart:
			f.Partial = true
		case lang.RoleFiller:
		default:
			return n
		}
		if s.At(n).Paused() {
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
	before, after := strings.TrimRightFunc(s.Gap(f.First), unicode.IsSpace), strings.TrimLeftFunc(s.Gap(f.Last+1), unicode.IsSpace)
	leading, size := utf8.DecodeLastRuneInString(before)
	trailing, trailingSize := utf8.DecodeRuneInString(after)
	name := f.Last + 1
	if s.role(name) == lang.RoleFiller { // "millones de euros"
		name++
	}
	switch {
	case unicode.Is(unicode.Sc, leading):
		f.Unit, f.Start = string(leading), f.Start-len(s.Gap(f.First))+len(before)-size
		if country := s.Spelling(f.First - 1); s.Gap(f.First) == f.Unit && country != "US" { // "A$", "HK$"
			f.Unit = country + f.Unit
		}
	case s.role(name) == lang.RoleCurrency && s.Joined(name):
		f.Unit, f.Last, f.End = s.meaning(name).Name, name, s.At(name).End()
	case unicode.Is(unicode.Sc, trailing) && !s.isDigits(f.Last+1):
		f.Unit, f.End = string(trailing), f.End+len(s.Gap(f.Last+1))-len(after)+trailingSize
	case s.role(f.First-1) == lang.RoleCurrency && s.Joined(f.First):
		f.Unit, f.Start = s.meaning(f.First-1).Name, s.At(f.First-1).Start()
	default:
		return false
	}
	f.Kind, f.Value, f.step = Money, f.Value*scale, f.step*scale
	return true
}

// afterWord names a word that means percent only after a function word.
const afterWord = "hundredth"

func (s *sentence) percent(f *Figure, suffix string) bool {
	next := f.Last + 1
	switch gap := s.Gap(next); {
	case suffix == "pc":
	case suffix != "":
		return false
	case strings.HasPrefix(strings.TrimSpace(gap), "%"):
		f.End += strings.Index(gap, "%") + 1
	case s.role(next) == lang.RolePercent && s.meaning(next).Name != afterWord:
		f.Last, f.End = next, s.At(next).End()
	case s.At(next).Stop() && s.role(next+1) == lang.RolePercent: // "per cent", "por ciento"
		f.Last, f.End = next+1, s.At(next+1).End()
	default:
		return false
	}
	f.Kind = Percent
	return true
}

// score reads "2-1" in a sentence about a contest. "1-2" is the same score.
func (s *sentence) score(f *Figure) bool {
	next := f.First + 1
	paired := s.isDigits(f.First) && s.isDigits(next) && isDash(s.Gap(next))
	measures := s.role(next+1) == lang.RoleMeasure || s.role(next+1) == lang.RoleDuration // "2-3 weeks"
	if !paired || measures || !s.has(lang.RoleContest) {
		return false
	}
	other, suffix, ok := s.number(next)
	const highest = 1000
	if !ok || suffix != "" || max(f.Value, other.Value) >= highest {
		return false
	}
	f.Kind, f.Last, f.End = Score, other.Last, other.End
	f.Value = highest*max(f.Value, other.Value) + min(f.Value, other.Value)
	return true
}

func (s *sentence) isYear(n int) bool {
	zone := s.Joined(n+1) && s.At(n+1).Capital() && s.Spelling(n+1) == strings.ToUpper(s.Spelling(n+1)) // "1830 GMT"
	return s.At(n).HasDate(lang.DateYear) && !zone
}

// isDay reports whether word n is the day of a month on either side of it.
func (s *sentence) isDay(n int) bool {
	isMonth := func(n int) bool { return s.At(n).HasDate(lang.DateMonth) }
	name := n + 1
	if s.At(name).Stop() && !isMonth(name) { // "4 de marzo"
		name++
	}
	return s.At(n).HasDate(lang.DateDigits) && (isMonth(n-1) && !s.At(n).Paused() || isMonth(name) && !s.At(n+1).Paused())
}

// count finds what a plain number counts: a noun, casualties, or both. before
// is the word that precedes the number and its hedges.
func (s *sentence) count(f *Figure, before int) bool {
	f.Kind, f.Noun = Count, s.counted(f)
	switch noun := s.meaning(f.Noun); {
	case noun.Role == lang.RoleDuration:
		f.Unit, f.hours = Duration, noun.Number
	case f.Noun >= 0 && s.Gap(f.Last+1) == "-": // "a 12-storey block"
		f.Noun = f.Last + 1
		return true
	case noun.Role == lang.RolePerson && noun.Name == Dead: // "cost 24 lives"
		f.Unit = Dead
	case noun.Role != lang.RoleMeasure:
		f.Unit = s.casualty(f, before)
	}
	if f.Value == 1 && f.Unit == "" { // "one" is mostly a pronoun
		return false
	}
	return f.Noun >= 0 || f.Unit != "" || f.step < 1
}

// counted returns the noun after a number, or -1. Where adjectives come first,
// it is the first plural of the next few words.
func (s *sentence) counted(f *Figure) int {
	first := f.Last + 1
	if role := s.role(first); role == lang.RoleOver || role == lang.RolePart { // "12 more people"
		f.Partial = true
		first++
	}
	const reach = 3
	for n := first; n < first+reach && s.Joined(n); n++ {
		w, role := s.At(n), s.role(n)
		switch {
		case role == lang.RolePerson || role == lang.RoleMeasure || role == lang.RoleDuration:
			f.Partial = f.Partial || w.Stop() && s.casualty(f, -1) == Dead
			return n
		case w.Stop() || role == lang.RoleCasualty || s.isNumber(n) || n > first && s.At(n).Past():
			if n == first {
				return -1
			}
			return n - 1
		case s.Language.PluralEnding == "" || s.isPlural(n) && !w.Capital():
			return n
		}
	}
	if s.Joined(first) {
		return first
	}
	return -1
}

// casualty returns Dead, "injured" or "missing" if the number counts those.
func (s *sentence) casualty(f *Figure, before int) string {
	if s.role(before) == lang.RoleCasualty && !s.At(f.First).Paused() { // "killing at least 12"
		return s.meaning(before).Name
	}
	const reach = 5
	for n := f.Last + 1; n <= f.Last+reach && s.Joined(n); n++ { // "12 miners were killed"
		if s.role(n) == lang.RoleCasualty {
			return s.meaning(n).Name
		}
		if s.isNumber(n) || s.role(n) == lang.RoleRange && s.role(n+1) != lang.RoleCasualty && s.role(n+2) != lang.RoleCasualty && s.At(n+1).Stop() {
			break
		}
	}
	if f.Noun >= 0 && s.role(f.Noun) != lang.RolePerson || s.At(f.First).Paused() {
		return ""
	}
	for n := before; n >= 0 && n >= before-tollReach; n-- { // "the toll rose to 12", "the number of injured is 30"
		w := s.meaning(n)
		switch {
		case w.Role == lang.RoleToll && w.Name != anyToll && s.Gap(n+1) != "-":
			return w.Name
		case w.Role == lang.RoleCasualty && (before-n <= 2 || s.meaning(n-2).Name == anyToll) && !s.conjoins(before):
			return w.Name
		case s.isNumber(n) && s.role(n+1) != lang.RoleDuration && (s.role(before) != lang.RoleRange || s.conjoins(before)):
			return "" // another figure is the toll, unless it rose from that to this
		}
	}
	return ""
}

// anyToll names a word for a toll of whatever follows it: "the number of injured".
const anyToll = "number"

// tollReach is the most words between "toll" and its figure.
const tollReach = 20

// conjoins reports whether word n is like "and", which starts another figure.
func (s *sentence) conjoins(n int) bool { return s.meaning(n).Name == "and" }
