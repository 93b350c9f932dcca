package date

import (
	"maps"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// class is the set of a lexicon's date lists that hold a word. The English
// dates.txt says what each list is for.
type class uint32

const (
	monthName class = 1 << iota
	weekdayName
	dayName
	unit
	dayPart
	night
	shift
	shiftAfter
	link
	ordinal
	within
	limit
	weakLead
	alsoName
	determiner
	elsewhen
	vague
	past
	notPast
	perfect
	future
	intent
	infinitive
	present
	bare
	since
	onward
	subordinator
	weakFuture
	either
	// digits and year are found from the spelling.
	digits
	year
)

var sections = map[class]string{
	monthName: "month", weekdayName: "weekday", dayName: "date day", unit: "date unit", dayPart: "date day-part",
	night: "date night", shift: "date shift", shiftAfter: "date shift-after", link: "date link", ordinal: "date ordinal",
	within: "date within", limit: "date limit", weakLead: "date weak-lead", alsoName: "date also-name",
	determiner: "date determiner", elsewhen: "date elsewhen", vague: "date vague", past: "tense past",
	notPast: "tense not-past", perfect: "tense perfect", future: "tense future", intent: "tense intent",
	infinitive: "tense infinitive", present: "tense present", bare: "tense bare", since: "date since", onward: "date onward",
	subordinator: "tense subordinator", weakFuture: "tense weak-future", either: "tense open",
}

// entry is what a lexicon says of a word.
type entry struct {
	class class
	// number is a month's or weekday's, a shift, or a unit's Precision.
	number int32
}

func (e entry) is(c class) bool { return e.class&c != 0 }

type lexicon struct {
	language *lang.Language
	entries  *lang.Table[entry]
	// bases holds the plain form of each irregular past.
	bases map[string]string
	// patterns and months word a date.
	patterns map[string]string
	months   [13]string

	capitalMonths, yearFirst, hasTenses bool
}

var lexicons = lang.Derive(func(l *lang.Language) *lexicon {
	x := &lexicon{
		language: l, entries: lang.TableFor[entry](l, maps.Values(sections)), patterns: map[string]string{},
		capitalMonths: l.Is("capital-months"), yearFirst: l.Is("year-first"), hasTenses: l.Lines(sections[future]) != nil,
	}
	for class, section := range sections {
		for word, name := range l.Words(section) {
			e := x.entries.Add(word)
			e.class |= class
			if number, err := strconv.Atoi(name); err == nil {
				e.number = int32(number)
			}
		}
	}
	x.bases = maps.Collect(l.Words(sections[past]))
	for _, line := range l.Lines("date wording") {
		name, pattern, _ := strings.Cut(line, " ")
		x.patterns[name] = pattern
	}
	copy(x.months[1:], strings.Fields(x.patterns["months"]))
	return x
})

// look returns the entry of a word as a text spells it.
func (x *lexicon) look(word string) entry {
	if word != "" && '0' <= word[0] && word[0] <= '9' {
		return x.number(word)
	}
	e := x.entries.Get(word)
	if e.class != 0 || strings.IndexByte(word, '\'') < 0 && strings.IndexByte(word, "’"[0]) < 0 {
		return e
	}
	if at := strings.IndexAny(word, "'’"); at >= 0 {
		if e = x.entries.Get(word[at:]); e.class == 0 {
			e = x.entries.Get(x.language.Fold(word))
		}
	}
	return e
}

// number reads digits that may be a day or a year.
func (x *lexicon) number(word string) entry {
	const firstYear, lastYear = 1500, 2199
	ending := strings.TrimLeft(word, "0123456789")
	n, _ := strconv.Atoi(word[:len(word)-len(ending)]) // too many digits give neither
	switch {
	case ending == "" && firstYear <= n && n <= lastYear:
		return entry{year, int32(n)}
	case 1 <= n && n <= 31 && (ending == "" || x.entries.Get(ending).is(ordinal)):
		return entry{digits, int32(n)}
	}
	return entry{}
}
