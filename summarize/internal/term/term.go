// Package term finds the words of a sentence and reduces each to a key that
// is equal for words with the same stem.
package term

import (
	"hash/maphash"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Role is a set of facts about one use of a word. Uses of one term may differ
// in them: "wounded" is a casualty word, and "wounds" is not.
type Role uint16

const (
	// Stop marks a function word. It is not stemmed, and is never the same term
	// as a word that is.
	Stop Role = 1 << iota
	// Number marks a number, in digits or in words.
	Number
	// Weekday marks the name of a day.
	Weekday
	// Month marks the name of a month.
	Month
	// Casualty marks a word for being killed or injured.
	Casualty
	// Speech marks a word like "said".
	Speech
	// Negation marks a word like "not".
	Negation
	// Capital marks a word that starts with a capital letter.
	Capital
	// Paused marks a word that follows a comma, dash or the like.
	Paused
	// Name marks a word of a proper name. Package entity sets it.
	Name
	// Scale marks a word like "dozen" or "million".
	Scale
	// Plan marks a word like "will" or "expected".
	Plan
	// Counted marks a word like "lives" or "homeless", which may make a number a toll.
	Counted
	// Past marks a word with the ending of the past tense.
	Past
	// Listed marks a word that its lexicon has, and Unusual one that folding may change by more than its case.
	Listed
	Unusual

	// RoleBits is the room that keys and tokens have for roles.
	RoleBits = 16
	// Calendar marks either kind of date word.
	Calendar = Weekday | Month
)

// Key is a hash of a word's stem, above the roles that its spelling gives it,
// and Paused.
// The hash is seeded for each Cache, so only equality means anything.
type Key uint64

// Term returns what is equal for all the words with one stem.
func (k Key) Term() uint64 { return uint64(k >> RoleBits) }

// Role returns the word's roles.
func (k Key) Role() Role { return Role(k & (1<<RoleBits - 1)) }

// Word is a word of a sentence.
type Word struct {
	Key Key
	// Start and End are byte offsets into the sentence.
	Start, End int32
}

// longestStemmed is in bytes. Anything longer is not a word of a language.
const longestStemmed = 64

func keyOf(seed maphash.Seed, word string, language *lang.Language) Key {
	stem, role := reduce(language.Fold(word), language)
	if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
		role |= Capital
	}
	if language.Past(word) {
		role |= Past
	}
	if language.Word(word) != lang.Unlisted {
		role |= Listed
	}
	if strings.ContainsFunc(word, func(r rune) bool { return r < '0' || r > 'z' }) {
		role |= Unusual
	}
	return Key(maphash.String(seed, stem)+uint64(role&Stop))<<RoleBits | Key(role)
}

// reduce returns what a folded word is compared by, and its roles.
func reduce(folded string, language *lang.Language) (string, Role) {
	if folded == "" {
		return "", Stop
	}
	if folded[0] >= '0' && folded[0] <= '9' {
		return strings.TrimRight(strings.ReplaceAll(folded, ",", ""), "mp"), Number // "420m" is 420 million
	}
	var role Role
	word := language.Word(folded)
	switch word.Figure.Role {
	case lang.RoleValue:
		return word.Figure.Name, Number
	case lang.RoleScale:
		role = Scale
	case lang.RoleWeekday:
		role = Weekday
	case lang.RoleNegation:
		role = Negation
	case lang.RoleMonth:
		role = Month
	case lang.RoleCasualty, lang.RoleToll:
		role = Casualty
	}
	if word.Figure.Counts != "" || word.Figure.Name == lang.Dead {
		role |= Counted
	}
	if word.Class&lang.Speech != 0 {
		role |= Speech
	}
	if word.Dates&(lang.TenseFuture|lang.TenseWeakFuture|lang.TenseIntent|lang.TensePresent) != 0 {
		role |= Plan
	}
	switch {
	case word.Class&lang.StopWord != 0:
		return folded, role | Stop
	case len(folded) > longestStemmed:
		return folded, role
	}
	return language.Stem(folded), role
}
