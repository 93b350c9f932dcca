package layout

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// vocabulary tells a word that was divided at a line's end ("har-bour") from
// one with a hyphen of its own ("flood-prone"), by the rest of the document.
type vocabulary struct {
	// words holds each word that stands whole, in lower case.
	words  map[string]bool
	sorted []string
	// divides is set when the program that set the text divides words at all.
	divides bool
}

func vocabularyOf(lines []line) vocabulary {
	v := vocabulary{words: map[string]bool{}}
	var breaks [][2]string
	afterBreak := false
	for i, l := range lines {
		words := wordsOf(l.text)
		if afterBreak && len(words) > 0 {
			words = words[1:]
		}
		afterBreak = false
		if i+1 < len(lines) {
			if head, tail, broken := halves(l.text, lines[i+1].text); broken && len(words) > 0 {
				breaks, words, afterBreak = append(breaks, [2]string{head, tail}), words[:len(words)-1], true
			}
		}
		for _, word := range words {
			v.words[word] = true
		}
	}
	v.sorted = slices.Sorted(maps.Keys(v.words))
	// Compounds alone end about one line in a hundred; division ends many more.
	v.divides = len(breaks) > 1 && 25*len(breaks) > len(lines)
	for _, parts := range breaks {
		v.divides = v.divides || v.words[parts[0]+parts[1]]
	}
	return v
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '-'
	})
}

// halves returns the two parts of a word that a hyphen breaks over two lines.
func halves(previous, next string) (head, tail string, broken bool) {
	stem, hyphenated := strings.CutSuffix(previous, "-")
	last, _ := utf8.DecodeLastRuneInString(stem)
	first, _ := utf8.DecodeRuneInString(next)
	if !hyphenated || !unicode.IsLetter(last) || !unicode.IsLetter(first) {
		return "", "", false
	}
	before := wordsOf(stem)
	return before[len(before)-1], wordsOf(next)[0], true
}

// divided tells whether the hyphen between two lines is the typesetter's.
func (v vocabulary) divided(previous, next string) bool {
	head, tail, broken := halves(previous, next)
	first, _ := utf8.DecodeRuneInString(next)
	switch {
	case !broken, v.words[head+"-"+tail]:
		return false
	case v.words[head+tail]:
		return true
	case unicode.IsUpper(first), strings.Contains(head+tail, "-"):
		return false
	}
	return v.divides && (v.spans(head, tail) || !v.mayBeCompound(head, tail))
}

// spans tells that some word runs on across the break, as "harbours" does for "har-bour".
func (v vocabulary) spans(head, tail string) bool {
	const enough = 4 // letters of the tail
	letters := []rune(tail)
	start := head + string(letters[:min(len(letters), enough)])
	at, _ := slices.BinarySearch(v.sorted, start)
	return at < len(v.sorted) && strings.HasPrefix(v.sorted[at], start)
}

// prefixes may take a hyphen that changes the word: "re-sign", "co-op".
var prefixes = []string{"re", "co", "un", "non", "anti", "self", "well", "half"}

// mayBeCompound tells halves that may be words. Short ones ("in-to", "be-come") are
// words by chance, and a first half alone must be longer still.
func (v vocabulary) mayBeCompound(head, tail string) bool {
	const shortest = 4
	isWord := func(half string, letters int) bool { return v.words[half] && utf8.RuneCountInString(half) >= letters }
	return slices.Contains(prefixes, head) || isWord(head, shortest) && isWord(tail, shortest) || isWord(head, shortest+1)
}

// join writes a paragraph's lines as one tidy line, and gives the byte offset of each in it.
func (v vocabulary) join(lines []line) (joined string, starts []int) {
	text := []byte(plain.Tidy(lines[0].text))
	starts = make([]int, len(lines))
	for i, l := range lines[1:] {
		previous, next := lines[i].text, plain.Tidy(l.text)
		last, size := utf8.DecodeLastRuneInString(previous)
		attached := !strings.HasSuffix(previous[:len(previous)-size], " ")
		switch {
		case v.divided(previous, l.text):
			text = bytes.TrimSuffix(text, []byte("-"))
		case attached && strings.ContainsRune("-‐–—\u00AD", last), unspaced(last), len(text) == 0, next == "":
		default:
			text = append(text, ' ')
		}
		starts[i+1], text = len(text), append(text, next...)
	}
	return string(text), starts
}
