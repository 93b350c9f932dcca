// Package pdf reads the text of PDF files with PDFium.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/format"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/pdf/layout"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

const (
	maxPDFPages = 5000
	// maxPDFGlyphs is room for as many full pages.
	maxPDFGlyphs = 20_000_000
	// openingPages are read in the turn that counts the pages, and are all of most articles.
	openingPages = 4
	// pdfTurn is how long a PDF keeps a sandbox that others wait for, so that
	// a long one does not hold up a short one.
	pdfTurn = 250 * time.Millisecond
)

var errDamaged = errors.New("it is a damaged PDF, or needs more memory than the limit of " + bytesize.String(sandboxBytes))

// pdfFile gathers a PDF's pages over as many turns as that takes.
type pdfFile struct {
	data  []byte
	title string
	pages []layout.Page
	// glyphs counts its characters, and unmapped those that name no letter.
	glyphs, unmapped atomic.Int64
}

// pdfShare is the pages that are left for one sandbox to read.
type pdfShare struct {
	next, end int
	widths    advances
	// objects counts those that this turn has loaded.
	objects int
}

// Read reads a PDF. It stops when ctx ends.
func (e *Engine) Read(ctx context.Context, data []byte) (plain.Document, error) {
	file := pdfFile{data: data}
	if err := e.run(ctx, file.begin); err != nil {
		return plain.Document{}, err
	}
	// The rest is shared out by number, so that the text does not depend on timing.
	first := min(len(file.pages), openingPages)
	left := len(file.pages) - first
	group, groupCtx := errgroup.WithContext(ctx)
	for i := range sandboxes {
		share := pdfShare{next: first + i*left/sandboxes, end: first + (i+1)*left/sandboxes, widths: advances{}}
		group.Go(func() (err error) {
			for err == nil && share.next < share.end {
				err = e.run(groupCtx, func(sandbox pdfium.Pdfium, progress func()) error {
					return file.turn(sandbox, &share, progress, e.wanted)
				})
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return plain.Document{}, err
	}
	return file.document()
}

func (f *pdfFile) document() (plain.Document, error) {
	if 4*f.unmapped.Load() > f.glyphs.Load() {
		return plain.Document{}, errors.New("it is a PDF whose fonts do not say which letters they draw; run text recognition (OCR) on it first")
	}
	doc := layout.Document(f.pages)
	if doc.Text == "" {
		return plain.Document{}, errors.New("it is a PDF with no text, probably a scan; run text recognition (OCR) on it first")
	}
	// The title among the properties is often the name of a file or template.
	doc.ReadOpening()
	if format.OfName(f.title) == "" {
		doc.Title = cmp.Or(doc.Title, f.title)
	}
	return doc, nil
}

// open loads the file into a sandbox. Closing the sandbox frees it.
func (f *pdfFile) open(sandbox pdfium.Pdfium) (references.FPDF_DOCUMENT, error) {
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &f.data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return "", errors.New("it is an encrypted PDF; open it with its password and save a copy without one")
	}
	if err != nil {
		return "", errDamaged
	}
	return opened.Document, nil
}

// begin counts the pages, and reads the title and the opening pages.
func (f *pdfFile) begin(sandbox pdfium.Pdfium, progress func()) error {
	document, err := f.open(sandbox)
	if err != nil {
		return err
	}
	count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
	if err != nil || count.PageCount < 0 {
		return errDamaged
	}
	if count.PageCount > maxPDFPages {
		return fmt.Errorf("it has more pages than the limit of %d", maxPDFPages)
	}
	f.pages = make([]layout.Page, count.PageCount)
	if title, err := sandbox.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: document, Tag: "Title"}); err == nil {
		f.title = plain.Tidy(title.Value)
	}
	share := &pdfShare{widths: advances{}}
	for i := 0; i < min(len(f.pages), openingPages) && err == nil; i++ {
		progress()
		f.pages[i], err = f.page(sandbox, &requests.PageByIndex{Document: document, Index: i}, share)
	}
	return err
}

// turn reads a share's next pages, until its time is up and the sandbox is wanted.
func (f *pdfFile) turn(sandbox pdfium.Pdfium, share *pdfShare, progress func(), wanted func() bool) error {
	const mostPages, mostLoaded = 1000, 100_000 // The sandbox keeps what it has parsed.
	share.objects = 0
	start, end := time.Now(), min(share.end, share.next+mostPages)
	document, err := f.open(sandbox)
	for length := time.Duration(0); err == nil && share.next < end && share.objects < mostLoaded; share.next++ {
		if length > 0 && time.Since(start) > length && wanted() {
			break
		}
		progress()
		f.pages[share.next], err = f.page(sandbox, &requests.PageByIndex{Document: document, Index: share.next}, share)
		// PDFium may walk all earlier pages to find the place again, so such a file gets longer turns.
		length = cmp.Or(length, min(max(pdfTurn, 4*time.Since(start)), 8*pdfTurn))
	}
	return err
}

func (f *pdfFile) page(sandbox pdfium.Pdfium, page *requests.PageByIndex, share *pdfShare) (layout.Page, error) {
	glyphs, objects, err := glyphsOf(sandbox, page, share.widths)
	share.objects += objects
	if err != nil {
		return layout.Page{}, err
	}
	if f.glyphs.Add(int64(len(glyphs))) > maxPDFGlyphs {
		return layout.Page{}, fmt.Errorf("it has more characters than the limit of %d", maxPDFGlyphs)
	}
	for _, glyph := range glyphs {
		if glyph.Unmapped() {
			f.unmapped.Add(1)
		}
	}
	return layout.NewPage(glyphs), nil
}
