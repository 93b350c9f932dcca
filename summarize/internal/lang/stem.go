package lang

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"
)

var stemmers = map[string]func(word string, stemStopWords bool) string{
	"en": stemEnglish, "es": spanish.Stem, "fr": french.Stem, "ru": russian.Stem,
	"sv": swedish.Stem, "no": norwegian.Stem, "hu": hungarian.Stem,
	"de": compiled(german.Stem), "pt": compiled(portuguese.Stem), "it": compiled(italian.Stem), "nl": compiled(dutch.Stem),
}

// compiled adapts a stemmer that the Snowball compiler wrote.
func compiled(stem func(*snowballstem.Env) bool) func(string, bool) string {
	return func(word string, _ bool) string {
		env := snowballstem.NewEnv(word)
		stem(env)
		return env.Current()
	}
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

// stemEnglish is the Snowball stemmer, called only for a word that one of its
// rules could change. It costs microseconds even when none applies.
func stemEnglish(word string, stemStopWords bool) string {
	const (
		lastLetters = "sye"
		lastPairs   = "ed ng al ul ll er or on nt ic sm li ti ci gi"
	)
	if n := len(word); n > 2 && strings.IndexByte(lastLetters, word[n-1]) < 0 && !strings.Contains(lastPairs, word[n-2:]) &&
		!strings.ContainsAny(word, "'’‘‛") {
		return word
	}
	return english.Stem(word, stemStopWords)
}
