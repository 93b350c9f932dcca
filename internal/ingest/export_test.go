package ingest

import (
	"context"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
)

// LoadPDFPages does the least that any reader built on PDFium must.
func (r *Reader) LoadPDFPages(ctx context.Context, data []byte) error {
	return r.pdf.run(ctx, func(sandbox pdfium.Pdfium, progress func()) error {
		document, err := (&pdfFile{data: data}).open(sandbox)
		if err != nil {
			return err
		}
		count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		for i := 0; err == nil && i < count.PageCount; i++ {
			progress()
			text, loadErr := sandbox.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}}})
			if loadErr != nil {
				return loadErr
			}
			_, err = sandbox.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
		}
		return err
	})
}
