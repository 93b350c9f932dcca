package pdf

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/pdf/layout"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// maxPageGlyphs is some four times a broadsheet page of small print.
const maxPageGlyphs = 200_000

// advances holds the width of each letter that has been measured, by its height
// in whole points.
type advances map[[2]int32]float64

func advanceKey(r rune, height float64) [2]int32 { return [2]int32{r, int32(math.Round(height))} }

// pdfPage reads the characters of one page.
//
// A call into the sandbox costs more than PDFium spends on a character, so not
// every one is measured. A stretch whose ends are level, and as far apart as its
// letters' known widths make them, has nothing in it that layout looks for.
type pdfPage struct {
	pdfium pdfium.Pdfium
	text   references.FPDF_TEXTPAGE
	glyphs []layout.Glyph
	widths advances
	fonts  map[string]layout.Font
	// err is the first that PDFium gave.
	err error
}

// glyphsOf returns a page's characters in the order in which PDFium gives them,
// and how many objects the sandbox keeps for it.
func glyphsOf(sandbox pdfium.Pdfium, page *requests.PageByIndex, widths advances) (glyphs []layout.Glyph, objects int, err error) {
	loaded, err := sandbox.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: page}})
	if err != nil {
		return nil, 0, errDamaged
	}
	p := pdfPage{pdfium: sandbox, text: loaded.TextPage, widths: widths, fonts: map[string]layout.Font{}}
	defer func() { _, _ = sandbox.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: p.text}) }()
	count, err := sandbox.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.text})
	if err != nil || count.Count < 0 {
		return nil, 0, errDamaged
	}
	if count.Count > maxPageGlyphs {
		return nil, 0, fmt.Errorf("page %d has more characters than the limit of %d", page.Index+1, maxPageGlyphs)
	}
	p.glyphs = make([]layout.Glyph, count.Count)
	p.readLetters()
	p.place()
	p.readFonts()
	objects = p.strikeOut(requests.Page{ByIndex: page})
	if p.err != nil {
		return nil, 0, errDamaged
	}
	return p.glyphs, objects, nil
}

func (p *pdfPage) failed(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err != nil
}

func (p *pdfPage) readLetters() {
	text, err := p.pdfium.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: p.text, Count: len(p.glyphs)})
	if p.failed(err) {
		return
	}
	// The page's text leaves out control codes, and blurs hyphens and unknown letters.
	units := utf16.Encode([]rune(text.Text))
	for i := range p.glyphs {
		glyph := &p.glyphs[i]
		if len(units) == len(p.glyphs) && units[i] < 0xFFFD {
			glyph.Rune = rune(units[i])
		} else if code, err := p.pdfium.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.text, Index: i}); !p.failed(err) {
			glyph.Rune = rune(code.Unicode)
		}
		if glyph.Rune>>8 == 0xF0 {
			font, err := p.pdfium.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: p.text, Index: i})
			if err == nil && notation.IsSymbolFont(font.FontName) {
				glyph.Rune = notation.Symbol(glyph.Rune)
			}
		}
	}
}

// readFonts asks for the font of each word while a line stays bold or monospaced.
// Most lines open in neither, and take one call.
func (p *pdfPage) readFonts() {
	const both = layout.Bold | layout.Monospaced
	font, afterSpace := layout.Font{Face: both}, true
	for i := range p.glyphs {
		glyph := &p.glyphs[i]
		// Signs and lone letters are passed over, since they often come from another font.
		isWord := font.Face != 0 && afterSpace && unicode.In(glyph.Rune, unicode.Letter, unicode.Digit) &&
			(font.Face == both || i+1 < len(p.glyphs) && !unicode.IsSpace(p.glyphs[i+1].Rune))
		if glyph.Rune == '\n' {
			font = layout.Font{Face: both}
		} else if isWord {
			// A heading may name a file in a font that has no bold.
			if own := p.fontAt(i); own.Face != layout.Monospaced || font.Face != layout.Bold {
				font = layout.Font{Family: cmp.Or(font.Family, own.Family), Face: font.Face & own.Face}
			}
		}
		glyph.Font, afterSpace = font, afterSpace && !isWord || unicode.IsSpace(glyph.Rune)
	}
}

var (
	boldFont = lazy.Regexp(`(?i)bold|black|heavy|demi(?:[^c]|$)|-medi(?:ital)?$|\b(?:cm|sf|ec)(?:ss)?(?:bx|b\d)`)
	// fontFamily finds the letters between a subset's tag and a size or style.
	fontFamily = lazy.Regexp(`^(?:[A-Z]{6}\+)?(\pL*)`)
)

// fontAt goes by the font's name, since few files give its weight or pitch truly.
func (p *pdfPage) fontAt(index int) layout.Font {
	info, err := p.pdfium.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: p.text, Index: index})
	if err != nil {
		return layout.Font{} // It has no name.
	}
	font, known := p.fonts[info.FontName]
	if !known {
		font.Family = crc32.ChecksumIEEE([]byte(fontFamily().FindStringSubmatch(info.FontName)[1]))
		if boldFont().MatchString(info.FontName) {
			font.Face |= layout.Bold
		}
		if notation.IsMonospacedFont(info.FontName) {
			font.Face |= layout.Monospaced
		}
		p.fonts[info.FontName] = font
	}
	return font
}

// place measures each line's ends, and each figure and what follows it, which
// may be raised. It fills in between them.
func (p *pdfPage) place() {
	from, last := -1, -1
	reach := func(to int) {
		if to > from {
			p.measure(to)
			p.fill(from, to)
			from = to
		}
	}
	for i, glyph := range p.glyphs {
		switch {
		case unicode.IsSpace(glyph.Rune):
			if glyph.Rune == '\n' {
				reach(last)
				from, last = -1, -1
			}
			continue
		case from < 0, i == last+1 && unicode.IsDigit(p.glyphs[last].Rune), unicode.IsDigit(glyph.Rune), glyph.Rune == '−':
			reach(i)
		}
		last = i
	}
	reach(last)
}

// fill places the glyphs between two that are measured, halving the stretch
// until each part is even.
func (p *pdfPage) fill(from, to int) {
	if from < 0 || p.err != nil || p.spread(from, to) {
		return
	}
	middle := (from + to) / 2
	for middle > from && unicode.IsSpace(p.glyphs[middle].Rune) {
		middle--
	}
	for middle < to && (middle == from || unicode.IsSpace(p.glyphs[middle].Rune)) {
		middle++
	}
	if middle < to {
		p.measure(middle)
		p.fill(from, middle)
		p.fill(middle, to)
	}
}

// spread places the glyphs of an even stretch by their widths, or returns false.
func (p *pdfPage) spread(from, to int) bool {
	// In heights of the font. No gap that parts two lines fits in the play.
	const space, play, level = 0.25, 0.5, 0.1
	start, end := p.glyphs[from], p.glyphs[to]
	height := start.Bottom - start.Top
	if start.Angle != end.Angle || math.Abs(start.Top-end.Top) > level*height || math.Abs(start.Bottom-end.Bottom) > level*height {
		return false
	}
	x := start.Right
	for i := from + 1; i < to; i++ {
		glyph := &p.glyphs[i]
		width, known := p.widths[advanceKey(glyph.Rune, height)]
		if glyph.Rune == ' ' {
			width = space * height
		} else if !known || layout.RightToLeft(glyph.Rune) {
			return false
		}
		glyph.Box, glyph.Angle = layout.Box{Left: x, Top: start.Top, Right: x + width, Bottom: start.Bottom}, start.Angle
		x += width
	}
	return math.Abs(end.Left-x) < play*height
}

func (p *pdfPage) measure(index int) {
	// The loose box is as high as the font, and as wide as the letter's advance.
	box, err := p.pdfium.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.text, Index: index})
	if p.failed(err) {
		return
	}
	angle, err := p.pdfium.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: p.text, Index: index})
	if p.failed(err) {
		return
	}
	glyph := &p.glyphs[index]
	glyph.Angle = float64(angle.CharAngle)
	glyph.Box = boxOf(box.Rect.Left, box.Rect.Top, box.Rect.Right, box.Rect.Bottom)
	if glyph.Angle == 0 {
		p.widths[advanceKey(glyph.Rune, glyph.Bottom-glyph.Top)] = glyph.Right - glyph.Left
	}
}
