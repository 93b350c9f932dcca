package term

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Count returns the length in words of a text that is trimmed of whitespace: its
// whitespace-separated fields, plus one for each two unspaced characters. Every
// budget and every count of words is in this unit.
func Count(text string) int {
	return scan(text, func(Word) {})
}

// scan yields the words of a text, with no role but Paused, and returns its Count. In
// scripts that put no spaces between words, each character makes a word with the next.
func scan(text string, yield func(Word)) int {
	var pause Key
	var gaps, unspaced, end int
	for i, spaced := 0, false; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case !lang.InWord(r):
			space := unicode.IsSpace(r)
			if space && !spaced {
				gaps++
			} else if strings.ContainsRune(",;:()–—", r) || r == '-' && spaced {
				pause = Key(Paused)
			}
			i, spaced = i+size, space
		case r < utf8.RuneSelf || !lang.Unspaced(r):
			for end = lang.WordEnd(text, i); end+1 < len(text) && text[end] != ' ' && goesOn(text, i, end); {
				end = lang.WordEnd(text, end+1)
			}
			yield(Word{pause, int32(i), int32(end)})
			pause, i = 0, end
			if spaced = i < len(text) && text[i] == ' '; spaced { // the usual gap
				gaps, i = gaps+1, i+1
			}
		default:
			if next := lang.WordEnd(text, i); next > end { // alone only if no pair held it
				yield(Word{pause, int32(i), int32(next)})
				pause, end = 0, next
			}
			i, spaced, unspaced = i+size, false, unspaced+1
		}
	}
	return gaps + 1 + max(unspaced-1, 0)/2
}

// goesOn reports whether the mark at the end of a word is part of it, as in "1,200" and "U.S".
func goesOn(text string, start, end int) bool {
	mark, next := text[end], text[end+1]
	if isDigit(next) {
		return (mark == '.' || mark == ',') && isDigit(text[end-1])
	}
	if mark != '.' || next >= utf8.RuneSelf || !lang.InWord(rune(next)) {
		return false
	}
	after, _ := utf8.DecodeRuneInString(text[end+2:])
	return (end-start == 1 || text[end-2] == '.') && (!lang.InWord(after) || lang.Unspaced(after))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
