package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// PDFium reverses some right-to-left text and not the rest, by how it was drawn.
// So such a row is put in the order in which it stands, and read from that.

// RightToLeft tells a letter or sign of Arabic or Hebrew.
func RightToLeft(r rune) bool {
	return r >= '\u0590' && unicode.In(r, unicode.Arabic, unicode.Hebrew) && !unicode.IsDigit(r)
}

// leaning is 1 for a letter that is read from the right, and -1 for any other.
func leaning(r rune) int {
	switch {
	case RightToLeft(r):
		return 1
	case unicode.IsLetter(r):
		return -1
	}
	return 0
}

// rightToLeft tells whether most of the lines' letters are Arabic or Hebrew.
func rightToLeft(lines []line) bool {
	balance := 0
	for _, line := range lines {
		for _, r := range line.text {
			balance += leaning(r)
		}
	}
	return balance > 0
}

func hasRightToLeft(glyphs []Glyph) bool {
	return slices.ContainsFunc(glyphs, func(g Glyph) bool { return RightToLeft(g.Rune) })
}

// asTheyStand sorts from the left each row that has right-to-left letters.
func asTheyStand(glyphs []Glyph) []Glyph {
	if !hasRightToLeft(glyphs) {
		return glyphs
	}
	var sorted []Glyph
	for len(glyphs) > 0 {
		end, tallest := rowOf(glyphs)
		if row := glyphs[:end]; hasRightToLeft(row) {
			sorted = append(sorted, sortRow(row, tallest)...)
		} else {
			sorted = append(sorted, row...)
		}
		glyphs = glyphs[end:]
	}
	return sorted
}

// rowOf returns the length of the first row. A joined letter's box may be only
// as high as its ink, so the tallest gives the row's height.
func rowOf(glyphs []Glyph) (end int, tallest Box) {
	for i, glyph := range glyphs {
		if unicode.IsSpace(glyph.Rune) || isMark(glyph.Rune) {
			continue
		}
		if tallest.height() > 0 && !tallest.beside(glyph.Box) && math.Abs(tallest.Bottom-glyph.Bottom) > max(tallest.height(), glyph.height())*0.7 {
			return i, tallest
		}
		if glyph.height() > tallest.height() {
			tallest = glyph.Box
		}
	}
	return len(glyphs), tallest
}

func isMark(r rune) bool { return unicode.Is(unicode.Mn, r) }

// sortRow spaces words by their gaps, since PDFium misplaces spaces too. A mark
// goes before its letter, which is after it when read from the right.
func sortRow(row []Glyph, tallest Box) []Glyph {
	type placed struct {
		Glyph
		word  int
		marks []Glyph
	}
	middle := func(g Glyph) float64 { return (g.Left + g.Right) / 2 }
	var letters []placed
	var marks []Glyph
	word := 0
	for _, glyph := range row {
		switch glyph.Top, glyph.Bottom = tallest.Top, tallest.Bottom; {
		case unicode.IsSpace(glyph.Rune):
			word++
		case isMark(glyph.Rune):
			marks = append(marks, glyph)
		default:
			letters = append(letters, placed{Glyph: glyph, word: word})
		}
	}
	slices.SortStableFunc(letters, func(a, b placed) int { return cmp.Compare(middle(a.Glyph), middle(b.Glyph)) })
	for _, mark := range marks {
		at, _ := slices.BinarySearchFunc(letters, middle(mark), func(l placed, x float64) int { return cmp.Compare(l.Right, x) })
		if at = min(at, len(letters)-1); at >= 0 {
			letters[at].marks = append(letters[at].marks, Glyph{Rune: mark.Rune, Box: letters[at].Box})
		}
	}
	var sorted []Glyph
	for i, letter := range letters {
		// A gap must be wider where PDFium saw no space.
		if i > 0 {
			gap := (letter.Left - letters[i-1].Right) / tallest.height()
			if gap > 0.22 || gap > 0.12 && letter.word != letters[i-1].word {
				sorted = append(sorted, Glyph{Rune: ' '})
			}
		}
		sorted = append(append(sorted, letter.marks...), letter.Glyph)
	}
	return sorted
}

// asTheyAreRead turns a line that is sorted from the left into the order of
// reading. It undoes the Unicode bidirectional algorithm for one level of text
// in the other direction.
func asTheyAreRead(text []rune, pageLeaning int) {
	balance, letters := 0, 0
	for _, r := range text {
		balance, letters = balance+leaning(r), letters+leaning(r)*leaning(r)
	}
	// A line that is mixed about evenly goes the way of its page.
	if balance > 0 || pageLeaning > 0 && -2*balance < letters {
		readFromRight(text)
		return
	}
	for start := 0; start < len(text); start++ {
		if !RightToLeft(text[start]) && !isMark(text[start]) {
			continue
		}
		end := start
		for i := start; i < len(text) && leaning(text[i]) >= 0; i++ {
			if RightToLeft(text[i]) {
				end = i
			}
		}
		readFromRight(text[start : end+1])
		start = end
	}
}

func readFromRight(text []rune) {
	// In Arabic a hyphen parts two figures, and in Hebrew it joins them.
	joiners := ".,:/٫٬"
	if !slices.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Arabic, r) }) {
		joiners += "-"
	}
	for start := 0; start < len(text); start++ {
		if leaning(text[start]) >= 0 && !unicode.IsDigit(text[start]) {
			continue
		}
		end, inWords := start, false
		for i := start; i < len(text) && !RightToLeft(text[i]); i++ {
			inFigure := i == end+1 && (unicode.IsDigit(text[i]) || text[i] == '%') ||
				i == end+2 && unicode.IsDigit(text[i]) && strings.ContainsRune(joiners, text[i-1])
			if inWords = inWords || leaning(text[i]) < 0 && i <= end+1; inFigure || inWords && (unicode.IsLetter(text[i]) || unicode.IsDigit(text[i])) {
				end = i
			}
		}
		slices.Reverse(text[start : end+1])
		start = end
	}
	slices.Reverse(text)
	faceBrackets(text)
}

// faceBrackets turns each bracket toward its words. Programs differ on whether
// a mirrored one is named by its shape or by its meaning.
func faceBrackets(text []rune) {
	pairs := []rune("()[]«»")
	inside := false
	for i, r := range text {
		at := slices.Index(pairs, r)
		if at < 0 {
			continue
		}
		afterSpace := i == 0 || text[i-1] == ' '
		beforeSpace := i == len(text)-1 || text[i+1] == ' ' || unicode.Is(unicode.Terminal_Punctuation, text[i+1])
		if inside = !inside; afterSpace != beforeSpace {
			inside = afterSpace
		}
		if text[i] = pairs[at|1]; inside {
			text[i] = pairs[at&^1]
		}
	}
}
