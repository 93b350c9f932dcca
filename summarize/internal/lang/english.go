package lang

import (
	"strings"

	"github.com/kljensen/snowball/english"
)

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
