package plain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// Dates are matched in lower case, and their clock is taken out first.
var (
	clockSpelling = lazy.Regexp(`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9})\d*)?)?(?:\s*([ap])\.?m\b\.?)?` +
		`(?:\s*(?:gmt|utc)?([+-])(\d\d?):?(\d\d)?\b|\s*\(?(` + strings.Join(slices.Sorted(maps.Keys(zoneHours)), "|") + `|[a-z]{1,2}[sdme][tzk]|utc?)\b)?`)
	daySpellings = []func() *regexp.Regexp{
		daySpelling(`(?P<year>\d{4})(?:[-/.]| ?[年년]) ?(?P<month>\d\d?)(?:[-/.]| ?[月월]) ?(?P<day>\d\d?)`),
		daySpelling(`^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:t\d{4,6}z?)?$`),
		daySpelling(`(?P<day>\d\d?)(?:st|nd|rd|th|er|º|°|\.)?[ /-]*(?:de |of )?(?P<month>\pL{3,})[.,]*[ /-]*(?:del? )?(?P<year>\d{4})`),
		daySpelling(`(?P<month>\pL{3,})\.?[ -](?P<day>\d\d?)(?:st|nd|rd|th)?[, -]+(?P<year>\d{4})`),
		daySpelling(`(?P<year>\d{4})\.?[ -](?P<month>\pL{3,})\.?[ -](?P<day>\d\d?)`),
		// RFC 822's year of two digits, known by the weekday before it or the gap that its clock left.
		daySpelling(`^\pL+,? (?P<day>\d\d?)[ -](?P<month>\pL{3})[ -](?P<year>\d\d)`),
		daySpelling(`^(?P<day>\d\d?)[ -](?P<month>\pL{3})[ -](?P<year>\d\d)  `),
		daySpelling(`(?P<day>\d\d?)[-/.] ?(?P<either>\d\d?)[-/.] ?(?P<year>\d{4})`),
	}
)

// zoneHours holds the zones of RFC 822, and others whose name has one usual meaning.
var zoneHours = map[string]float64{
	"hst": -10, "akst": -9, "akdt": -8, "pst": -8, "pdt": -7, "mst": -7, "mdt": -6, "cst": -6, "cdt": -5, "est": -5, "edt": -4,
	"cot": -5, "pet": -5, "vet": -4, "clt": -4, "nst": -3.5, "ndt": -2.5, "adt": -3, "art": -3, "brt": -3, "clst": -3, "uyt": -3, "brst": -2,
	"wet": 0, "west": 1, "bst": 1, "cet": 1, "met": 1, "mez": 1, "cest": 2, "cedt": 2, "mest": 2, "mesz": 2, "eet": 2, "eest": 3, "msk": 3, "msd": 4,
	"wat": 1, "cat": 2, "sast": 2, "eat": 3, "idt": 3, "trt": 3, "irst": 3.5, "aft": 4.5, "pkt": 5, "npt": 5.75,
	"ict": 7, "wib": 7, "wita": 8, "hkt": 8, "sgt": 8, "myt": 8, "pht": 8, "wit": 9, "jst": 9, "kst": 9,
	"awst": 8, "acst": 9.5, "aest": 10, "acdt": 10.5, "aedt": 11, "fjt": 12, "nzst": 12, "nzdt": 13,
}

// comment matches what RFC 822 lets a date say in brackets: "(GMT+01:00)".
var comment = lazy.Regexp(`\((?:[^()]|\([^()]*\))*\)`)

func daySpelling(pattern string) func() *regexp.Regexp {
	return lazy.Regexp(`(?:^|[^\pL\d])(` + pattern + `)(?:\D|$)`)
}

// ParseDate reads a date as people and feeds spell it, with or without a time:
// "2011-05-10", "10 May 2011", "Tue, 10 May 2011 16:15 EDT", "25.12.2011". A
// date that is ambiguous ("03/04/2024") or partial ("May 2011") gives false, as
// do two dates. Without a zone, or with one whose name is unknown, the clock is
// taken for UTC, which keeps the day as it was written.
func ParseDate(value string) (time.Time, bool) {
	const longest = 160 // bytes
	if len(value) > longest {
		return time.Time{}, false
	}
	if day, err := time.Parse(time.DateOnly, value); err == nil { // the usual spelling needs no search
		return day, true
	}
	for _, spelling := range []string{value, comment().ReplaceAllString(value, " ")} {
		if date, before, after, ok := cutDate(width.Fold.String(spelling)); ok && !strings.ContainsAny(before+after, "0123456789") {
			return date, true
		}
	}
	return time.Time{}, false
}

// Published spells a date for Document.Published, or gives "".
func Published(value string) string {
	date, ok := ParseDate(value)
	if !ok {
		return ""
	}
	return formatDate(date)
}

// formatDate gives "" for the year 1, which programs write for no date.
func formatDate(date time.Time) string {
	if date.Year() <= 1 {
		return ""
	}
	return strings.TrimSuffix(date.Format(time.RFC3339), "T00:00:00Z")
}

// cutDate finds the first date in a line, and returns the words around it in lower case.
func cutDate(line string) (date time.Time, before, after string, ok bool) {
	line = strings.ToLower(Tidy(line))
	clock := clockSpelling().FindStringSubmatch(line)
	if clock != nil {
		line = strings.Replace(line, clock[0], " ", 1)
	}
	first := len(line)
	for _, compiled := range daySpellings {
		spelling := compiled()
		at := spelling.FindStringSubmatchIndex(line)
		if at == nil || at[2] >= first {
			continue
		}
		field := func(name string) string { return string(spelling.ExpandString(nil, "$"+name, line, at)) }
		if day, valid := dayOf(field("year"), field("month"), field("either"), field("day")); valid {
			first, date, before, after, ok = at[2], day, line[:at[2]], line[at[3]:], true
		}
	}
	if ok && clock != nil {
		date, ok = withClock(date, clock)
	}
	return date, before, after, ok
}

// dayOf takes either, in place of month, where day and month may be swapped.
func dayOf(year, month, either, day string) (time.Time, bool) {
	y, m, d := Number(year), cmp.Or(Number(month), Number(either), words.Month(month)), Number(day)
	if either != "" {
		if m != d && max(m, d) <= 12 {
			return time.Time{}, false
		}
		m, d = min(m, d), max(m, d)
	}
	if len(year) == 2 {
		y = 1950 + (y+50)%100 // RFC 5322, 4.3
	}
	date := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	return date, int(date.Month()) == m && date.Day() == d
}

// withClock sets the time of a day from a match of clockSpelling.
func withClock(day time.Time, clock []string) (time.Time, bool) {
	hour, minute, second := Number(clock[1]), Number(clock[2]), Number(clock[3])
	nanosecond := Number((clock[4] + "000000000")[:9])
	switch clock[5] {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	offset := Number(clock[6]+clock[7])*3600 + Number(clock[6]+clock[8])*60 + int(zoneHours[clock[9]]*3600)
	zone := time.UTC
	if offset != 0 {
		zone = time.FixedZone("", offset)
	}
	valid := hour < 24 && minute < 60 && second < 60 && Number(clock[7]) < 24 && Number(clock[8]) < 60
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, nanosecond, zone), valid
}

// Number gives 0 for anything but digits with an optional sign.
func Number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
