package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

// pieces holds, for each of our own readers, the marks that it acts on, parted by "|".
var pieces = map[string]string{
	"a.html": `<p>|</p>|<div class=text>|</div>|<article>|<h1>|</h1>|<h2>|<li>|<table>|<tr>|<td>|</table>|<br>|<pre>|<b>|</b>|<font face=Symbol>|<a href=/news/1>|<a href=#n>|</a>|` +
		`<sup>|</sup>|<sub>|<s>|<q>|<math>|<mfrac>|<mn>|</math>|<svg>|<span class=sr-only>|<span class=caption>|</span>|<button>|<time>|<title>|</title>|<style>.text{|}</style>|` +
		`<div class=comments>|<!--|-->|Subscribe to keep reading.|…| - |4 March 2025|12|é|` + first + `|` + second,
	"a.docx": `<w:p>|<w:r>|<w:t>|<w:pPr>|<w:rPr>|<w:tr>|<w:tc>|<w:del>|<w:txbxContent>|<f>|<num>|<den>|<d>|<e>|<sup>|<rad>|</>|</>|</>|</>|<w:br/>|<w:vanish/>|<w:sym w:char="F06D"/>|` +
		`<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>|<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>|` + run("é12") + `|` + styled("Titre1", "Pier") + `|` + styled("Lgende", first),
	"a.vtt": "\n|\n\n|\r|\n00:01.000 --> 00:02.000\n|\n1:00:01,0-->99999999999999999999:00:00,0\n|-->|7|<v Ines>|<v |<i>|>|- |>>|[gulls]|&amp;|&#0;|é|" + first,
	"a.eml": "\n|\n\n|Content-Type: multipart/mixed; boundary=b\n|\n--b\n|\n--b--\n|Content-Type: text/html\n|Content-Type: message/rfc822\n|Content-Transfer-Encoding: base64\n|" +
		"Subject: =?utf-8?q?=FF?=\n|From: a\n|>|-- \n|<h1>|\xE9|" + first,
}

// fileOf gives content what its format must open with.
func fileOf(t *testing.T, name, content string) []byte {
	if name == "a.docx" {
		return docxOf(t, content)
	}
	return []byte(map[string]string{"a.vtt": "WEBVTT\n", "a.eml": "From: a@example.org\n"}[name] + content)
}

// jumble strings pieces together. For Word, "</>" closes the innermost element.
func jumble(random *rand.Rand, name string) string {
	choices := strings.Split(pieces[name], "|")
	var text strings.Builder
	var open []string
	for left := random.IntN(80); left > 0 || len(open) > 0; left-- {
		switch piece := choices[random.IntN(len(choices))]; {
		case len(open) > 0 && (left <= 0 || piece == "</>"):
			text.WriteString("</" + open[len(open)-1])
			open = open[:len(open)-1]
		case piece != "</>":
			if text.WriteString(piece); name == "a.docx" && !strings.Contains(piece, "/") {
				open = append(open, piece[1:])
			}
		}
	}
	return text.String()
}

// allocated returns the bytes that work allocates, which bound what it holds.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// checkSound holds that a file gives an error or sound text, with no panic, in
// memory that is in proportion to its size.
func checkSound(t *testing.T, reader *ingest.Reader, name, content string) (read bool) {
	t.Helper()
	var doc ingest.Document
	var err error
	data := fileOf(t, name, content)
	if used := allocated(func() { doc, err = reader.File(t.Context(), name, data) }); used > uint64(16<<20+4000*len(content)) {
		t.Fatalf("%q took %d bytes", content, used)
	}
	if err != nil {
		if strings.HasPrefix(err.Error(), "it is damaged (") {
			t.Fatalf("%q: %v", content, err)
		}
		return false
	}
	if strings.TrimSpace(doc.Text) == "" || !utf8.ValidString(doc.Text+doc.Title) {
		t.Fatalf("%q gave %q", content, doc.Text)
	}
	lines := strings.Split(doc.Text, "\n")
	for _, line := range append(doc.Headings, doc.Captions...) {
		if !slices.Contains(lines, line) {
			t.Fatalf("%q: %q is not a line of %q", content, line, doc.Text)
		}
	}
	if len(doc.Levels) != len(doc.Headings) {
		t.Fatalf("%q: headings %q have levels %v", content, doc.Headings, doc.Levels)
	}
	return true
}

func TestJumbledFiles(t *testing.T) {
	const files = 500
	for name := range pieces {
		t.Run(name, func(t *testing.T) {
			reader, random, read := newReader(t), rand.New(rand.NewPCG(1, 2)), 0
			for range files {
				if checkSound(t, reader, name, jumble(random, name)) {
					read++
				}
			}
			if read < files/10 {
				t.Errorf("only %d of %d files got as far as text", read, files)
			}
		})
	}
}

func FuzzFile(f *testing.F) {
	f.Add("a.txt", "The caf\xE9 is open.")
	f.Add("a.md", "---\ntitle: Ferry\n---\n# Back\n\n- [It](x) *sails*.[^1]\n\na|b\n-|-\n1|2\n\n[^1]: Daily.")
	for name := range pieces {
		f.Add(name, jumble(rand.New(rand.NewPCG(1, 2)), name))
	}
	reader := newReader(f)
	f.Fuzz(func(t *testing.T, name, content string) { checkSound(t, reader, name, content) })
}

func TestSmallPageThatMakesAVastTreeIsRefused(t *testing.T) {
	paragraphs := strings.Repeat("<p>a", 100_000)
	fonts := repeated("<p><font size=%d>Line.", 400) + paragraphs
	reader := newReader(t)
	for name, markup := range map[string]string{
		"tags left open":            fonts,
		"end tags that are ignored": repeated("<p><B id=%d><table></b></table>", 400) + paragraphs,
		"end tags in a script":      repeated("<p><i id=%d><script></i></script>", 400) + paragraphs,
		"end tags that come late":   repeated("<p><u id=%d>", 400) + paragraphs + strings.Repeat("</u>", 400),
		"many attributes":           "<p><a" + repeated(" a%d", 2000) + ">" + paragraphs,
		"in what looks like CSS":    "<svg><style>" + fonts,
		"in what is parsed later":   "<noscript>" + fonts,
	} {
		for way, read := range map[string]func() (ingest.Document, error){
			"a page":     func() (ingest.Document, error) { return reader.Page(t.Context(), markup) },
			"a fragment": func() (ingest.Document, error) { return ingest.Fragment(budget.New(t.Context(), len(markup)), markup) },
			"a mail": func() (ingest.Document, error) {
				return reader.File(t.Context(), "a.eml", fmt.Append(nil, "Content-Type: text/html\n\n", markup))
			},
		} {
			t.Run(name+" in "+way, func(t *testing.T) {
				var err error
				if used := allocated(func() { _, err = read() }); used > 32<<20 {
					t.Errorf("it took %d bytes", used)
				}
				wantCause(t, err, "more elements than the limit")
			})
		}
	}
}

func TestSloppyPageIsRead(t *testing.T) {
	page := repeated(`<a name=s%d><p><font size=2><b>Pier.</b> `+first, 2000)
	if doc := mustRead(t, newReader(t), "a.html", []byte(page)); strings.Count(doc.Text, first) != 2000 {
		t.Errorf("%d paragraphs", strings.Count(doc.Text, first))
	}
}
