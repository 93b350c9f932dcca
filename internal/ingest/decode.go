package ingest

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
)

// decode turns bytes into text, without a byte-order mark. The encoding is the
// one that a server gives in contentType, or else the one that mimetype names.
//
// mimetype is held at v1.4.9. Later versions name the encoding from the first
// KiB alone, as package charset does, and misread a file whose first accent
// comes after it.
func decode(data []byte, contentType string) (string, error) {
	if !strings.Contains(strings.ToLower(contentType), "charset=") {
		contentType = mimetype.Detect(data).String()
	}
	encoding, _, _ := charset.DetermineEncoding(data, contentType)
	decoded, err := encoding.NewDecoder().Bytes(data)
	text := withoutColours(string(decoded))
	if err != nil || isBinary(text) {
		return "", notText(data)
	}
	return strings.ToValidUTF8(strings.TrimPrefix(text, "\uFEFF"), "\uFFFD"), nil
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

var errGarbled = errors.New("its text is in an encoding that it does not name; save it as UTF-8")

// isGarbled tells text that no language writes: mostly accented Latin letters
// and signs, which is how Windows-1252 shows another script's code page.
func isGarbled(text string) bool {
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
