package clutter

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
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

// typings returns texts that hold a phrase, in the ways that it may be typed.
func typings(phrase string) (texts []string) {
	first, size := utf8.DecodeRuneInString(phrase)
	for _, form := range []string{
		phrase, string(unicode.ToUpper(first)) + phrase[size:], norm.NFD.String(phrase),
		strings.ReplaceAll(phrase, "'", "’"), strings.ReplaceAll(phrase, " ", "\r\n"), strings.ReplaceAll(phrase, " ", "\u00a0"),
	} {
		texts = append(texts, "A "+form+".", "An "+form, "A "+form, "An "+form+" too.")
	}
	return texts
}

const storySentence = "The harbour board closed the north pier on Monday."

func TestSieveMissesNoPhrase(t *testing.T) {
	for _, phrase := range []string{"click here", "newsletter", "twitter", "дзен", "réservé aux abonnés", "lettre d'information", "все права защищены"} {
		t.Run(phrase, func(t *testing.T) {
			s := sieve{phrases: map[uint64][]string{}}
			s.add(phrase)
			for _, text := range typings(phrase) {
				if !s.mayHold(text) {
					t.Errorf("missed in %q", text)
				}
			}
			if s.mayHold(storySentence) {
				t.Error("let a story sentence through")
			}
		})
	}
}

func TestACueIsFoundHoweverItIsTyped(t *testing.T) {
	for phrase, language := range map[string]string{"click here": "en", "réservé aux abonnés": "fr", "все права защищены": "ru"} {
		for _, text := range typings(phrase) {
			if cues := cuesOf(lang.Get(language)); !cues.telling.mayHold(text) || cues.weigh(text, longestJudged).all&formula == 0 {
				t.Errorf("missed in %q", text)
			}
		}
	}
	if cuesOf(lang.Get("en")).telling.mayHold(storySentence) {
		t.Error("the sieve lets a story sentence through")
	}
}
