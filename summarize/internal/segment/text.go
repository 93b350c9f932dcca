// Package segment cuts text into blocks, blocks into sentences, and follows
// quotation marks through them. It works on bytes, does its thinking only at
// line ends, terminators and quotation marks, and never looks further than a
// fixed distance, so its time is linear on any input.
package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Range is a part of a text, in bytes.
type Range struct{ Start, End int }

// IsSpace reports whether r is whitespace or a byte-order mark.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == '\ufeff' || unicode.IsSpace(r)
}

// TrimLeft drops leading whitespace.
func TrimLeft(s string) string {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if !IsSpace(r) {
			break
		}
		s = s[size:]
	}
	return s
}

// TrimRight drops trailing whitespace.
func TrimRight(s string) string {
	for s != "" {
		r, size := utf8.DecodeLastRuneInString(s)
		if !IsSpace(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// FirstRune returns the first rune of s, or 0 if s is empty.
func FirstRune(s string) rune {
	if s == "" {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// LastRune returns the last rune of s, or 0 if s is empty.
func LastRune(s string) rune {
	if s == "" {
		return 0
	}
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// InWord reports whether r is a letter, a digit or an accent.
func InWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// reach bounds, in bytes, every search for a word and every word found.
const reach = 64

// NextWord returns the first word near the start of s, and what follows it. An
// apostrophe between letters is part of a word.
func NextWord(s string) (word, rest string) {
	start := -1
	for i, r := range s {
		switch {
		case i >= 2*reach && start >= 0:
			return s[start:i], s[i:]
		case InWord(r):
			if start < 0 {
				start = i
			}
		case start < 0:
			if i >= reach {
				return "", ""
			}
		case (r == '\'' || r == '’') && unicode.IsLetter(FirstRune(s[i+utf8.RuneLen(r):])):
		default:
			return s[start:i], s[i:]
		}
	}
	if start < 0 {
		return "", ""
	}
	return s[start:], ""
}

// LastWord returns the last word near the end of s, and what precedes it.
func LastWord(s string) (before, word string) {
	end := len(s) - suffixLen(s, func(r rune) bool { return !InWord(r) })
	start := end - suffixLen(s[:end], InWord)
	return s[:start], s[start:end]
}

// suffixLen measures the run of runes that ends s and satisfies in.
func suffixLen(s string, in func(rune) bool) int {
	n := 0
	for n < len(s) && n < reach {
		r, size := utf8.DecodeLastRuneInString(s[:len(s)-n])
		if !in(r) {
			break
		}
		n += size
	}
	return n
}

// firstToken returns s up to its first whitespace, if that is near.
func firstToken(s string) string {
	s = s[:min(len(s), reach)]
	if i := strings.IndexFunc(s, IsSpace); i >= 0 {
		return s[:i]
	}
	return s
}

// Capitalised reports whether s starts with a capital.
func Capitalised(s string) bool { return unicode.IsUpper(FirstRune(s)) }

// AllCaps reports whether s has two capitals or more and no small letter.
func AllCaps(s string) bool {
	capitals := 0
	for _, r := range s {
		if unicode.IsLower(r) {
			return false
		}
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return capitals > 1
}

// StartsLower reports whether s starts with an ordinary word in small letters,
// unlike a brand such as "eBay" or a web address.
func StartsLower(s string) bool {
	if !unicode.IsLower(FirstRune(s)) {
		return false
	}
	token := firstToken(s)
	return !strings.ContainsFunc(token, unicode.IsUpper) && !IsAddress(token)
}

// IsAddress reports whether a token is a web or mail address.
func IsAddress(token string) bool {
	return strings.Contains(token, "://") || strings.Contains(token, "www.") ||
		strings.Contains(token, ".com/") || strings.IndexByte(token, '@') > 0 && strings.Contains(token, ".")
}

// IsDash reports whether r is a hyphen or a dash.
func IsDash(r rune) bool { return r == '-' || '‐' <= r && r <= '―' || r == '−' }
