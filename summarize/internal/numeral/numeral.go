// Package numeral knows the words that figures are made of in each language:
// numbers, scales, currencies, dates, and the words that hedge or qualify them.
package numeral

import (
	"embed"
	"strconv"
	"strings"
	"sync"
)

// Role is the part that a word plays in a figure.
type Role uint8

// The roles. A word list names them by the keys of roleNames.
const (
	None     Role = iota
	Value         // twelve
	Scale         // million
	Currency      // pounds
	Percent       // percent
	Month         // March
	Weekday       // Monday
	Casualty      // killed
	Toll          // toll: the figure comes later and has no noun
	About         // roughly, nearly
	Over          // more than, at least
	Filler        // than, at: a word between a hedge and its number
	Range         // to, between: joins two numbers that are not one figure
	Measure       // years, miles: a counted noun that is not a person
	Contest       // beat, voted: makes "2-1" a score
	Negation      // not
	Speech        // said: a date next to it is that of the report
	Person        // people: a counted noun that says no more than "someone"
	Part          // another, including: the figure is not the whole
	Time          // last, earlier: the figure belongs to a stated time
)

var roleNames = map[string]Role{
	"value": Value, "scale": Scale, "currency": Currency, "percent": Percent, "month": Month,
	"weekday": Weekday, "casualty": Casualty, "about": About, "over": Over, "toll": Toll,
	"filler": Filler, "range": Range, "measure": Measure, "contest": Contest, "speech": Speech, "negation": Negation,
	"person": Person, "part": Part, "time": Time,
}

// Word is the meaning of a word. Words with the same role and name are
// synonyms.
type Word struct {
	Role Role
	Name string
	// Number is Name as a number, where it is one.
	Number float64
}

// Words maps folded words to their meanings.
type Words map[string]Word

// Each line of a list is a role followed by entries of the form
// name=word|word, or just word when the word is its own name.
//
//go:embed words/*.txt
var lists embed.FS

var byLanguage = sync.OnceValue(func() map[string]func() Words {
	files, _ := lists.ReadDir("words") // embedded, so it cannot fail
	all := make(map[string]func() Words, len(files))
	for _, file := range files {
		all[strings.TrimSuffix(file.Name(), ".txt")] = sync.OnceValue(func() Words {
			data, _ := lists.ReadFile("words/" + file.Name())
			return parse(string(data))
		})
	}
	return all
})

// For returns the words of a language, or nil if there is no list for it.
func For(code string) Words {
	if load := byLanguage()[code]; load != nil {
		return load()
	}
	return nil
}

func parse(list string) Words {
	words := Words{}
	for line := range strings.Lines(list) {
		role, entries, _ := strings.Cut(line, " ")
		for entry := range strings.FieldsSeq(entries) {
			name, forms, named := strings.Cut(entry, "=")
			if !named {
				forms = name
			}
			number, _ := strconv.ParseFloat(name, 64) // zero for other names
			for form := range strings.SplitSeq(forms, "|") {
				words[form] = Word{Role: roleNames[role], Name: name, Number: number}
			}
		}
	}
	return words
}
