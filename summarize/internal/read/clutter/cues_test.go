package clutter

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

func TestCuesAreWellFormed(t *testing.T) {
	for l := range lang.All() {
		for _, list := range cuesOf(l).byStart {
			for _, c := range list {
				if c.kind == 0 || int(c.label) >= len(names) || c.kind&(head|formula|opening) != 0 && c.label == Story {
					t.Errorf("%s: %+v", l.Code, c)
				}
			}
		}
	}
}

func TestSieveMissesNoPhrase(t *testing.T) {
	for _, phrase := range []string{"click here", "newsletter", "twitter", "дзен", "réservé aux abonnés", "lettre d'information", "все права защищены"} {
		t.Run(phrase, func(t *testing.T) {
			var s sieve
			s.add(phrase)
			first, size := utf8.DecodeRuneInString(phrase)
			for _, form := range []string{
				phrase, string(unicode.ToUpper(first)) + phrase[size:], norm.NFD.String(phrase),
				strings.ReplaceAll(phrase, "'", "’"), strings.ReplaceAll(phrase, " ", "\r\n"), strings.ReplaceAll(phrase, " ", "\u00a0"),
			} {
				for _, text := range []string{"A " + form + ".", "An " + form, "A " + form, "An " + form + " too."} {
					if !s.holdsSpaced(text, segment.AnySigns) {
						t.Errorf("missed in %q", text)
					}
				}
			}
			if s.holdsSpaced("The harbour board closed the north pier on Monday.", segment.AnySigns) {
				t.Error("let a story sentence through")
			}
		})
	}
}
