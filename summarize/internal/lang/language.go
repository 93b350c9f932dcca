// Package lang names the language of a text and holds what Verbatim knows of
// each: its stemmer, its spelling folds and its word lists.
package lang

import (
	"strings"
	"sync"

	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"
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

	stem  func(word string, stemStopWords bool) string
	words func() *table
}

// listed holds the languages that have a file under data. A tied vote goes to
// the earlier one.
var listed = [...]*Language{
	newLanguage("en", stemEnglish, false),
	newLanguage("es", spanish.Stem, false),
	newLanguage("fr", french.Stem, false),
	newLanguage("ru", russian.Stem, false),
	newLanguage("sv", swedish.Stem, false),
	newLanguage("no", norwegian.Stem, true),
	newLanguage("hu", hungarian.Stem, true),
	newLanguage("de", nil, true),
	newLanguage("it", nil, false),
	newLanguage("pt", nil, false),
	newLanguage("nl", nil, false),
	newLanguage("da", nil, true),
	newLanguage("pl", nil, true),
	newLanguage("cs", nil, true),
	newLanguage("fi", nil, true),
	newLanguage("tr", nil, true),
	newLanguage("ro", nil, false),
	newLanguage("ca", nil, false),
	newLanguage("id", nil, false),
	newLanguage("uk", nil, false),
	newLanguage("bg", nil, false),
}

// commonWords serves every language without a list of its own.
var commonWords = sync.OnceValue(func() *table { return loadWords() })

func newLanguage(code string, stem func(string, bool) string, dottedOrdinals bool) *Language {
	words := sync.OnceValue(func() *table { return loadWords(code) })
	return &Language{Code: code, DottedOrdinals: dottedOrdinals, stem: stem, words: words}
}

// Get returns the language with a lower-case primary tag. It is never nil: a
// tag that Verbatim does not know gives a language with no stemmer.
func Get(code string) *Language {
	if code == "nb" || code == "nn" {
		code = "no"
	}
	for _, l := range listed {
		if l.Code == code {
			return l
		}
	}
	return &Language{Code: code, words: commonWords}
}

// Stemmed reports whether the language has a Snowball stemmer.
func (l *Language) Stemmed() bool { return l.stem != nil }

// Stem returns the stem of a folded word, or the word if there is no stemmer.
func (l *Language) Stem(folded string) string {
	if l.stem == nil {
		return folded
	}
	return l.stem(folded, true)
}

// Stop reports whether a folded word is too common to tell a text's subject.
func (l *Language) Stop(folded string) bool { return l.Class(folded)&StopWord != 0 }

var spellings = strings.NewReplacer(
	"’", "'", "ʼ", "'", "‘", "'", "ё", "е", "œ", "oe", "i\u0307", "i",
	"\u00ad", "", "\u200b", "", "\u2060", "", "\ufeff", "",
	"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st",
)

// Fold gives one spelling to the ways of typing a word: composed, in lower
// case, without ligatures, soft hyphens, elided articles or a possessive.
func (l *Language) Fold(word string) string {
	word = strings.ToLower(word)
	if !isASCII(word) {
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
	case l.Code == "en":
		return strings.TrimSuffix(word, "'s")
	}
	return word
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return false
		}
	}
	return true
}
