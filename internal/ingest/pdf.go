package ingest

import "context"
import "errors"

type pdfEngine struct{}

func (*pdfEngine) close() error { return nil }
func (*pdfEngine) read(context.Context, []byte) (Document, error) {
	return Document{}, errors.New("PDF files cannot be read yet")
}
