package lang

import (
	"strings"
	"sync"
)

// hyphenWords holds the shared lists about hyphens, under their names.
var hyphenWords = sync.OnceValue(func() map[[2]string]bool {
	words := map[[2]string]bool{}
	for _, list := range []string{"first", "second", "pair", "ending", "conjunction"} {
		for word := range Common.Words("hyphen " + list) {
			words[[2]string{list, word}] = true
		}
	}
	return words
})

// Compound reports whether a hyphen between two words is likelier to be part
// of their spelling, as in "well-known", than a break made by a line end.
func Compound(left, right string) bool {
	words := hyphenWords()
	left, right = strings.ToLower(left), strings.ToLower(right)
	if words[[2]string{"ending", right}] {
		return false
	}
	return words[[2]string{"first", left}] || words[[2]string{"second", right}] || words[[2]string{"pair", left + "-" + right}]
}

// Conjoins reports whether word can follow a suspended hyphen, as "and" does in
// "pre- and post-war".
func Conjoins(word string) bool { return hyphenWords()[[2]string{"conjunction", word}] }
