package segment

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Bullet returns the length of the bullet or dash that starts a list item at
// the start of s, or 0.
func Bullet(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	switch r {
	case '•', '◦', '▪', '■', '●', '○', '‣', '⁃', '·', '►', '▶', '→', '✓', '✔', '\uf0b7':
		return size
	case '-', '–', '—', '*', '+', '_':
		if strings.HasPrefix(s, "--") && !strings.HasPrefix(s, "---") {
			return 2
		}
		if IsSpace(FirstRune(s[size:])) || r == '_' && Capitalised(s[size:]) {
			return size
		}
	}
	return 0
}

// Marker returns the length of what marks a list item at the start of s: a
// bullet, a number or letter such as "2." or "b)", or both. It is 0 for none.
func Marker(s string) int {
	bullet := Bullet(s)
	rest := s[bullet:]
	if bullet > 0 {
		rest = strings.TrimPrefix(rest, " ")
	}
	if _, n := counter(rest); n > 0 {
		return len(s) - len(rest) + n
	}
	return bullet
}

// counter reads a number or letter that counts list items. It returns the
// length of the count and of the whole marker.
func counter(s string) (count, whole int) {
	if inner, bracketed := strings.CutPrefix(s, "("); bracketed && !strings.HasPrefix(inner, "(") { // "(a)"
		if count, whole = counter(inner); whole > 0 && inner[count] == ')' {
			return count, whole + 1
		}
		return 0, 0
	}
	for count < len(s) && count < 2 && isDigit(rune(s[count])) {
		count++
	}
	if count == 0 && s != "" && 'a' <= s[0] && s[0] <= 'h' {
		count = 1
	}
	if count == 0 {
		return 0, 0
	}
	for _, end := range [...]string{".)", ".", ")"} {
		if rest, found := strings.CutPrefix(s[count:], end); found && IsSpace(FirstRune(rest)) {
			return count, count + len(end)
		}
	}
	return 0, 0
}

// nextItem finds the item that follows a counted one on the same line. The
// first item's marker is text[:marker]. It returns 0 if there is none.
func nextItem(text string, marker int) int {
	if marker == 0 {
		return 0
	}
	start := strings.IndexFunc(text[:marker], lang.InWord)
	if start < 0 {
		return 0
	}
	count, _ := counter(text[start:])
	successor := string(rune(text[start] + 1))
	if n, err := strconv.Atoi(text[start : start+count]); err == nil {
		successor = strconv.Itoa(n + 1)
	}
	near := text[marker:min(len(text), 4*reach)]
	i := strings.Index(near, " "+text[:start]+successor+text[start+count:marker]+" ")
	if i <= 0 {
		return 0
	}
	return marker + i
}
