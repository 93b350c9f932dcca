// Package words shares what package summarize knows of languages with the code that
// prepares its input, so that a file's reader and the summarizer agree.
package words

import (
	"strconv"
	"strings"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Languages returns the English name of each language that has a stemmer, by its tag.
func Languages() map[string]string {
	names := map[string]string{}
	for l := range lang.All() {
		if l.Stemmed() {
			names[l.Code] = l.Setting("name")
		}
	}
	return names
}

// EndsSentence reports whether a text ends in a stop, before any closing marks and note marks.
func EndsSentence(text string) bool { return segment.Terminated(text) }

var months, weekdays = numbered("month"), numbered("weekday")

// numbered lists the words of a section of every lexicon, with their numbers.
func numbered(section string) func() map[string]int {
	return sync.OnceValue(func() map[string]int {
		numbers := map[string]int{}
		for l := range lang.All() {
			for word, name := range l.Words(section) {
				numbers[word], _ = strconv.Atoi(name) // a test checks that it is a number
			}
		}
		return numbers
	})
}

// Month returns the number of the month that a word in lower case names in some language, or
// else of the one month whose name starts so. It is 0 if there is none, or more than one.
func Month(word string) (month int) {
	if month = months()[word]; month != 0 {
		return month
	}
	for name, number := range months() {
		if strings.HasPrefix(name, word) {
			if month != 0 && month != number {
				return 0
			}
			month = number
		}
	}
	return month
}

// IsWeekday reports whether a word in lower case names a day of the week in any language.
func IsWeekday(word string) bool { return weekdays()[word] != 0 }
