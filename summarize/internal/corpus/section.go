package corpus

import (
	"slices"
	"sort"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// Range is the sentences from First up to End.
type Range struct{ First, End int32 }

// Holds reports whether sentence i is one of them.
func (r Range) Holds(i int32) bool { return r.First <= i && i < r.End }

// Len counts them.
func (r Range) Len() int { return int(r.End - r.First) }

// Section is a heading with the sentences below it. Span is -1 for those above the first heading.
type Section struct {
	read.Section
	Range
	// Terms are those of the heading, other than stop words.
	Terms []int32
}

// divide gives an article its sections, each up to the next heading, and its main sections.
func (b *builder) divide(article int32) {
	a := &b.Articles[article]
	if len(a.Doc.Sections) == 0 {
		return
	}
	a.Sections = []Section{{Section: read.Section{Span: -1}, Range: a.Range}}
	own := b.Sentences[a.First:a.End]
	for _, heading := range a.Doc.Sections {
		first := a.First + int32(sort.Search(len(own), func(i int) bool { return own[i].Span >= heading.Span }))
		span := a.Doc.Spans[heading.Span]
		a.Sections[len(a.Sections)-1].End = first
		a.Sections = append(a.Sections, Section{heading, Range{first, a.End}, b.intern(read.Display(a.Text[span.Start:span.End]), a)})
	}
	a.Main = mainSections(a.Sections)
}

// mainSections returns the sections of the highest level that divides a document, each with its
// subsections. It returns nil if no level does.
func mainSections(sections []Section) []Section {
	// An outline of more is no overview, and most of them will be short.
	const fewest, most = 3, 100
	var levels []int
	for _, s := range sections[1:] {
		levels = append(levels, s.Level)
	}
	slices.Sort(levels)
	for _, level := range slices.Compact(levels) {
		main := merge(sections, func(s *Section) bool { return s.Level <= level })
		// One that has most of the text is the document, under its title.
		whole := Range{sections[0].First, sections[len(sections)-1].End}
		dominant := slices.ContainsFunc(main, func(s Section) bool { return !s.Numbered && 5*s.Len() > 4*whole.Len() })
		if headed := len(main) - Bit(len(main) > 0 && main[0].Span < 0); headed < fewest || dominant && level < slices.Max(levels) {
			continue
		}
		for shortest := 2; len(main) > most; shortest *= 2 {
			main = merge(main, func(s *Section) bool { return s.Len() >= shortest })
			if len(main) < fewest {
				return nil
			}
		}
		return main
	}
	return nil
}

// merge joins each section that does not stand alone to the one before, and drops those without text.
func merge(sections []Section, standsAlone func(*Section) bool) (merged []Section) {
	for n, s := range sections {
		if n == 0 || standsAlone(&s) {
			merged = append(merged, s)
		}
		merged[len(merged)-1].End = s.End
	}
	return slices.DeleteFunc(merged, func(s Section) bool { return s.Len() == 0 })
}

// SectionAt returns the section of the nearest heading above a span, or nil if the article has none.
func (a *Article) SectionAt(span int32) *Section {
	if a.Sections == nil {
		return nil
	}
	return &a.Sections[sort.Search(len(a.Sections), func(n int) bool { return a.Sections[n].Span >= span })-1]
}
