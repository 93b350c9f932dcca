package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// joinDroppedCapitals puts each large initial at the start of the top line beside
// it. It goes by place, since a browser draws the initial apart from its text.
func joinDroppedCapitals(lines []line) []line {
	const most = 16 // bounds the work on a page of nothing else
	for i, tried := 0, 0; i < len(lines) && tried < most; i++ {
		// A quotation mark may stand before the capital.
		capital := lines[i]
		if utf8.RuneCountInString(capital.text) > 2 || !strings.ContainsFunc(capital.text, unicode.IsUpper) {
			continue
		}
		tried++
		var first *line
		for j := range lines {
			l := &lines[j]
			if capital.size <= 1.8*l.size || !capital.beside(l.Box) || math.Abs(l.Left-capital.Right) > 1.5*l.size {
				continue
			}
			if first == nil || l.Top < first.Top {
				first = l
			}
			l.Left = capital.Left
		}
		if first == nil {
			continue
		}
		if isWord(capital.text, first.text, lines) {
			capital.text += " "
		}
		first.text = capital.text + first.text
		lines = slices.Delete(lines, i, i+1)
		i--
	}
	return lines
}

// isWord tells the "A" of "A storm" from that of "After", by the page's other
// words: what follows must start as one of them does, and not complete one.
func isWord(capital, rest string, lines []line) bool {
	letter, _ := utf8.DecodeLastRuneInString(capital)
	words := wordsOf(rest)
	if !strings.ContainsRune("AIOEYÀÈÉ", letter) || len(words) == 0 {
		return false
	}
	next := []rune(words[0])
	joined, start := strings.ToLower(string(letter))+words[0], string(next[:min(len(next), 2)])
	alike := 0
	for _, l := range lines {
		for _, word := range wordsOf(l.text) {
			if word == joined {
				return false
			}
			if strings.HasPrefix(word, start) {
				alike++
			}
		}
	}
	return len(next) > 1 && alike > 1
}
