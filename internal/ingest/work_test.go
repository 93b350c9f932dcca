package ingest_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

func TestLongAttributeLeftOpenIsRefusedAtOnce(t *testing.T) {
	for _, scale := range []int{1, 10} {
		page := `<p><b style="` + strings.Repeat("color:red;", 5000*scale) + `">x` + strings.Repeat("<p>Some words here.", 2000*scale)
		var err error
		if used := allocated(func() { _, err = newReader(t).Page(t.Context(), page) }); used > uint64(40*len(page)) {
			t.Errorf("%d bytes of markup took %d of memory", len(page), used)
		}
		if !errors.Is(err, budget.ErrSpent) {
			t.Errorf("%d bytes of markup: error = %v", len(page), err)
		}
	}
}

// runs holds, for each format, pieces that make work when they are repeated. "%d"
// counts up, and "%s" is a long value.
var runs = map[string][]string{
	"a.html": {
		"<div>", "<span>", "<blockquote>", "<table><tr><td>", "<ul><li>", "<h2>", "<sup>", "<q>", "<math><mrow>", "<article>", "</div>", "</b>", "</p>",
		"<p><b>", "<p><font size=%d>", "<i id=%d>", `<a href="/%d">Council to close more piers`, "<b><p></b>", "<object>",
		`<p><b style="%s">`, `<p><i class="%s">`, `<a href="%s">`, `<div class="%s">`, `<u %s>`, `<body %s>`, `<style>%s</style>`,
		"<style>div .a%d b{display:none}</style>", "<style>div div div div div div i~b{display:none}</style>", "<p>Some words here.", "<p>" + first + "</p>", "<br>", "<time>4</time>", "word ", "<!--",
	},
	"a.md": {"> ", "- ", "1. ", "\n", "\n\n", "[", "[a](", "![", "*a ", "_a* ", "`` a ", "<a ", "<b id=%d>", "\n\n[a]: /%s\n\n", "[a] ", "[^1]", "|a", "\n|-", first + "\n"},
}

// laborious strings runs of pieces together, each of less than 1<<doublings.
func laborious(random *rand.Rand, name string, doublings int) string {
	var markup strings.Builder
	// Half of the files open with a long value, and close with what may copy it.
	pieces := runs[name]
	chosen := []string{pick(random, pieces...), pick(random, pieces...), pick(random, pieces...)}
	if random.IntN(2) == 0 {
		chosen[0] = pick(random, slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool { return !strings.Contains(piece, "%s") })...)
		chosen[2] = map[string]string{"a.html": "<p>Some words here.", "a.md": "[a] "}[name]
	}
	for _, piece := range chosen {
		times := 1 << max(random.IntN(doublings), random.IntN(doublings))
		if strings.Contains(piece, "%s") {
			value := repeated([]string{"color:Red%d;", "a%d ", "aB-%d"}[random.IntN(3)], times)
			piece, times = fmt.Sprintf(piece, value), 1+random.IntN(3)
		}
		for i := range times {
			markup.WriteString(strings.ReplaceAll(piece, "%d", fmt.Sprint(i)))
		}
	}
	return markup.String()
}

// Work is counted as the bytes that are allocated, which the budget does not see.
func TestWorkIsBoundedBySize(t *testing.T) {
	const files, base, perByte = 150, 64 << 20, 1500 // with room for the race detector
	for name := range runs {
		t.Run(name, func(t *testing.T) {
			reader, random, read, refused := newReader(t), rand.New(rand.NewPCG(3, 4)), 0, 0
			for i := range files {
				markup := laborious(random, name, 12)
				var err error
				if used := allocated(func() { _, err = reader.File(t.Context(), name, []byte(markup)) }); used > uint64(base+perByte*len(markup)) {
					t.Errorf("file %d, of %d bytes, took %d: %.200q", i, len(markup), used, markup)
				}
				if err == nil {
					read++
				} else if errors.Is(err, budget.ErrSpent) {
					refused++
				}
			}
			if read < files/5 || refused == 0 {
				t.Errorf("of %d files, %d were read and %d ran out of budget", files, read, refused)
			}
		})
	}
}

// fuse is a context that ends when it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestReadingStopsWhereverItsContextEnds(t *testing.T) {
	page := site("Pier", strings.Repeat("<div><p><b>Pier.</b> "+first+"</p></div>", 300))
	for name, data := range map[string][]byte{
		"a.html": []byte(page),
		"a.md":   []byte(strings.Repeat("*Pier.* "+first+"\n\n", 300)),
		"a.docx": docxOf(t, strings.Repeat(paragraph(run(first)), 1000)),
		"a.eml":  fileOf(t, "a.eml", "Content-Type: text/html\n\n"+page),
		"a.vtt":  fileOf(t, "a.vtt", strings.Repeat("\n00:01.000 --> 00:02.000\n"+first+"\n", 300)),
	} {
		t.Run(name, func(t *testing.T) {
			const never, tries = 1 << 30, 20
			reader, whole := newReader(t), &fuse{t.Context(), never}
			if _, err := reader.File(whole, name, data); err != nil || never-whole.left < tries {
				t.Fatalf("it asked its context %d times; error %v", never-whole.left, err)
			}
			for i := range tries {
				ctx := &fuse{t.Context(), (never - whole.left - 1) * i / (tries - 1)}
				if _, err := reader.File(ctx, name, data); !errors.Is(err, context.Canceled) || ctx.left < -5 {
					t.Errorf("stop %d: error %v, and it went on to ask %d times", i, err, -ctx.left)
				}
			}
		})
	}
}
