package ingest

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
)

// maxPartBytes bounds each XML part of a DOCX once unpacked. It is room for
// some thousands of pages.
const maxPartBytes = 64 << 20

var errDamagedDOCX = errors.New("it is a damaged Word or zip file")

// readDOCX reads a Word file (ECMA-376) as it stands with all changes accepted.
func readDOCX(data []byte) (Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Document{}, errDamagedDOCX
	}
	main := mainPart(archive)
	if !strings.HasPrefix(main, "word/") {
		return Document{}, errors.New("it is a zip archive or an office file other than .docx; unpack it, or save it as .docx or PDF")
	}
	part, err := openPart(archive, main)
	if err != nil {
		return Document{}, err
	}
	defer func() { _ = part.Close() }()
	doc, err := readWordBody(xml.NewDecoder(part), styleRoles(archive))
	if err != nil {
		return Document{}, err
	}
	var core struct {
		Title   string `xml:"title"`
		Created string `xml:"created"`
	}
	readOptionalPart(archive, "docProps/core.xml", &core)
	// The title among the properties is often left over from a template.
	doc.Title, doc.Published = cmp.Or(doc.headline(), tidy(core.Title)), isoDay(core.Created)
	return doc, nil
}

// openPart can trust the declared size: package zip fails a read that passes it.
func openPart(archive *zip.Reader, name string) (fs.File, error) {
	info, err := fs.Stat(archive, name)
	if err != nil {
		return nil, errDamagedDOCX
	}
	if size := info.Size(); size < 0 || size > maxPartBytes {
		return nil, fmt.Errorf("it unpacks to more than the limit of %s", Size(maxPartBytes))
	}
	part, err := archive.Open(name)
	if err != nil {
		return nil, errDamagedDOCX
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

// styleRoles gives the role of each paragraph style by its id. Ids are in the
// author's language, but the names of built-in styles are always English.
func styleRoles(archive *zip.Reader) map[string]role {
	type value struct {
		Val string `xml:"val,attr"`
	}
	var styles struct {
		All []struct {
			ID      string `xml:"styleId,attr"`
			Name    value  `xml:"name"`
			BasedOn value  `xml:"basedOn"`
			Outline value  `xml:"pPr>outlineLvl"`
		} `xml:"style"`
	}
	readOptionalPart(archive, "word/styles.xml", &styles)
	roles := map[string]role{}
	for _, style := range styles.All {
		roles[style.ID] = roleOfStyle(style.Name.Val)
		if isOutlineLevel(style.Outline.Val) {
			roles[style.ID] = heading
		}
	}
	for _, style := range styles.All {
		roles[style.ID] = cmp.Or(roles[style.ID], roles[style.BasedOn.Val])
	}
	return roles
}

func roleOfStyle(name string) role {
	switch name = strings.ToLower(name); {
	case name == "title", name == "subtitle", strings.HasPrefix(name, "heading"):
		return heading
	case name == "caption":
		return caption
	}
	return body
}

// isOutlineLevel is false for level 9, which means body text.
func isOutlineLevel(level string) bool { return level != "" && level != "9" }
