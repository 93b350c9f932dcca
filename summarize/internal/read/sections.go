package read

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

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
		_, named := r.judge.Section(name)
		likely := !r.formatted && isName(name) && !r.judge.Unfinished(name) && (len(certain) < fewestSections || r.judge.TitleCase(name))
		if !named && !likely {
			continue
		}
		if among := at > 0 && at < len(certain); level == 0 && among && (!named || r.formatted) {
			level = deepest
		}
		r.sections = append(r.sections, Section{Span: i, Level: max(level, 1)})
	}
	if len(r.sections) < fewestSections {
		r.sections = certain
	}
	slices.SortFunc(r.sections, func(a, b Section) int { return cmp.Compare(a.Span, b.Span) })
	r.demoteUnnumbered()
	for n := range r.sections {
		r.labelSection(n)
	}
	r.sections = slices.DeleteFunc(r.sections, func(s Section) bool { return s.Kind == clutter.Contents })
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
		if level, _ := numbered(r.textOf(r.spans[s.Span])); level > 0 {
			places = append(places, n)
		}
	}
	for k := 1; k < len(places) && 2*len(places) > len(r.sections); k++ {
		for n := places[k-1] + 1; n < places[k]; n++ {
			if _, named := r.judge.Section(r.textOf(r.spans[r.sections[n].Span])); !named {
				r.sections[n].Level = max(r.sections[n].Level, r.sections[places[k]].Level+1)
			}
		}
	}
}

// labelTitlePage leaves out the notices of copyright before the first numbered or named section.
func (r *reader) labelTitlePage() {
	const longest = 60 // spans
	at := slices.IndexFunc(r.sections, func(s Section) bool {
		level, _ := numbered(r.textOf(r.spans[s.Span]))
		return level > 0 || s.Kind != clutter.Body
	})
	if at < 0 {
		return
	}
	noticed := false
	for i := range min(r.sections[at].Span, longest) {
		s := &r.spans[i]
		text := r.textOf(*s)
		noticed = noticed || strings.Contains(text, "©") || strings.Contains(text, "(C)") || strings.Contains(text, "(c)") || strings.HasPrefix(text, "Copy")
		if noticed && s.Label == Story && r.judge.Legal(text) {
			s.Label = clutter.Footer
		}
	}
}

// isName reports whether a line could name a section, unlike a formula or an entry with its value.
func isName(line string) bool {
	return !segment.StartsLower(line) && segment.InWord(segment.FirstRune(line)) && segment.InWord(segment.LastRune(strings.TrimRight(line, "?)"))) &&
		!strings.ContainsFunc(line, isSymbol)
}

// labelSection gives section n its kind, and leaves out a list of references, contents or thanks.
func (r *reader) labelSection(n int) {
	section := &r.sections[n]
	heading := r.spans[section.Span]
	_, name := numbered(r.textOf(heading))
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

// judgeSentences reads the sentences as a document's. There a long one, or a numbered one, is as good
// as any, and so is one that says much before its list. A part of one cannot stand alone.
func (r *reader) judgeSentences() {
	const shortest, shortestLeadIn = 60, 120 // bytes
	for i := range r.spans {
		s := &r.spans[i]
		text := r.textOf(*s)
		text = segment.TrimLeft(text[segment.Marker(text):])
		switch end := segment.Terminator(text); {
		case s.Label != Story || s.Flags&Interrupted != 0 || s.Leans == LeansCut:
		case isCode(text):
			s.Label = clutter.Code
		case end == ':' && len(text) >= shortestLeadIn && segment.Capitalised(text):
			s.Flags, s.marks = s.Flags&^Aside, s.marks|selfContained
		case s.marks&unterminated != 0 && s.marks&piece == 0, segment.StartsLower(text) && r.lang.Class(text[:max(strings.IndexByte(text, ' '), 0)])&lang.StopWord != 0:
			s.Flags |= Orphan
		case end == '.' && len(text) >= shortest && s.marks&(suspect|unclosed) == 0 && !segment.StartsLower(text):
			s.Flags &^= Aside
		}
	}
}

// isCode reports whether less than half of a text is words, and it has the signs of code or a formula.
func isCode(text string) bool {
	if !strings.ContainsFunc(text, isSymbol) {
		return false
	}
	words := 0
	for field := range strings.FieldsSeq(text) {
		word := strings.Trim(field, `.,:;!?"'“”‘’()`)
		if len(word) > 1 && !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune("-'’", c) }) {
			words++
		} else {
			words--
		}
	}
	return words < 0 || !segment.Terminated(text) && strings.ContainsAny(text, "{}")
}

func isSymbol(c rune) bool {
	return c > '9' && !unicode.IsLetter(c) && (strings.ContainsRune(`{}\^_`, c) || unicode.Is(unicode.Sm, c))
}
