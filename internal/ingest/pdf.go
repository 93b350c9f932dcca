package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/layout"
)

const (
	maxPDFPages = 5000
	// maxPageGlyphs is some four times a broadsheet page of small print.
	maxPageGlyphs = 200_000
	// pageTimeout stops a file that makes PDFium loop. A page takes milliseconds.
	pageTimeout = 10 * time.Second
)

var errDamagedPDF = errors.New("it is a damaged PDF")

func (e *pdfEngine) read(ctx context.Context, data []byte) (Document, error) {
	instance, err := e.instance(ctx)
	if err != nil {
		return Document{}, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(pageTimeout, func() {
		cancel(fmt.Errorf("one of its pages takes longer than the limit of %v", pageTimeout))
	})
	defer watchdog.Stop()
	spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	defer func() {
		if spare() {
			_ = instance.Close()
		}
	}()
	file := pdfFile{pdfium: instance, progress: func() { watchdog.Reset(pageTimeout) }}
	doc, err := file.read(data)
	return doc, cmp.Or(context.Cause(ctx), err)
}

// pdfFile is a PDF that is open in a sandbox. Closing the sandbox frees it.
type pdfFile struct {
	pdfium   pdfium.Pdfium
	document references.FPDF_DOCUMENT
	// progress is called before each page.
	progress func()
}

func (f *pdfFile) read(data []byte) (Document, error) {
	opened, err := f.pdfium.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return Document{}, errors.New("it is an encrypted PDF; open it with its password and save a copy without one")
	}
	if err != nil {
		return Document{}, errDamagedPDF
	}
	f.document = opened.Document
	pages, err := f.pages()
	if err != nil {
		return Document{}, err
	}
	var out builder
	for _, block := range layout.Blocks(pages) {
		role := body
		if block.Heading {
			role = heading
		}
		out.add(block.Text, role)
	}
	doc := out.document()
	if doc.Text == "" {
		return Document{}, errors.New("it is a PDF with no text, probably a scan; run text recognition (OCR) on it first")
	}
	// The title among the properties is often the name of a file or template.
	doc.Title, doc.Published = cmp.Or(doc.headline(), f.property("Title")), pdfDay(f.property("CreationDate"))
	return doc, nil
}

func (f *pdfFile) pages() ([]layout.Page, error) {
	count, err := f.pdfium.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
	if err != nil {
		return nil, errDamagedPDF
	}
	if count.PageCount > maxPDFPages {
		return nil, fmt.Errorf("it has more pages than the limit of %d", maxPDFPages)
	}
	pages := make([]layout.Page, count.PageCount)
	var total, unmapped int
	for i := range pages {
		f.progress()
		glyphs, err := f.glyphs(i)
		if err != nil {
			return nil, err
		}
		for _, glyph := range glyphs {
			if total++; glyph.Unmapped() {
				unmapped++
			}
		}
		pages[i] = layout.NewPage(glyphs)
	}
	if 4*unmapped > total {
		return nil, errors.New("it is a PDF whose fonts do not say which letters they draw; run text recognition (OCR) on it first")
	}
	return pages, nil
}

// glyphs returns a page's characters in the order in which they are drawn.
func (f *pdfFile) glyphs(index int) ([]layout.Glyph, error) {
	loaded, err := f.pdfium.FPDFText_LoadPage(&requests.FPDFText_LoadPage{
		Page: requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: index}},
	})
	if err != nil {
		return nil, errDamagedPDF
	}
	page := loaded.TextPage
	defer func() { _, _ = f.pdfium.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: page}) }()
	count, err := f.pdfium.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page})
	if err != nil || count.Count < 0 {
		return nil, errDamagedPDF
	}
	if count.Count > maxPageGlyphs {
		return nil, fmt.Errorf("page %d has more characters than the limit of %d", index+1, maxPageGlyphs)
	}
	glyphs := make([]layout.Glyph, count.Count)
	for i := range glyphs {
		if glyphs[i], err = f.glyph(page, i); err != nil {
			return nil, errDamagedPDF
		}
	}
	return glyphs, nil
}

func (f *pdfFile) glyph(page references.FPDF_TEXTPAGE, index int) (layout.Glyph, error) {
	code, err := f.pdfium.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: page, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	glyph := layout.Glyph{Rune: rune(code.Unicode)}
	if glyph.Rune == ' ' || glyph.Rune == '\r' || glyph.Rune == '\n' {
		return glyph, nil
	}
	// The loose box is as high as the font, whatever the letter.
	box, err := f.pdfium.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: page, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	angle, err := f.pdfium.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: page, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	glyph.Angle = float64(angle.CharAngle)
	glyph.Box = layout.Box{
		Left: float64(box.Rect.Left), Right: float64(box.Rect.Right),
		Top: -float64(box.Rect.Top), Bottom: -float64(box.Rect.Bottom),
	}
	return glyph, nil
}

func (f *pdfFile) property(name string) string {
	property, err := f.pdfium.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: f.document, Tag: name})
	if err != nil {
		return ""
	}
	return tidy(property.Value)
}

// pdfDay returns the day of a PDF date, which starts "D:YYYYMMDD", or "".
func pdfDay(value string) string {
	const compact = "20060102"
	value = strings.TrimPrefix(value, "D:")
	day, err := time.Parse(compact, value[:min(len(value), len(compact))])
	if err != nil {
		return ""
	}
	return day.Format(time.DateOnly)
}
