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

// asciiWord marks the ASCII letters and digits.
var asciiWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c)
	}
	return table
}()

// Gaps counts the runs of whitespace in s.
func Gaps(s string) int {
	n, inGap := 0, false
	for _, r := range s {
		space := IsSpace(r)
		if space && !inGap {
			n++
		}
		inGap = space
	}
	return n
}

// TrimLeft drops leading whitespace.
func TrimLeft(s string) string { return strings.TrimLeftFunc(s, IsSpace) }

// TrimRight drops trailing whitespace.
func TrimRight(s string) string { return strings.TrimRightFunc(s, IsSpace) }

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
		return asciiWord[byte(r)]
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// reach bounds, in bytes, every search for a word and every word found.
const reach = 64

// NextWord returns the first word near the start of s, and what follows it. An
// apostrophe between letters is part of a word.
func NextWord(s string) (word, rest string) {
	if word, rest, found := nextPlainWord(s); found {
		return word, rest
	}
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

// nextPlainWord is NextWord for the usual case: ASCII, then a space.
func nextPlainWord(s string) (word, rest string, found bool) {
	start := 0
	if s != "" && s[0] == ' ' {
		start = 1
	}
	end := start
	for end < len(s) && end < reach && asciiWord[s[end]] {
		end++
	}
	return s[start:end], s[end:], start < end && end < len(s) && s[end] == ' '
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
	if strings.IndexByte(token, '.') < 0 && strings.IndexByte(token, '/') < 0 {
		return false
	}
	return strings.Contains(token, "://") || strings.Contains(token, "www.") ||
		strings.Contains(token, ".com/") || strings.IndexByte(token, '@') > 0 && strings.Contains(token, ".")
}

// HasKicker reports whether a line opens as "All at sea: The skipper" does.
func HasKicker(line string) bool {
	const mostWords = 7
	kicker, rest, found := strings.Cut(line, ":")
	return found && IsSpace(FirstRune(rest)) && Gaps(TrimRight(kicker)) < mostWords && Capitalised(TrimLeft(rest))
}

// HasDigit reports whether s holds an ASCII digit.
func HasDigit(s string) bool { return strings.ContainsFunc(s, isDigit) }

// IsDash reports whether r is a hyphen or a dash.
func IsDash(r rune) bool { return r == '-' || '‐' <= r && r <= '―' || r == '−' }
