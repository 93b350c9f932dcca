package api

import "unicode/utf8"

// markEvery is the distance in bytes between the marks of an offsets table.
const markEvery = 128

// offsets turns byte offsets into code point offsets, in any order, at a
// constant cost each after one pass over the text, which must be valid UTF-8.
type offsets struct {
	text string
	// marks[i] counts the code points that start before byte i*markEvery. It
	// grows only as far as it is asked.
	marks []int
}

func (o *offsets) codePoint(offset int) int {
	mark := offset / markEvery
	if o.marks == nil {
		o.marks = []int{0}
	}
	for last := len(o.marks) - 1; last < mark; last++ {
		o.marks = append(o.marks, o.marks[last]+runeStarts(o.text[last*markEvery:(last+1)*markEvery]))
	}
	return o.marks[mark] + runeStarts(o.text[mark*markEvery:offset])
}

// byteOffsets turns code point offsets, in ascending order, into byte offsets.
func byteOffsets(text string, codePoints []int) []int {
	at, passed := 0, 0
	return convert(codePoints, func(codePoint int) int {
		for ; passed < codePoint; passed++ {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
		return at
	})
}

// runeStarts differs from utf8.RuneCountInString on a cut that splits a code point.
func runeStarts(text string) int {
	count := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}
