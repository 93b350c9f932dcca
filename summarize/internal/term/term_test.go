package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

func TestScanner(t *testing.T) {
	for name, c := range map[string]struct {
		text, words string
		length      int
	}{
		"plain":          {"The  tide\nturned.", "The tide turned", 3},
		"clause marks":   {"Rain, then sun - at last", "Rain ,then sun ,at last", 6},
		"apostrophes":    {"'It’s the crew's boat'", "It’s the crew's boat", 4},
		"hyphens split":  {"a two-day strike", "a two day strike", 3},
		"numbers":        {"£1,200.50 or 3, 4", "1,200.50 or 3 ,4", 4},
		"initialisms":    {"the U.S. fleet.Next", "the U.S fleet Next", 3},
		"accents":        {"cafe\u0301 déjà\u00a0vu", "cafe\u0301 déjà vu", 3},
		"pairs":          {"港口关闭，雾 GDP增长", "港口 口关 关闭 雾 GDP 增长", 5},
		"Thai digits":    {"ปี ๑๒๓๔", "ปี ๑๒๓๔", 2},
		"soft hyphens":   {"har\u00adbour \u00ad", "har\u00adbour", 2},
		"invalid UTF-8":  {"a\xffb", "a b", 1},
		"very long word": {"a supercalifragilisticexpialidocious day", "a supercalifragilisticexpialidocious day", 3},
	} {
		t.Run(name, func(t *testing.T) {
			found, length := NewCache(8).Append(nil, c.text, lang.Get("en"))
			var words []string
			for _, w := range found {
				words = append(words, map[bool]string{true: ","}[w.Key.Role()&Paused != 0]+c.text[w.Start:w.End])
			}
			if got := strings.Join(words, " "); got != c.words || length != c.length || Count(c.text) != c.length {
				t.Errorf("words %q of length %d, want %q of %d", got, length, c.words, c.length)
			}
		})
	}
}

func TestAWordOfOneLanguageIsNotTakenForAnother(t *testing.T) {
	cache := NewCache(64)
	cache.Append(nil, "fr", lang.Get("en"))
	if words, _ := cache.Append(nil, "en", lang.Get("fr")); words[0].Key.Role()&Stop == 0 {
		t.Error(`the French "en" has the key of the English "fr"`)
	}
}

func TestAWordHasOneKeyWhereverItStands(t *testing.T) {
	cache := NewCache(64)
	for size := 1; size <= 16+2; size++ {
		word := "abcdefghijklmnopqrstuvwxyz"[:size]
		text := word + " " + word + " " + word + "q " + word + ". " + word
		words, length := cache.Append(nil, text, lang.Common)
		for n, w := range words {
			if len(words) != 5 || length != 5 || (w.Key == words[0].Key) != (n != 2) {
				t.Fatalf("%q gives %v", text, words)
			}
		}
	}
}

func TestKeysAreEqualForOneStem(t *testing.T) {
	cache := NewCache(64)
	for name, c := range map[string]struct {
		language, text string
		equal          bool
	}{
		"inflections":    {"en", "Flooded floods", true},
		"other roles":    {"en", "wounded wounds", true},
		"a stop word":    {"en", "will wills", false},
		"number words":   {"en", "twelve 12", true},
		"separators":     {"en", "1,200 1200", true},
		"other words":    {"en", "flood floor", false},
		"long words":     {"en", "internationalisation internationalisatiox", false},
		"French elision": {"fr", "l'école écoles", true},
		"no stemmer":     {"und", "flooded floods", false},
	} {
		keys, _ := cache.Append(nil, c.text, lang.Get(c.language))
		if (keys[0].Key.Term() == keys[1].Key.Term()) != c.equal {
			t.Errorf("%s: keys %v", name, keys)
		}
	}
}

func TestAFullCacheGivesTheSameKeys(t *testing.T) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "word%c%c ", 'a'+i%26, 'a'+i/26)
	}
	cache := NewCache(4)
	first, _ := cache.Append(nil, text.String(), lang.Get("und"))
	again, _ := cache.Append(nil, text.String(), lang.Get("und"))
	distinct := map[Key]bool{}
	for _, w := range first {
		distinct[w.Key] = true
	}
	if !slices.Equal(first, again) || len(distinct) != 500 {
		t.Errorf("%d distinct keys, or the second pass differs", len(distinct))
	}
}
