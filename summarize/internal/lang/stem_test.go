package lang

import (
	"testing"

	"github.com/kljensen/snowball/english"
)

func TestSkippingTheEnglishStemmerChangesNoStem(t *testing.T) {
	// The heads end as the stemmer's longer suffixes begin.
	for _, head := range []string{"", "y", "o'", "national", "generat", "possibil", "hopef", "consistenc", "geolo", "organi", "runn", "adjustm"} {
		for n := range 26 * 26 * 26 {
			word := head + string([]byte{byte('a' + n/676), byte('a' + n/26%26), byte('a' + n%26)})
			if n/676%4 != 0 && n/676 != 19 { // the first letter is a, e, i, m, q, t, u or y
				continue
			}
			if got, want := stemEnglish(word, true), english.Stem(word, true); got != want {
				t.Fatalf("%q gives %q, want %q", word, got, want)
			}
		}
	}
}
