// Package segment cuts text into blocks, blocks into sentences, and follows
// quotation marks through them. It works on bytes, does its thinking only at
// line ends, terminators and quotation marks, and never looks further than a
// fixed distance, so its time is linear on any input.
package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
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

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// reach bounds every search, in bytes.
const reach = lang.Reach

// LastWord returns the last word near the end of s, and what precedes it.
func LastWord(s string) (before, word string) {
	end := len(s) - suffixLen(s, func(r rune) bool { return !lang.InWord(r) })
	start := end - suffixLen(s[:end], lang.InWord)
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

// byteSet holds 1 for each of its bytes.
type byteSet [256]uint8

// firstBytes returns the set of the bytes that some characters start with.
func firstBytes(characters string) *byteSet {
	set := new(byteSet)
	for i := range characters {
		set[characters[i]] = 1
	}
	return set
}

// seek returns the index of the first byte of s from i on that is in the set, or the
// end of s. Those bytes are rare, so it tests eight at a time.
func (t *byteSet) seek(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		if b := s[i : i+8]; t[b[0]]|t[b[1]]|t[b[2]]|t[b[3]]|t[b[4]]|t[b[5]]|t[b[6]]|t[b[7]] != 0 {
			break
		}
	}
	for i < len(s) && t[s[i]] == 0 {
		i++
	}
	return i
}
