package lang

import (
	"unicode"
	"unicode/utf8"
)

// asciiWord marks the ASCII letters and digits.
var asciiWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	return table
}()

// InWord reports whether r is a letter, a digit or an accent.
func InWord(r rune) bool {
	if r < utf8.RuneSelf {
		return asciiWord[byte(r)]
	}
	return inWideWord(r)
}

func inWideWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || '₀' <= r && r <= '₉' // CO₂
}

// Unspaced reports whether r belongs to a script that puts no space between
// words, or is the full-width punctuation of one. Digits make numbers in any script.
func Unspaced(r rune) bool {
	if r < 0x0e00 || 0x1800 <= r && r < 0x2e80 || r < 0x1800 && unicode.IsDigit(r) {
		return false
	}
	usual := 0x4e00 <= r && r < 0xa000 || 0x3000 <= r && r < 0x3100 // Han; kana and punctuation
	fullWidth := 0xff00 <= r && r < 0xffa0 && !unicode.In(r, unicode.Latin, unicode.Digit)
	return usual || fullWidth || unicode.In(r, unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Katakana)
}

// WordEnd returns the end of the word that starts at an offset. A soft hyphen, or an apostrophe between
// letters, is part of a word. In a script without spaces, a word is taken to be two characters.
func WordEnd(text string, start int) int {
	for i := start; ; {
		for i < len(text) && asciiWord[text[i]] {
			i++
		}
		if i == len(text) || text[i] < utf8.RuneSelf && text[i] != '\'' {
			return i
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		next, nextSize := utf8.DecodeRuneInString(text[i+size:])
		switch {
		case Unspaced(r) && i == start && Unspaced(next) && InWord(next):
			return i + size + nextSize
		case Unspaced(r) && i == start:
			return i + size
		case InWord(r) && !Unspaced(r), r == '\u00ad', (r == '\'' || r == '’') && unicode.IsLetter(next) && !Unspaced(next):
			i += size
		default:
			return i
		}
	}
}

// Reach bounds, in bytes, the search for a word and the word found, so that no text takes more than linear time.
const Reach = 64

// NextWord returns the first word near the start of s, and what follows it.
func NextWord(s string) (word, rest string) {
	for start, r := range s {
		if InWord(r) {
			end := WordEnd(s[:min(len(s), 2*Reach)], start)
			return s[start:end], s[end:]
		}
		if start >= Reach {
			break
		}
	}
	return "", ""
}
