package read

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// withContents adds the tables of contents: runs of lines that later headings repeat.
func (r *reader) withContents(found []layout, lines []line) []layout {
	const compared, longestGap = 24, 400 // bytes
	const fewestEntries = 2
	key := func(text string) string {
		level, name := numbered(segment.TrimLeft(text[segment.Bullet(text):]))
		name, _, _ = strings.Cut(strings.Join(strings.Fields(name[:min(len(name), 2*compared)]), " "), " .")
		name, _, _ = strings.Cut(name, "..")
		return string(rune('0'+level)) + strings.ToLower(name[:min(len(name), compared)])
	}
	last := map[string]int{}
	for _, l := range found {
		if l.label == Heading {
			last[key(r.text[l.Start:l.End])] = l.Start
		}
	}
	var tables []layout
	var run segment.Range
	entries := 0
	for _, l := range lines {
		if l.text == "" {
			continue
		}
		if at, heads := last[key(l.text)]; at <= l.Start {
			if heads && at == l.Start { // the heading itself
				entries = 0
			}
			continue
		}
		if between := r.text[run.End:l.Start]; entries == 0 || len(between) > longestGap || r.isProse(between) {
			run, entries = l.Range, 0
		}
		if run.End, entries = l.End, entries+1; entries == fewestEntries {
			tables = append(tables, layout{run, clutter.Navigation, 0, false})
		} else if entries > fewestEntries {
			tables[len(tables)-1].End = l.End
		}
	}
	found = slices.DeleteFunc(found, func(l layout) bool {
		at, _ := slices.BinarySearchFunc(tables, l.Start, func(t layout, start int) int { return t.End - start })
		return at < len(tables) && tables[at].Start < l.End
	})
	found = append(found, tables...)
	slices.SortFunc(found, func(a, b layout) int { return a.Start - b.Start })
	return found
}

// isProse reports whether some line of a text ends a sentence, and is not numbered.
func (r *reader) isProse(text string) bool {
	for l := range strings.Lines(text) {
		l = strings.TrimSpace(l)
		if level, _ := numbered(l); level == 0 && strings.HasSuffix(l, ".") {
			return true
		}
	}
	return false
}

// dropContents drops a heading such as "Contents" from the sections, and the entries below it that
// its format took for headings: numbered ones that stand together and come again.
func (r *reader) dropContents() {
	last := map[string]int32{}
	for _, s := range r.sections {
		last[r.textOf(r.spans[s.Span])] = s.Span
	}
	again := func(span int32) bool {
		return span >= 0 && int(span) < len(r.spans) && last[r.textOf(r.spans[span])] > span
	}
	r.sections = slices.DeleteFunc(r.sections, func(s Section) bool {
		return s.Kind == clutter.Contents || s.Numbered && again(s.Span) && (again(s.Span-1) || again(s.Span+1))
	})
}
