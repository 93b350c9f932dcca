package ingest

import (
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
)

// decode turns bytes into text, without a byte-order mark.
func decode(data []byte, _ string) (string, error) {
	detected, err := chardet.NewHtmlDetector().DetectBest(data)
	if err != nil {
		return "", notText(data)
	}
	encoding, _ := charset.Lookup(detected.Charset)
	if encoding == nil {
		return "", notText(data)
	}
	text, err := encoding.NewDecoder().Bytes(data)
	if err != nil || isBinary(text) {
		return "", notText(data)
	}
	return strings.TrimPrefix(string(text), "\uFEFF"), nil
}

// isBinary tells decoded data from text by its control characters and the bytes
// that did not decode. They are a tenth of random bytes, and all but absent
// from prose.
func isBinary(text []byte) bool {
	const oneIn = 50
	odd := 0
	for _, r := range string(text) {
		if r < '\t' || r > '\r' && r < ' ' || r == utf8.RuneError {
			odd++
		}
	}
	return odd > 2 && odd*oneIn > len(text)
}
