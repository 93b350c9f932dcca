package read

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Ordinary paragraphs to put around the text under test.
const (
	lead   = "The harbour board closed the north pier on Monday after a storm tore away its railings."
	middle = "Repairs will take six weeks and cost about two million pounds."
	ending = "Fishing boats will unload at the south quay until the work is done."
)

func mustRead(tb testing.TB, in Input) Doc {
	doc, err := Article(tb.Context(), in)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

// shown returns each span's display text, after its label if it has one.
func shown(text string, doc Doc) []string {
	var out []string
	for _, s := range doc.Spans {
		line := Display(text[s.Start:s.End])
		if s.Label != Story {
			line = "[" + s.Label.String() + "] " + line
		}
		out = append(out, line)
	}
	return out
}

func wantSpans(t *testing.T, in Input, want ...string) Doc {
	t.Helper()
	doc := mustRead(t, in)
	checkInvariants(t, in.Text, doc)
	if got := shown(in.Text, doc); !slices.Equal(got, want) {
		t.Errorf("got:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
	return doc
}

func lines(parts ...string) string { return strings.Join(parts, "\n") }

// checkInvariants checks what Doc promises of any text.
func checkInvariants(t *testing.T, text string, doc Doc) {
	t.Helper()
	const longestStorySpan = 2100
	pos := 0
	for i, s := range doc.Spans {
		if int(s.Start) < pos || s.End <= s.Start || int(s.End) > len(text) {
			t.Fatalf("span %d is [%d,%d) after %d in %d bytes", i, s.Start, s.End, pos, len(text))
		}
		if gap := text[pos:s.Start]; segment.TrimLeft(gap) != "" {
			t.Fatalf("%q before span %d is not covered", gap, i)
		}
		span := text[s.Start:s.End]
		if span != segment.TrimLeft(segment.TrimRight(span)) || utf8.ValidString(text) && !utf8.ValidString(span) {
			t.Fatalf("span %d, %q, is not trimmed or cuts a character", i, span)
		}
		if s.Label == Story && len(span) > longestStorySpan {
			t.Fatalf("story span %d has %d bytes", i, len(span))
		}
		if s.Needs >= int32(i) || s.Needs >= 0 && (s.Label != Story || doc.Spans[s.Needs].Label != Story) {
			t.Fatalf("span %d needs span %d", i, s.Needs)
		}
		needsThis := func(later Span) bool { return later.Needs == int32(i) }
		if s.Flags&Interrupted != 0 && !slices.ContainsFunc(doc.Spans[i:], needsThis) {
			t.Fatalf("interrupted span %d has no second half", i)
		}
		pos = int(s.End)
	}
	if segment.TrimLeft(text[pos:]) != "" {
		t.Fatalf("%q at the end is not covered", text[pos:])
	}
}
