package pdf

import (
	"slices"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/pdf/layout"
)

const (
	// mostObjects of a page are searched for rules, and mostStrokes tried on its text.
	mostObjects = 20_000
	mostStrokes = 2000
	// thickestRule is in points, with the pen's width on both sides.
	thickestRule = 3
)

// unseen takes a struck letter's place, so that its line keeps its shape. It is
// dropped when the text is tidied.
const unseen = '\u200B'

// strikeOut takes out the letters under a strike-out annotation, or with a rule
// drawn through them. It returns how many of the page's objects it loaded.
func (p *pdfPage) strikeOut(page requests.Page) (objects int) {
	rules, objects := p.rules(page)
	annotated := p.annotations(page)
	measured := map[int]bool{}
	for i, stroke := range slices.Concat(annotated, rules) {
		if i == mostStrokes || p.err != nil {
			break
		}
		var crossed []int
		for at := range p.glyphs {
			if !passesThrough(stroke, p.glyphs[at]) {
				continue
			}
			if !measured[at] {
				measured[at] = true
				p.measure(at) // Its place may be an estimate.
			}
			if middle := (p.glyphs[at].Left + p.glyphs[at].Right) / 2; stroke.Left < middle && middle < stroke.Right {
				crossed = append(crossed, at)
			}
		}
		if len(crossed) == 0 {
			continue
		}
		// A chart's grid or an ornament runs on past the text.
		first, last := p.glyphs[crossed[0]], p.glyphs[crossed[len(crossed)-1]]
		if room := first.Bottom - first.Top; i < len(annotated) || min(first.Left, last.Left)-stroke.Left < room && stroke.Right-max(first.Right, last.Right) < room {
			for _, at := range crossed {
				p.glyphs[at].Rune = unseen
			}
		}
	}
	return objects
}

// passesThrough tells a stroke at the height of the middle of a glyph's small
// letters, which an underline or the rule of a table is not.
func passesThrough(stroke layout.Box, glyph layout.Glyph) bool {
	height := glyph.Bottom - glyph.Top
	above := glyph.Bottom - (stroke.Top+stroke.Bottom)/2
	return 0.3*height < above && above < 0.65*height && glyph.Angle == 0 && !unicode.IsSpace(glyph.Rune) &&
		stroke.Left-height < glyph.Right && glyph.Left < stroke.Right+height
}

// rules returns the thin, level paths of a page.
func (p *pdfPage) rules(page requests.Page) (rules []layout.Box, objects int) {
	count, err := p.pdfium.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if p.failed(err) {
		return nil, 0
	}
	objects = min(count.Count, mostObjects)
	for i := range objects {
		object, err := p.pdfium.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if p.failed(err) {
			break
		}
		kind, err := p.pdfium.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil || kind.Type != enums.FPDF_PAGEOBJ_PATH {
			continue
		}
		box, err := p.pdfium.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err == nil && box.Top-box.Bottom <= thickestRule && box.Right-box.Left > thickestRule {
			rules = append(rules, boxOf(box.Left, box.Top, box.Right, box.Bottom))
		}
	}
	return rules, objects
}

// annotations returns the stretches that a page's strike-out annotations cover.
func (p *pdfPage) annotations(page requests.Page) (boxes []layout.Box) {
	count, err := p.pdfium.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	for i := 0; err == nil && i < min(count.Count, mostObjects); i++ {
		opened, err := p.pdfium.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue
		}
		kind, err := p.pdfium.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: opened.Annotation})
		// It has a quadrilateral for each line, and asking past the last one fails.
		for line := uint64(0); err == nil && kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT && len(boxes) < mostStrokes; line++ {
			points, err := p.pdfium.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: opened.Annotation, Index: line})
			if err != nil {
				break
			}
			q := points.QuadPoints
			boxes = append(boxes, boxOf(min(q.X1, q.X2, q.X3), max(q.Y1, q.Y2, q.Y3), max(q.X1, q.X2, q.X3), min(q.Y1, q.Y2, q.Y3)))
		}
		_, _ = p.pdfium.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation})
	}
	return boxes
}

// boxOf turns PDF's coordinates, which count up the page, into layout's.
func boxOf(left, top, right, bottom float32) layout.Box {
	return layout.Box{Left: float64(left), Top: -float64(top), Right: float64(right), Bottom: -float64(bottom)}
}
