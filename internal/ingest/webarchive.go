package ingest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"
)

// A browser saves a page as a "single file" in MHTML (RFC 2557): a MIME
// message whose first HTML part is the page.

func isWebArchive(data []byte) bool {
	_, ok := archiveParts(data)
	return ok
}

func archiveParts(data []byte) (*multipart.Reader, bool) {
	// The headers hold the page's title and address, both of which may be long.
	if !bytes.Contains(data[:min(len(data), 8192)], []byte("multipart/related")) {
		return nil, false
	}
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	mediaType, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	return multipart.NewReader(message.Body, parameters["boundary"]), err == nil && mediaType == "multipart/related"
}

func readWebArchive(ctx context.Context, data []byte) (Document, error) {
	damaged := errors.New("it is a saved page (MHTML) that is damaged or holds no HTML")
	parts, _ := archiveParts(data)
	for {
		part, err := parts.NextPart() // decodes quoted-printable
		if err != nil {
			return Document{}, damaged
		}
		contentType := part.Header.Get("Content-Type")
		if !strings.HasPrefix(contentType, typeHTML) {
			continue
		}
		var content io.Reader = part
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			content = base64.NewDecoder(base64.StdEncoding, part)
		}
		page, err := io.ReadAll(content)
		if err != nil {
			return Document{}, damaged
		}
		doc, err := readTextual(ctx, page, contentType)
		doc.URL = cmp.Or(doc.URL, webAddress(part.Header.Get("Content-Location")))
		return doc, err
	}
}
