package lang

import "strconv"

// DateList is a set of the lists that tell dates and tenses. The English lexicon's
// dates.txt explains each.
type DateList uint32

// The lists.
const (
	DateMonth DateList = 1 << iota
	DateWeekday
	DateDay
	DateUnit
	DateDayPart
	DateNight
	DateShift
	DateShiftAfter
	DateLink
	DateWithin
	DateLimit
	DateWeakLead
	DateAlsoName
	DateDeterminer
	DateElsewhen
	DateVague
	DateSince
	DateOnward
	TensePast
	TenseNotPast
	TensePerfect
	TenseFuture
	TenseWeakFuture
	TenseIntent
	TenseInfinitive
	TensePresent
	TenseBare
	TenseOpen
	TenseSubordinator
	// DateDigits may be a day of a month, and DateYear a year.
	DateDigits
	DateYear
)

var dateSections = map[string]DateList{
	"month": DateMonth, "weekday": DateWeekday, "date day": DateDay, "date unit": DateUnit, "date day-part": DateDayPart,
	"date night": DateNight, "date shift": DateShift, "date shift-after": DateShiftAfter, "date link": DateLink,
	"date within": DateWithin, "date limit": DateLimit, "date weak-lead": DateWeakLead, "date also-name": DateAlsoName,
	"date determiner": DateDeterminer, "date elsewhen": DateElsewhen, "date vague": DateVague, "date since": DateSince, "date onward": DateOnward,
	"tense past": TensePast, "tense not-past": TenseNotPast, "tense perfect": TensePerfect, "tense future": TenseFuture,
	"tense weak-future": TenseWeakFuture, "tense intent": TenseIntent, "tense infinitive": TenseInfinitive, "tense present": TensePresent,
	"tense bare": TenseBare, "tense open": TenseOpen, "tense subordinator": TenseSubordinator,
}

// addNumerals lists the numbers that may be a year or a day.
func (t *table) addNumerals(l *Language) {
	const firstYear, lastYear, lastDay = 1500, 2099, 31
	add := func(word string, list DateList, n int) {
		e := t.entry(word)
		e.Dates, e.Calendar = list, int32(n)
	}
	for year := firstYear; year <= lastYear; year++ {
		add(strconv.Itoa(year), DateYear, year)
	}
	for day := 1; day <= lastDay; day++ {
		add(strconv.Itoa(day), DateDigits, day)
		add(strconv.Itoa(100 + day)[1:], DateDigits, day)
		for ending := range l.Words("date ordinal") {
			add(strconv.Itoa(day)+ending, DateDigits, day)
		}
	}
}
