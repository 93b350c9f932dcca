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
	"golang.org/x/text/encoding/charmap"
)

// Decode turns bytes into text, without a byte-order mark. The encoding is the
// one that the mark, contentType or the markup declares, in that order, or else
// UTF-8. Bytes that are not UTF-8 are assumed to be Windows-1252.
func Decode(data []byte, contentType string) (text string, assumed bool, err error) {
	if !strings.Contains(strings.ToLower(contentType), "charset=") {
		contentType = declaredType(data, OfHeader(contentType))
	}
	encoding, name, certain := charset.DetermineEncoding(head(data), contentType)
	// UTF-16 has a zero in each letter of ASCII, and Latin-1 is not valid UTF-8 by chance.
	misnamed := strings.HasPrefix(name, "utf-16") && len(data) > 0 && data[0] < utf8.RuneSelf && !bytes.Contains(data, []byte{0}) ||
		name == "windows-1252" && utf8.Valid(data)
	if !certain || misnamed {
		if encoding, assumed = charmap.Windows1252, !isUTF8(data); !assumed {
			encoding, _ = charset.Lookup("utf-8")
		}
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	text = withoutColours(string(decoded))
	if err != nil || isBinary(text) {
		return "", false, notText(data)
	}
	return strings.ToValidUTF8(strings.TrimPrefix(text, "\uFEFF"), "\uFFFD"), assumed, nil
}

// isUTF8 allows for characters that were cut in two, as at the end of an excerpt.
func isUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	valid := bytes.ToValidUTF8(data, nil)
	return len(valid)-utf8.RuneCount(valid) >= (len(data)-len(valid)+1)/2
}

// declaredType returns a Content-Type with the charset that markup declares. That
// of XML is empty for UTF-8, which is its default.
func declaredType(data []byte, mediaType string) string {
	label := ""
	prolog := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(head(data))))
	prolog.CharsetReader = func(name string, rest io.Reader) (io.Reader, error) {
		label = name
		return rest, nil
	}
	_, _ = prolog.RawToken()
	if label == "" && IsHTML(string(head(data)), mediaType) && bytes.Contains(bytes.ToLower(data), []byte("charset")) {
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
