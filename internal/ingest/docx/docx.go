// Package docx reads Word files.
package docx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// maxPartBytes bounds each XML part of a DOCX once unpacked. It is room for
// some thousands of pages.
const maxPartBytes = 64 << 20

var errDamaged = errors.New("it is a damaged Word or zip file")

// Read reads a Word file (ECMA-376) as it stands with all changes accepted.
func Read(work *budget.Budget, data []byte) (plain.Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return plain.Document{}, errDamaged
	}
	main := mainPart(archive)
	if !strings.HasPrefix(main, "word/") {
		return plain.Document{}, errors.New("it is a zip archive or an office file other than .docx; unpack it, or save it as .docx or PDF")
	}
	part, err := openPart(archive, main)
	if err != nil {
		return plain.Document{}, err
	}
	defer func() { _ = part.Close() }()
	doc, err := readWordBody(work, xml.NewDecoder(work.Reader(part)), stylesOf(archive))
	if err != nil {
		return plain.Document{}, err
	}
	var core struct {
		Title string `xml:"title"`
	}
	readOptionalPart(archive, "docProps/core.xml", &core)
	// The title among the properties is often left over from a template.
	doc.ReadOpening()
	doc.Title = cmp.Or(doc.Title, plain.Tidy(core.Title))
	return doc, nil
}

// openPart can trust the declared size: package zip fails a read that passes it.
func openPart(archive *zip.Reader, name string) (fs.File, error) {
	info, err := fs.Stat(archive, name)
	if err != nil {
		return nil, errDamaged
	}
	if size := info.Size(); size < 0 || size > maxPartBytes {
		return nil, fmt.Errorf("it unpacks to more than the limit of %s", bytesize.String(maxPartBytes))
	}
	part, err := archive.Open(name)
	if err != nil {
		return nil, errDamaged
	}
	return part, nil
}

// readOptionalPart fills value from a small part, as far as that can be read.
func readOptionalPart(archive *zip.Reader, name string, value any) {
	const enough = 4 << 20
	if part, err := openPart(archive, name); err == nil {
		_ = xml.NewDecoder(io.LimitReader(part, enough)).Decode(value)
		_ = part.Close()
	}
}

// mainPart returns the name of the part that holds the text. Word for the web
// does not call it word/document.xml.
func mainPart(archive *zip.Reader) string {
	var rels struct {
		All []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	readOptionalPart(archive, "_rels/.rels", &rels)
	for _, rel := range rels.All {
		if path.Base(rel.Type) == "officeDocument" {
			return strings.TrimPrefix(rel.Target, "/")
		}
	}
	if _, err := fs.Stat(archive, "word/document.xml"); err == nil {
		return "word/document.xml"
	}
	return ""
}
