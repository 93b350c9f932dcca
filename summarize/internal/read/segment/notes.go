package segment

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// raised holds the characters of a note mark that is set above the line.
const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒†‡ᵃᵇᶜᵈᵉᶠᵍʰⁱ"

// noteLen measures a note mark at text[i], right after a sentence's punctuation:
// "[a]", "⁴", or a "3" that lost its raising.
func noteLen(text string, i int) int {
	const longestNote = 32
	near := text[i:min(len(text), i+longestNote)]
	switch first := FirstRune(near); {
	case first == '[':
		n := strings.IndexByte(near, ']') + 1
		if n > 0 && (isDigit(FirstRune(near[1:])) || !lang.InWord(FirstRune(text[i+n:]))) && !HasLineEnd(near[:n]) {
			return n
		}
	case strings.HasPrefix(near, " ["):
		// Set apart, it is a note only if no sentence goes on after it.
		rest, closed := strings.CutPrefix(strings.TrimLeftFunc(near[2:], isDigit), "]")
		if next := TrimLeft(rest); closed && isDigit(FirstRune(near[2:])) && (next == "" || next[0] == '[' || Capitalised(next)) {
			return len(near) - len(rest)
		}
	case first > unicode.MaxASCII && strings.ContainsRune(raised, first):
		return len(strings.TrimRight(near[:len(near)-len(strings.TrimLeft(near, raised+","))], ","))
	case isDigit(first):
		return noteNumberLen(text[:i], near)
	}
	return 0
}

// noteNumberLen measures note numbers such as "3" or "12,14" at the start of s.
// They differ from decimals and from "No.3" by what ends before: a quotation, a
// bracket, a whole word or a year.
func noteNumberLen(before, s string) int {
	const mostDigits, shortestWord = 3, 3
	rest := strings.TrimLeft(s, "0123456789,-–")
	numbers := s[:len(s)-len(rest)]
	long := len(numbers)-len(strings.TrimLeftFunc(numbers, isDigit)) > mostDigits
	if long || !isDigit(LastRune(numbers)) || rest != "" && !IsSpace(FirstRune(rest)) {
		return 0
	}
	body, dotted := strings.CutSuffix(before, ".")
	word := dottedWord(body)
	shortened := strings.Contains(word, ".") || lang.Common.Class(word) != 0 || !StartsLower(word) && len(word) <= shortestWord+1
	whole := len(word) >= shortestWord && unicode.IsLower(LastRune(word)) && !shortened
	// After a year it could be a decimal, so it is never trimmed from a text's end.
	afterYear := len(word) == len("1990") && "1000" < word && word < "2100" && Capitalised(TrimLeft(rest))
	enclosed := body[:len(body)-suffixLen(body, isCloser)]
	if dotted && (whole || afterYear) || enclosed != body && enclosed != "" && !IsSpace(LastRune(enclosed)) {
		return len(numbers)
	}
	return 0
}

// TrimNotes drops the note marks after the punctuation that ends s.
func TrimNotes(s string) string {
	last := LastRune(s)
	if last != ']' && !isDigit(last) && (last <= unicode.MaxASCII || !strings.ContainsRune(raised, last)) {
		return s
	}
	for i := max(0, len(s)-reach); i < len(s); i++ {
		if s[i] != '.' && s[i] != '!' && s[i] != '?' || closersEnd(s, i+1) < len(s) {
			continue
		}
		end := i + 1
		for n := closerLen(s, end); n > 0; n = closerLen(s, end) {
			end += n
		}
		return s[:end]
	}
	return s
}
