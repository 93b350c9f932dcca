package ingest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
)

// pdfOf makes a PDF from each page's operators. /R is Helvetica and /S is Symbol.
func pdfOf(pages ...string) []byte {
	var kids strings.Builder
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "",
		"<</Font<</R<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>>>>>"}
	for _, page := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		content := "BT /R 10 Tf 13 TL 60 780 Td " + page + " ET"
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources 3 0 R/Contents %d 0 R>>", len(objects)+2),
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
	reader := newReader(t)
	for name, test := range map[string]struct{ page, want string }{
		"a power":         {"(The board has 10)' /R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( railings.) Tj", "The board has 10⁶ railings."},
		"the Symbol font": {"(It rose to )' /S 10 Tf (-) Tj /R 10 Tf (4 degrees.) Tj", "It rose to −4 degrees."},
		"a table's rows":  {"T* [(north)-9000(shore)-9000(road)] TJ T* [(East)-9000(harbour)-9000(pier)] TJ", "north shore road\n\nEast harbour pier"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, reader, "a.pdf", pdfOf(known+test.page)).Text; !strings.HasSuffix(got, test.want) {
				t.Errorf("text = %q, want it to end %q", got, test.want)
			}
		})
	}
}

func TestLongPDFsDoNotHoldUpAShortOne(t *testing.T) {
	reader, long := newReader(t), book(4000)
	mustRead(t, reader, "a.pdf", book(1))
	ctx, cancel := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if _, err := reader.File(ctx, "a.pdf", long); !errors.Is(err, context.Canceled) {
				t.Errorf("a long PDF ended before the short one, with error %v", err)
			}
		})
	}
	time.Sleep(100 * time.Millisecond) // lets them go first
	mustRead(t, reader, "a.pdf", book(1))
	cancel()
	readers.Wait()
}

func TestEveryPageIsReadInOrder(t *testing.T) {
	var pages, want []string
	for i := range 41 {
		want = append(want, fmt.Sprintf("Berth %d is free.", i))
		pages = append(pages, "("+want[i]+")'")
	}
	if got := mustRead(t, newReader(t), "a.pdf", pdfOf(pages...)).Text; strings.Join(strings.Fields(got), " ") != strings.Join(want, " ") {
		t.Errorf("text = %q", got)
	}
}

func TestPDFPastThePageLimit(t *testing.T) {
	_, err := newReader(t).File(t.Context(), "a.pdf", pdfOf(make([]string, 5001)...))
	wantCause(t, err, "more pages than the limit")
}

// BenchmarkPDF reads 500 pages of prose. "PDFium alone" only has one sandbox find their characters.
func BenchmarkPDF(b *testing.B) {
	const pages = 500
	reader, data := newReader(b), book(pages)
	for name, read := range map[string]func(data []byte) error{
		"whole":        func(data []byte) error { _, err := reader.File(b.Context(), "a.pdf", data); return err },
		"PDFium alone": func(data []byte) error { return reader.LoadPDFPages(b.Context(), data) },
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
