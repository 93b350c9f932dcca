package ingest_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"mime/quotedprintable"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const ferryTitle = "Island ferry returns after winter of repairs"

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	return readFile(t, filepath.Join("testdata", name))
}

func encode(t *testing.T, to encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := to.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryFormatGivesTheSameText(t *testing.T) {
	want := strings.TrimSpace(string(fixture(t, "ferry.txt")))
	reader := newReader(t)
	for name, test := range map[string]struct{ source, published, url string }{
		"ferry.md":   {source: "Skarholm Courier", published: "2024-03-18"},
		"ferry.html": {source: "Skarholm Courier", published: "2024-03-18T09:30:00Z", url: "https://example.org/news/ferry"},
		"ferry.docx": {}, // The day on which a file was made is not its article's.
		"ferry.pdf":  {},
	} {
		t.Run(name, func(t *testing.T) {
			doc := mustRead(t, reader, name, fixture(t, name))
			if doc.Text != want {
				t.Errorf("text:\n%s\nwant:\n%s", doc.Text, want)
			}
			if doc.Title != ferryTitle || !slices.Equal(doc.Headings, []string{ferryTitle, "Inquiry into the collision"}) {
				t.Errorf("title %q, headings %q", doc.Title, doc.Headings)
			}
			if doc.Source != test.source || doc.URL != test.url || doc.Published != test.published {
				t.Errorf("source %q, URL %q, published %q; want %+v", doc.Source, doc.URL, doc.Published, test)
			}
		})
	}
}

// LibreOffice wrote these files; see testdata/make.sh.
func TestFiguresFromAWordProcessor(t *testing.T) {
	const want = "FOR IMMEDIATE RELEASE\n\nHarbour water fails its test\n\n4 March 2025\n\n" +
		"Samples taken from the harbour on the 2nd held 10⁶ bacteria in each litre, and more CO₂ than at any time since the tests began. " +
		"The board counted 412 dead fish along the north pier, where the water had fallen to −1 degrees, and it has asked swimmers to keep away until the spring.\n\n" +
		"The clean-up will cost 65,000 pounds."
	reader := newReader(t)
	for name, notes := range map[string]string{"figures.docx": "", "figures.pdf": "\n\n1 As counted by the harbour master."} {
		t.Run(name, func(t *testing.T) {
			doc := mustRead(t, reader, name, fixture(t, name))
			if doc.Text != want+notes || doc.Title != "Harbour water fails its test" || doc.Published != "2025-03-04" {
				t.Errorf("got %#v", doc)
			}
		})
	}
}

func TestContentDecidesTheFormat(t *testing.T) {
	reader := newReader(t)
	for name, test := range map[string]struct{ fixture, as string }{
		"a page named .txt":      {"ferry.html", "page.txt"},
		"a page named .doc":      {"ferry.html", "page.doc"},
		"a page with no name":    {"ferry.html", ""},
		"a Word file named .doc": {"ferry.docx", "ferry.doc"},
		"a name in capitals":     {"ferry.md", "FERRY.MD"},
	} {
		t.Run(name, func(t *testing.T) {
			if doc := mustRead(t, reader, test.as, fixture(t, test.fixture)); doc.Title != ferryTitle {
				t.Errorf("title = %q", doc.Title)
			}
		})
	}
}

func TestTextComesBackAsItWasTyped(t *testing.T) {
	article := string(fixture(t, "ferry.txt"))
	ascii := strings.Repeat("The board met again, and it agreed that the ferry is to sail in the morning. ", 80)
	texts := map[string]string{
		"an article":                    article,
		"CRLF line ends":                strings.ReplaceAll(article, "\n", "\r\n"),
		"one accent":                    "The ferry is in the harbour and the café is open to the public again.\n",
		"one accent after 6 KiB":        ascii + "The café is open.\n",
		"one curly quote after 6 KiB":   ascii + "It’s open.\n",
		"the signature of a bitmap":     "BMW lent a car. " + ascii + "It’s blue.\n",
		"lines like a table":            strings.Repeat("ferry,nine,daily\n", 80) + "café,ten,daily\n",
		"a control character":           ascii + "\vThe café is open.\n",
		"one accent at the very end":    "It sails to the café",
		"markup that is not a document": "<b> is the tag for bold, the editor’s guide says.\n",
	}
	reader := newReader(t)
	for saved, to := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		for name, text := range texts {
			t.Run(name+" in "+saved, func(t *testing.T) {
				if got := mustRead(t, reader, "a.txt", encode(t, to, text)).Text; got != text {
					t.Errorf("text ends %q, want %q", got[max(0, len(got)-70):], text[max(0, len(text)-70):])
				}
			})
		}
	}
}

func TestAssumedEncodingIsTold(t *testing.T) {
	const polish = "Prom wypłynął z Łodzi."
	for name, test := range map[string]struct {
		file string
		data []byte
		want bool
	}{
		"text in a code page":  {"a.txt", encode(t, charmap.Windows1250, polish), true},
		"a page in one":        {"a.html", encode(t, charmap.Windows1250, "<p>"+polish), true},
		"a mail in one":        {"a.eml", encode(t, charmap.Windows1250, envelope+"\n"+polish), true},
		"a page that names it": {"a.html", encode(t, charmap.Windows1250, "<meta charset=windows-1250><p>"+polish), false},
		"UTF-8":                {"a.txt", []byte(polish), false},
		"ASCII":                {"a.txt", []byte(first), false},
	} {
		if doc := mustRead(t, newReader(t), test.file, test.data); doc.AssumedEncoding != test.want {
			t.Errorf("%s: got %+v", name, doc)
		}
	}
}

func TestPagesInOtherEncodings(t *testing.T) {
	reader := newReader(t)
	for name, test := range map[string]struct {
		to         encoding.Encoding
		head, text string
	}{
		"Windows-1251 by meta":       {charmap.Windows1251, `<meta charset="windows-1251">`, "Паром снова вышел в море после ремонта."},
		"Shift JIS by http-equiv":    {japanese.ShiftJIS, `<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">`, "船は月曜日に運航を再開した。"},
		"a meta after a comment":     {charmap.ISO8859_2, "<!--" + strings.Repeat("é ", 900) + `--><meta charset="iso-8859-2">`, "Prom wypłynął w środę."},
		"a meta after a declaration": {charmap.ISO8859_2, `<?xml version="1.0"?><meta charset="iso-8859-2">`, "Prom wypłynął w środę."},
		"an XML declaration alone":   {charmap.ISO8859_2, `<?xml version="1.0" encoding="ISO-8859-2"?>`, "Prom wypłynął w środę."},
		"undeclared Windows-1252":    {charmap.Windows1252, "", "The island’s café is open."},
		"UTF-8 after a long head":    {unicode.UTF8, "<style>" + strings.Repeat("p{margin:0}", 500) + "</style>", "The café is open."},
		"UTF-16 with a stale meta":   {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), `<meta charset="utf-8">`, "The café is open."},
	} {
		t.Run(name, func(t *testing.T) {
			page := test.head + "<body><p>" + test.text + "</p></body></html>"
			if got := mustRead(t, reader, "a.html", encode(t, test.to, page)).Text; got != test.text {
				t.Errorf("text = %q, want %q", got, test.text)
			}
		})
	}
}

func TestPageSavedAsASingleFile(t *testing.T) {
	var file bytes.Buffer
	file.WriteString("From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"cut\"\r\n\r\n" +
		"--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n")
	writer := quotedprintable.NewWriter(&file)
	if _, err := writer.Write(fixture(t, "ferry.html")); errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	file.WriteString("\r\n--cut\r\nContent-Type: text/css\r\n\r\np{}\r\n--cut--\r\n")
	doc := mustRead(t, newReader(t), "ferry.mhtml", file.Bytes())
	if want := strings.TrimSpace(string(fixture(t, "ferry.txt"))); doc.Text != want {
		t.Errorf("text:\n%s\nwant:\n%s", doc.Text, want)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	signed := func(signature string) []byte { return append([]byte(signature), noise...) }
	reader := newReader(t)
	for name, test := range map[string]struct {
		file  string
		data  []byte
		cause string
	}{
		"an empty file":          {"a.txt", nil, "empty"},
		"only whitespace":        {"a.txt", []byte("\uFEFF \r\n"), "empty"},
		"random bytes":           {"a.txt", noise, "binary"},
		"UTF-16 with no mark":    {"a.txt", encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "The ferry sails."), "UTF-8"},
		"unnamed Windows-1251":   {"a.txt", encode(t, charmap.Windows1251, "Паром снова вышел в море после ремонта."), "UTF-8"},
		"a PNG":                  {"a.txt", signed("\x89PNG\r\n\x1A\n"), "image"},
		"a drawing":              {"a.svg", []byte(`<?xml version="1.0"?><svg><text>Map</text></svg>`), "image"},
		"a legacy Word file":     {"a.doc", signed("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "legacy"},
		"RTF":                    {"a.doc", []byte(`{\rtf1\ansi The ferry sails.}`), "RTF"},
		"gzip":                   {"a.gz", signed("\x1F\x8B"), "unpack"},
		"text named .pdf":        {"a.pdf", []byte("Not found"), "damaged"},
		"a PDF cut short":        {"a.pdf", fixture(t, "ferry.pdf")[:300], "damaged PDF"},
		"an encrypted PDF":       {"a.pdf", fixture(t, "encrypted.pdf"), "encrypted"},
		"a scanned PDF":          {"a.pdf", fixture(t, "scanned.pdf"), "scan"},
		"a Word file cut short":  {"a.docx", fixture(t, "ferry.docx")[:3000], "damaged"},
		"a zip of other files":   {"a.zip", zipOf(t, map[string]string{"a.txt": "The ferry sails."}), "zip archive"},
		"a Word file too deep":   {"a.docx", docxOf(t, strings.Repeat("<w:sdt>", 600)), "limit of 512"},
		"a page of scripts only": {"a.html", []byte("<html><body><script>go()</script></body></html>"), "no article text"},
		"a page too deep":        {"a.html", []byte(strings.Repeat("<div>", 600)), "limit of 512"},
		"a page deep and long":   {"a.html", []byte(strings.Repeat("<div>", 500) + strings.Repeat("word ", 200_000)), "more work than the limit"},
		"Markdown too deep":      {"a.md", []byte(strings.Repeat(">", 100_000) + " a"), "limit of 512"},
		"a vast Markdown table":  {"a.md", []byte(strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + strings.Repeat("\na|", 999)), "more cells"},
		"a page of endless tags": {"a.html", []byte(strings.Repeat("<br>", 300_000)), "more tags"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := reader.File(t.Context(), test.file, test.data)
			wantCause(t, err, test.cause)
		})
	}
}

func TestCancelledReadStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"ferry.pdf", "ferry.md", "ferry.docx"} {
		t.Run(name, func(t *testing.T) {
			if _, err := newReader(t).File(ctx, name, fixture(t, name)); !errors.Is(err, context.Canceled) {
				t.Errorf("error = %v, want the context's", err)
			}
		})
	}
}

func TestTerminalColoursAreDropped(t *testing.T) {
	const coloured = "The \x1b[01;31m\x1b[Kpier\x1b[m\x1b[K is \x1b[32mopen\x1b[0m again."
	doc, err := newReader(t).File(t.Context(), "log.txt", []byte(coloured))
	if want := "The pier is open again."; err != nil || doc.Text != want {
		t.Errorf("got %q, %v; want %q", doc.Text, err, want)
	}
}

func TestDownload(t *testing.T) {
	reader := newReader(t)
	for name, test := range map[string]struct {
		path, contentType string
		data              []byte
		start, source     string
	}{
		"a page":                  {"/page", "text/html", fixture(t, "ferry.html"), ferryTitle, "Skarholm Courier"},
		"Markdown sent as text":   {"/ferry.md", "text/plain; charset=utf-8", fixture(t, "ferry.md"), ferryTitle, "Skarholm Courier"},
		"a Word file":             {"/download", "application/octet-stream", fixture(t, "ferry.docx"), ferryTitle, "example.org"},
		"the charset in a header": {"/", "text/plain; charset=windows-1251", []byte("\xCF\xE0\xF0\xEE\xEC"), "Паром", "example.org"},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := reader.Download(t.Context(), &url.URL{Host: "www.example.org", Path: test.path}, test.contentType, test.data)
			if err != nil || !strings.HasPrefix(doc.Text, test.start) || doc.Source != test.source {
				t.Errorf("text %.50q from %q, error %v", doc.Text, doc.Source, err)
			}
		})
	}
}
