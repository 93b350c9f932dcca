package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

const (
	first  = "The harbour board closed the north pier on Monday, after a storm tore away its railings."
	second = "Repairs will take until June, and will cost about ninety thousand pounds."
)

func newEngine(t testing.TB) *Engine {
	engine := new(Engine)
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

func mustRead(t *testing.T, engine *Engine, data []byte) plain.Document {
	t.Helper()
	doc, err := engine.Read(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// pdfOf makes a PDF from each page's operators. /R is Helvetica, /B its bold, /C Courier and /S Symbol.
// What follows "%" in them goes into the page's dictionary.
func pdfOf(pages ...string) []byte {
	var kids strings.Builder
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "",
		"<</Font<</R<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>/B<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>" +
			"/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>>>>>"}
	for _, page := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		page, entries, _ := strings.Cut(page, "%")
		content := "BT /R 10 Tf 13 TL 60 780 Td " + page + " ET"
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources 3 0 R/Contents %d 0 R%s>>", len(objects)+2, entries),
			fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), kids.String())
	file, table := bytes.NewBufferString("%PDF-1.4\n"), new(bytes.Buffer)
	for i, object := range objects {
		fmt.Fprintf(table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %[1]d\n0000000000 65535 f \n%[2]strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table.String(), file.Len())
	return file.Bytes()
}

// book makes a PDF with 45 lines, or about 600 words, of prose on each page.
func book(pages int) []byte {
	page := strings.Repeat("("+first+")' ("+second+")' (It will be the 3rd repair since 1998, said the chair, who wants a new pier.)' ", 15)
	all := make([]string, pages)
	for i := range all {
		all[i] = page
	}
	return pdfOf(all...)
}

func TestPDFText(t *testing.T) {
	// The first line teaches the widths by which the second is mostly not measured.
	const known = "(" + first + ")' "
	engine := newEngine(t)
	for name, test := range map[string]struct{ page, want string }{
		"a power":         {"(The board has 10)' /R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( railings.) Tj", "The board has 10⁶ railings."},
		"the Symbol font": {"(It rose to )' /S 10 Tf (-) Tj /R 10 Tf (4 degrees.) Tj", "It rose to −4 degrees."},
		"a table's rows":  {"T* [(north)-9000(shore)-9000(road)] TJ T* [(East)-9000(harbour)-9000(pier)] TJ", "north shore road\n\nEast harbour pier"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, engine, pdfOf(known+test.page)).Text; !strings.HasSuffix(got, test.want) {
				t.Errorf("text = %q, want it to end %q", got, test.want)
			}
		})
	}
}

func TestFontsTellHeadingsAndCode(t *testing.T) {
	prose := "/R 10 Tf T* " + strings.Repeat("("+first+")' ", 5) + "T* "
	engine := newEngine(t)
	doc := mustRead(t, engine, pdfOf("/B 10 Tf (1 Piers)' "+prose+"/C 10 Tf (close\\(pier\\);)' "+prose, "", "/B 10 Tf (1.1 The )' /C 10 Tf (pier file) Tj "+prose))
	if want := []string{"1 Piers", "1.1 The pier file"}; !slices.Equal(doc.Headings, want) || !slices.Equal(doc.Levels, []int{1, 2}) {
		t.Errorf("headings %q at levels %v", doc.Headings, doc.Levels)
	}
	if at := strings.Index(doc.Text, "1.1"); strings.Contains(doc.Text, "close(") || !slices.Equal(doc.Pages, []int{0, at, at}) {
		t.Errorf("pages %v of %q", doc.Pages, doc.Text)
	}
	if got := mustRead(t, engine, pdfOf("/C 8 Tf ("+second+")'")).Text; got != second {
		t.Errorf("a typed page gave %q", got)
	}
}

func TestStruckText(t *testing.T) {
	// "not" stands from 116 to 130, on a baseline at 767.
	const line, kept, struck = "(The pier will not open.)' ET ", "The pier will not open.", "The pier will open."
	marked := func(kind string) string {
		return "BT%/Annots[<</Subtype/" + kind + "/Rect[116 764 130 776]/QuadPoints[116 776 130 776 116 764 130 764]>>]"
	}
	engine := newEngine(t)
	for name, test := range map[string]struct{ marks, want string }{
		"a stroked rule":        {"116 770 m 130 770 l S BT", struck},
		"a filled rule":         {"116 769.5 14 0.5 re f BT", struck},
		"an annotation":         {marked("StrikeOut"), struck},
		"a highlight":           {marked("Highlight"), kept},
		"an underline":          {"116 765.5 14 0.5 re f BT", kept},
		"a shaded box":          {"116 764 14 12 re f BT", kept},
		"a grid behind a label": {"20 770 m 500 770 l S BT", kept},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, engine, pdfOf(line+test.marks)).Text; got != test.want {
				t.Errorf("text = %q, want %q", got, test.want)
			}
		})
	}
}

func TestLongPDFsDoNotHoldUpAShortOne(t *testing.T) {
	engine, long := newEngine(t), book(4000)
	mustRead(t, engine, book(1))
	ctx, cancel := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if _, err := engine.Read(ctx, long); !errors.Is(err, context.Canceled) {
				t.Errorf("a long PDF ended before the short one, with error %v", err)
			}
		})
	}
	time.Sleep(100 * time.Millisecond) // lets them go first
	mustRead(t, engine, book(1))
	cancel()
	readers.Wait()
}

func TestEveryPageIsReadInOrder(t *testing.T) {
	var pages, want []string
	for i := range 41 {
		want = append(want, fmt.Sprintf("Berth %d is free.", i))
		pages = append(pages, "("+want[i]+")'")
	}
	if got := mustRead(t, newEngine(t), pdfOf(pages...)).Text; strings.Join(strings.Fields(got), " ") != strings.Join(want, " ") {
		t.Errorf("text = %q", got)
	}
}

func TestPDFPastThePageLimit(t *testing.T) {
	_, err := newEngine(t).Read(t.Context(), pdfOf(make([]string, 5001)...))
	if err == nil || !strings.Contains(err.Error(), "more pages than the limit") {
		t.Errorf("error = %v", err)
	}
}

// BenchmarkPDF reads 500 pages of prose. "PDFium alone" only has one sandbox find their characters.
func BenchmarkPDF(b *testing.B) {
	const pages = 500
	engine, data := newEngine(b), book(pages)
	for name, read := range map[string]func(data []byte) error{
		"whole":        func(data []byte) error { _, err := engine.Read(b.Context(), data); return err },
		"PDFium alone": func(data []byte) error { return engine.loadPages(b.Context(), data) },
	} {
		b.Run(name, func(b *testing.B) {
			if err := read(book(1)); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if err := read(data); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*pages), "ms/page")
		})
	}
}

// loadPages does the least that any reader built on PDFium must.
func (e *Engine) loadPages(ctx context.Context, data []byte) error {
	return e.run(ctx, func(sandbox pdfium.Pdfium, progress func()) error {
		document, err := (&pdfFile{data: data}).open(sandbox)
		if err != nil {
			return err
		}
		count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		for i := 0; err == nil && i < count.PageCount; i++ {
			progress()
			text, loadErr := sandbox.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}}})
			if loadErr != nil {
				return loadErr
			}
			_, err = sandbox.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
		}
		return err
	})
}

func TestDamagedCacheIsRepaired(t *testing.T) {
	mustRead(t, newEngine(t), book(1))
	home, err := os.UserCacheDir()
	if err != nil {
		t.Skipf("skipped: %v", err)
	}
	// The names of the files come from the user's cache, which spares a compilation.
	names, _ := fs.Glob(os.DirFS(home), "verbatim/wazero-*/*")
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	home, _ = os.UserCacheDir()
	const damage = "not what was written"
	files := fstest.MapFS{"verbatim/notes.txt": {}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(damage)}
	}
	if err := os.CopyFS(home, files); err != nil || len(names) == 0 {
		t.Fatalf("%d files in the cache, error %v", len(names), err)
	}
	mustRead(t, newEngine(t), book(1))
	names, _ = fs.Glob(os.DirFS(home), "verbatim/wazero-*/*")
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(home, name)); err != nil || info.Size() == int64(len(damage)) {
			t.Errorf("%s is still damaged (%v)", name, err)
		}
	}
	if _, err := os.Stat(filepath.Join(home, "verbatim/notes.txt")); err != nil || len(names) == 0 {
		t.Errorf("%d files were written again; another's file: %v", len(names), err)
	}
}
