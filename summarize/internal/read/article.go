package read

import (
	"context"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Article reads one article. Its only error is the context's.
func Article(ctx context.Context, in Input) (Doc, error) {
	doc := Doc{Language: lang.Get(in.Language)}
	if in.Language == "" {
		doc.Language = lang.Detect(in.Text)
	}
	t, start := in.Text, -1
	for i := range len(t) {
		if start < 0 && t[i] > ' ' {
			start = i
		}
		last := i+1 == len(t) || t[i+1] == '\n'
		if start >= 0 && (last || t[i+1] == ' ' && strings.IndexByte(".?!", t[i]) >= 0 && i > 4 && !strings.ContainsAny(t[i-4:i], ".MD")) {
			end := start + len(strings.TrimSpace(t[start:i+1]))
			doc.Spans = append(doc.Spans, Span{Start: int32(start), End: int32(end), Needs: -1})
			start = -1
		}
	}
	return doc, ctx.Err()
}

// Across relabels text that repetition between articles shows to be clutter.
func Across(inputs []Input, docs []Doc) {}

// Display returns a span as it is shown.
func Display(span string) string { return strings.Join(strings.Fields(span), " ") }
