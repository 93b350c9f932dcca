package ingest_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

// FuzzFile holds that any bytes give an error or sound text, and that no parser panics.
func FuzzFile(f *testing.F) {
	f.Add("a.txt", "The caf\xE9 is open.")
	f.Add("a.md", "---\ntitle: Ferry\n---\n# Back\n\n- [It](x) *sails*.[^1]\n\na|b\n-|-\n1|2\n\n[^1]: Daily.")
	f.Add("a.html", `<h1>Back</h1><table><tr><td>a<br><br>b</table><p class="caption">The quay.</p><pre>x</pre>`)
	f.Add("a.docx", `<w:tr><w:tc>`+styled("Titre1", "Back")+`</w:tc></w:tr>`+paragraph(`<w:del>`+run("old")+`</w:del>`))
	reader := ingest.New(ingest.Config{})
	f.Cleanup(func() { _ = reader.Close() })
	f.Fuzz(func(t *testing.T, name, content string) {
		data := []byte(content)
		if name == "a.docx" {
			data = docxOf(t, content)
		}
		doc, err := reader.File(t.Context(), name, data)
		if err != nil {
			if strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
			return
		}
		if strings.TrimSpace(doc.Text) == "" || !utf8.ValidString(doc.Text) {
			t.Fatalf("text = %q", doc.Text)
		}
		lines := strings.Split(doc.Text, "\n")
		for _, line := range append(doc.Headings, doc.Captions...) {
			if !slices.Contains(lines, line) {
				t.Fatalf("%q is not a line of %q", line, doc.Text)
			}
		}
	})
}
