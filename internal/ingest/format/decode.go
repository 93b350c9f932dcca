package format

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
)

// Decode turns bytes into text, without a byte-order mark. The encoding is the
// one that the mark, contentType or the markup declares, in that order, or else
// UTF-8 or Windows-1252, as package charset decides.
func Decode(data []byte, contentType string) (string, error) {
	if !strings.Contains(strings.ToLower(contentType), "charset=") {
		contentType = declaredType(data, OfHeader(contentType))
	}
	// Package charset reads one KiB, less its last character, so it is given the
	// KiB that tells: from the first byte outside ASCII.
	telling := head(data[max(0, bytes.IndexFunc(data, func(r rune) bool { return r > unicode.MaxASCII })):])
	encoding, _, _ := charset.DetermineEncoding(append(slices.Clip(telling), '\n'), contentType)
	decoded, err := encoding.NewDecoder().Bytes(data)
	text := withoutColours(string(decoded))
	if err != nil || isBinary(text) {
		return "", notText(data)
	}
	return strings.ToValidUTF8(strings.TrimPrefix(text, "\uFEFF"), "\uFFFD"), nil
}

// declaredType returns a Content-Type with the charset that markup declares.
func declaredType(data []byte, mediaType string) string {
	label := ""
	prolog := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(head(data))))
	prolog.CharsetReader = func(name string, rest io.Reader) (io.Reader, error) {
		label = name
		return rest, nil
	}
	_, _ = prolog.RawToken()
	if label == "" && IsHTML(string(head(data)), mediaType) {
		// mimetype looks for <meta> only in what opens with a tag of HTML.
		return mimetype.Detect(slices.Concat([]byte("<html>"), data)).String()
	}
	return "text/xml; charset=" + label
}

// withoutColours drops the codes that colour text in a terminal (ECMA-48's SGR),
// and the code to erase the line that grep and others write beside them.
func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	return regexp.MustCompile(`\x1b\[[0-9;:]*[mK]`).ReplaceAllLiteralString(text, "")
}

// isBinary tells data from text by its control characters. They are a tenth of
// random bytes, and all but absent from prose.
func isBinary(text string) bool {
	const oneIn = 50
	controls := 0
	for i := range len(text) {
		if c := text[i]; c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	return controls > 2 && controls*oneIn > len(text)
}

// ErrGarbled is the error for text that IsGarbled.
var ErrGarbled = errors.New("its text is in an encoding that it does not name; save it as UTF-8")

// IsGarbled tells text that no language writes: mostly accented Latin letters
// and signs, which is how Windows-1252 shows another script's code page.
func IsGarbled(text string) bool {
	const sample, fewest = 16 << 10, 20
	odd, all := 0, 0
	for _, r := range text[:min(len(text), sample)] {
		if r > unicode.MaxASCII && r <= unicode.MaxLatin1 && !unicode.IsSpace(r) || r == utf8.RuneError {
			odd, all = odd+1, all+1
		} else if unicode.IsLetter(r) {
			all++
		}
	}
	return odd >= fewest && 2*odd > all
}
