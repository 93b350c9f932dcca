package entity

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// saysWhere reports whether "here", at word n, is the writer's and tells where something
// was said or done. After a noun it may mean a whole country: "prices here".
func (s *sentence) saysWhere(n int) bool {
	if !s.follows(n) || s.Words[n].Quoted || s.follows(n+1) && s.At(n+1).HasName(lang.RefLocating) && s.At(n+2).Name() {
		return false
	}
	return s.Words[n-1].Is(term.Speech) || s.At(n-1).Past()
}

// dateline returns the place that opens an article's only dateline, or nil. A comma or
// an agency must follow it, since a dateline may also be just an agency.
func (f *Finder) dateline(article int32) (place *Referent) {
	a := &f.corpus.Articles[article]
	for n, span := range a.Doc.Spans {
		if span.Label != clutter.Dateline {
			continue
		}
		text := a.Text[span.Start:span.End]
		name := strings.TrimSpace(text[:max(strings.IndexAny(text, ",("), 0)])
		if place != nil || !segment.Capitalised(name) || strings.ContainsAny(name, "0123456789/:—–_") {
			return nil
		}
		place = &Referent{Name: Phrase{Article: article, Span: int32(n), Sentence: -1, Start: int(span.Start), End: int(span.Start) + len(name)}}
	}
	return place
}
