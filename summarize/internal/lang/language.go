// Package lang names the language of a text and holds what Verbatim knows of
// each: its stemmer, and a lexicon of word lists and settings.
package lang

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Unknown is the code of a language that could not be named.
const Unknown = "und"

// Language is safe for concurrent use.
type Language struct {
	// Code is a lower-case primary tag such as "en".
	Code string
	// DottedOrdinals is set where "12." means twelfth.
	DottedOrdinals bool
	// DecimalPoint is set where a half is "0.5", CapitalMonths where a month always has a
	// capital, and YearFirst where a date starts with its year.
	DecimalPoint, CapitalMonths, YearFirst bool
	// HasTenses and HasNames are set if the lexicon can tell tenses, and people.
	HasTenses, HasNames bool
	// PluralEnding ends a plural noun, in a language that puts adjectives before it.
	PluralEnding string

	index                  int // among the tables of Derive
	aliases                []string
	sections               map[string][]string
	stem                   func(word string, stemStopWords bool) string
	possessive, pastEnding string
	words                  *table // filled when first asked
}

// Get returns the language with a lower-case primary tag. It is never nil: a
// tag without a lexicon gives a language with only the shared lists.
func Get(code string) *Language {
	for _, l := range languages() {
		if l.Code == code || slices.Contains(l.aliases, code) {
			return l
		}
	}
	return &Language{Code: code, sections: Common.sections, words: Common.words}
}

// HasStopList reports whether the stop words go beyond the few that identify the language.
func (l *Language) HasStopList() bool { return l.Lines("stop") != nil }

// Past reports whether a word has the ending of the past tense, if the lexicon gives one.
func (l *Language) Past(word string) bool {
	return l.pastEnding != "" && strings.HasSuffix(word, l.pastEnding)
}

// Possessive returns the ending of a possessive, such as "'s", or "".
func (l *Language) Possessive() string { return l.possessive }

// TrimPossessive returns a word without that ending.
func (l *Language) TrimPossessive(word string) string {
	if l.possessive == "" {
		return word
	}
	return strings.TrimSuffix(strings.TrimSuffix(word, l.possessive), strings.Replace(l.possessive, "'", "’", 1))
}

var spellings = strings.NewReplacer(
	"’", "'", "ʼ", "'", "‘", "'", "ё", "е", "œ", "oe", "i\u0307", "i",
	"\u00ad", "", "\u200b", "", "\u2060", "", "\ufeff", "",
	"₀", "0", "₁", "1", "₂", "2", "₃", "3", "₄", "4", "₅", "5", "₆", "6", "₇", "7", "₈", "8", "₉", "9",
	"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st",
)

// Fold gives one spelling to the ways of typing a word: composed, in lower
// case, without ligatures, subscripts, soft hyphens, elided articles or a possessive.
func (l *Language) Fold(word string) string {
	word = strings.ToLower(word)
	if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		word = spellings.Replace(norm.NFC.String(word))
	}
	head, tail, found := strings.Cut(word, "'")
	switch {
	case !found || head == "":
		return word
	case tail == "":
		return head
	case l.Class(head)&elided != 0:
		return tail
	}
	return strings.TrimSuffix(word, l.possessive)
}
