package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Section is a heading of a document.
type Section struct {
	// Span is the heading's.
	Span int32
	// Level is 1 for the highest.
	Level int
	Kind  clutter.Kind
	// Numbered is set if the heading starts with a number.
	Numbered bool
}

// deepest is the level of a heading that only its shape gives away, among others that are certain.
const deepest = 99

// findSections lists the headings that divide the article. Those that rest on their shape
// alone count only in plain text, and only if there are enough of them.
func (r *reader) findSections() {
	certain := slices.Clone(r.sections)
	for i := range int32(len(r.spans)) {
		s := r.spans[i]
		at, known := slices.BinarySearchFunc(certain, i, func(s Section, span int32) int { return int(s.Span - span) })
		if s.Label != Heading || known {
			continue
		}
		text := r.textOf(s)
		level, name := numbered(text)
		kind, named := r.judge.Section(name)
		first, _ := lang.NextWord(name)
		titled := r.judge.TitleCase(name) || segment.AllCaps(first) && strings.Contains(name, ":")
		fits := i == 0 || !r.formatted && (len(certain) < fewestSections || titled) // the title, or a heading like the others
		likely := fits && isName(name) && !r.judge.Unfinished(name)
		number, _, _ := strings.Cut(text, " ")
		divided := level == 1 && at < len(certain) && strings.HasPrefix(r.textOf(r.spans[certain[at].Span]), strings.TrimSuffix(number, ".")+".1")
		if !named && !likely && !divided {
			continue
		}
		switch among := at > 0 && at < len(certain); {
		case divided:
			level = certain[at].Level - 1
		case among && at == 1 && kind == clutter.Abstract: // below the title
			level = certain[at].Level
		case among && level == 0 && (!named || r.formatted):
			level = deepest
		}
		r.sections = append(r.sections, Section{Span: i, Level: max(level, 1)})
	}
	if len(r.sections) < fewestSections {
		r.sections = certain
	}
	slices.SortFunc(r.sections, func(a, b Section) int { return cmp.Compare(a.Span, b.Span) })
	for n := range r.sections {
		r.labelSection(n)
	}
	r.dropContents()
	r.demoteUnnumbered()
	if len(r.sections) >= fewestSections {
		r.labelTitlePage()
		r.judgeSentences()
	}
}

// demoteUnnumbered keeps a heading without a number below the numbered ones around it. In a PDF it is
// often the lettering of a figure.
func (r *reader) demoteUnnumbered() {
	var places []int // of the numbered
	for n, s := range r.sections {
		if s.Numbered {
			places = append(places, n)
		}
	}
	for k := 1; k < len(places) && 2*len(places) > len(r.sections); k++ {
		for n := places[k-1] + 1; n < places[k]; n++ {
			if r.sections[n].Kind == clutter.Body {
				r.sections[n].Level = max(r.sections[n].Level, r.sections[places[k]].Level+1)
			}
		}
	}
}

// labelTitlePage leaves out the scraps and the legal paragraphs before the first numbered or named section,
// if there is a notice of copyright. The headings there after the title are only its authors and the like.
func (r *reader) labelTitlePage() {
	const longest = 60 // spans
	first := slices.IndexFunc(r.sections, func(s Section) bool { return s.Numbered || s.Kind != clutter.Body })
	if first < 0 || r.sections[first].Span > longest {
		return
	}
	page := r.spans[:r.sections[first].Span]
	text := strings.ToLower(r.text[:r.spans[len(page)].Start])
	if !strings.Contains(text, "copyright") && !strings.Contains(text, "©") && !strings.Contains(text, "redistribut") {
		return
	}
	legal := false
	for i := range page {
		s := &page[i]
		legal = r.judge.Legal(r.textOf(*s)) || legal && s.Flags&OpensParagraph == 0
		if s.Label == Story && (legal || !segment.Terminated(r.textOf(*s))) {
			s.Label = clutter.Footer
		}
	}
	if first > 1 {
		r.sections = slices.Delete(r.sections, 1, first)
	}
}

// isName reports whether a line could name a section, unlike a formula or an entry with its value.
func isName(line string) bool {
	worded := lang.InWord(segment.FirstRune(line)) && lang.InWord(segment.LastRune(strings.TrimRight(line, "?)")))
	return worded && !segment.StartsLower(line) && !strings.ContainsFunc(line, isSymbol)
}

// labelSection gives section n its kind, and leaves out a list of references, contents or thanks.
func (r *reader) labelSection(n int) {
	section := &r.sections[n]
	heading := r.spans[section.Span]
	level, name := numbered(r.textOf(heading))
	section.Numbered = level > 0
	kind, whole := r.judge.Section(name)
	// "References" early in a manual are its subject.
	ends := whole && (kind == clutter.Thanks || kind == clutter.References && int(heading.Start) > len(r.text)/2)
	if kind == clutter.Contents && !whole {
		kind = clutter.Body
	}
	if section.Kind = kind; !ends && kind != clutter.Contents {
		return
	}
	end := int32(len(r.spans))
	if n+1 < len(r.sections) {
		end = r.sections[n+1].Span
	}
	// Contents end where sentences begin, past the last of their entries.
	lastEntry := end - 1
	for lastEntry > section.Span && r.spans[lastEntry].Label != clutter.Navigation {
		lastEntry--
	}
	for i := section.Span + 1; i < end; i++ {
		switch s := &r.spans[i]; {
		case s.Label != Story:
		case ends:
			s.Label = clutter.Footer
		case i > lastEntry && s.marks&unterminated == 0 && s.Flags&Aside == 0:
			return
		default:
			s.Label = clutter.Navigation
		}
	}
}
