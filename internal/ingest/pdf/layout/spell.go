package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
)

// place is where a glyph stands in its line.
type place int

const (
	onLine place = iota
	raised
	lowered
)

// baseline takes a fifth of a font's height to lie below it.
func (b Box) baseline() float64 { return b.Bottom - b.height()/5 }

// placeOf compares a glyph with the last one on the line. Small capitals and
// signs from other fonts are smaller too, but keep to the baseline.
func placeOf(glyph Glyph, last Box) place {
	rise, smaller := (last.baseline()-glyph.baseline())/last.height(), glyph.height() < 0.92*last.height()
	switch {
	case glyph.height() <= 0.4*last.height():
		// The box is of the ink alone, as a hyphen's may be.
	case smaller && rise > 0.18, unicode.IsDigit(glyph.Rune) && rise > 0.25:
		return raised
	case smaller && rise < -0.07 && unicode.IsDigit(glyph.Rune):
		return lowered
	}
	return onLine
}

// spell writes a line of the given size as the text that it stands for.
func spell(glyphs []Glyph, size float64) string {
	isBody := func(g Glyph) bool { return !unicode.IsSpace(g.Rune) && sameSize(g.height(), size) }
	last := glyphs[max(0, slices.IndexFunc(glyphs, isBody))].Box
	var text strings.Builder
	var run []rune
	where, spaced, right := onLine, false, 0.0
	flush := func() {
		before, _ := utf8.DecodeLastRuneInString(text.String())
		switch letters := lettersOf(run); where {
		case raised:
			text.WriteString(notation.Raised(before, letters))
		case lowered:
			text.WriteString(notation.Lowered(letters))
		case onLine:
			text.WriteString(letters)
		}
		run = run[:0]
	}
	for _, glyph := range glyphs {
		if unicode.IsSpace(glyph.Rune) {
			spaced = true
			continue
		}
		own := placeOf(glyph, last)
		// A capital that starts a word only seems raised, for being in another font.
		startsWord := where == onLine && (glyph.Left-right > size/8 && spaced || len(run) == 0 || unicode.Is(unicode.Ps, run[len(run)-1]))
		if startsWord && unicode.IsUpper(glyph.Rune) {
			own = onLine
		}
		if own != where {
			flush()
			// PDFium takes a step up or down for a space or a new line.
			where, spaced = own, glyph.Left-right > size/8
		}
		if spaced {
			run = append(run, ' ')
		}
		if isBody(glyph) && where == onLine {
			last = glyph.Box
		}
		run, spaced, right = append(run, glyph.Rune), false, glyph.Right
	}
	flush()
	return strings.Join(strings.Fields(text.String()), " ")
}

// lettersOf writes PDFium's codes as letters.
func lettersOf(codes []rune) string {
	units := make([]uint16, 0, len(codes))
	for _, r := range codes {
		switch {
		case r == lineEndHyphen, r == '\uFFFE':
			units = append(units, '-')
		case r == '\uF0B7', r == '\uF0A7': // Word's bullets, in the Symbol and Wingdings fonts
			units = append(units, '•')
		case r >= '\uFB00' && r <= '\uFB06': // Latin ligatures
			units = append(units, utf16.Encode([]rune(norm.NFKC.String(string(r))))...)
		case utf16.IsSurrogate(r):
			units = append(units, uint16(r))
		case !(Glyph{Rune: r}).Unmapped():
			units = utf16.AppendRune(units, r)
		}
	}
	return string(utf16.Decode(units))
}
