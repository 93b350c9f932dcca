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
		"invalid UTF-8":  {"a\xffb", "a b", 1},
		"very long word": {"a supercalifragilisticexpialidocious day", "a supercalifragilisticexpialidocious day", 3},
	} {
		t.Run(name, func(t *testing.T) {
			s, words := NewScanner(c.text), []string{}
			for s.Next() {
				words = append(words, map[bool]string{true: ","}[s.Pause]+c.text[s.Start:s.End])
			}
			if got := strings.Join(words, " "); got != c.words || s.Length() != c.length {
				t.Errorf("words %q of length %d, want %q of %d", got, s.Length(), c.words, c.length)
			}
			if keys, length := NewCache(8).Append(nil, c.text, lang.Get("en")); len(keys) != len(words) || length != c.length {
				t.Errorf("Append gives %d keys and length %d", len(keys), length)
			}
		})
	}
}

func TestKeysAreEqualForOneStem(t *testing.T) {
	cache := NewCache(64)
	for name, c := range map[string]struct {
		language, text string
		equal          bool
	}{
		"inflections":    {"en", "Flooded floods", true},
		"number words":   {"en", "twelve 12", true},
		"separators":     {"en", "1,200 1200", true},
		"other words":    {"en", "flood floor", false},
		"long words":     {"en", "internationalisation internationalisatiox", false},
		"French elision": {"fr", "l'école écoles", true},
		"no stemmer":     {"und", "flooded floods", false},
	} {
		keys, _ := cache.Append(nil, c.text, lang.Get(c.language))
		if (keys[0].Stem() == keys[1].Stem()) != c.equal {
			t.Errorf("%s: keys %x", name, keys)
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
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(first)))); !slices.Equal(first, again) || distinct != 500 {
		t.Errorf("%d distinct keys, or the second pass differs", distinct)
	}
}
