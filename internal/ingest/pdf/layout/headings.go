package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

var sectionNumber = lazy.Regexp(`^(?:\d{1,2}|[A-Z]\.\d{1,2}|[IVX]{1,4}\.)(?:\.\d{1,2})*\.? \S`)

// depthOf returns 2 for a line that opens like "3.1 Method", and 0 for one with no number.
func depthOf(text string) int {
	number, _, _ := strings.Cut(sectionNumber().FindString(text), " ")
	return len(strings.FieldsFunc(number, func(r rune) bool { return r == '.' }))
}

// word is not found in a figure, most formulas, or the letter above a part of an index.
var word = lazy.Regexp(`\pL{3}|\p{Lo}|^[\d.]+ \pL`)

// heading is the paragraph of an index, and the type that it is set in.
type heading struct {
	index int
	size  float64
	bold  bool
	depth int
}

// sizeNoise is how much the heights of letters in one type differ.
const sizeNoise = 1.03

func (h heading) setLike(o heading) bool {
	return h.bold == o.bold && max(h.size, o.size) < sizeNoise*min(h.size, o.size)
}

func (s setting) isLarge(size float64) bool { return size > s.size && !sameSize(size, s.size) }

// withHeadings gives the paragraphs that are headings their role and level.
func (s setting) withHeadings(all []paragraph) []paragraph {
	all = s.joinLabels(all)
	var found []heading
	for i, p := range all {
		h := heading{i, p.last().size, faceOf(p.lines)&Bold != 0, depthOf(p.first().text)}
		if p.labelled {
			h.depth = 1
		} else if h.depth > 0 {
			h.size = p.first().lead
		}
		if s.mayBeHeading(h, all) {
			found = append(found, h)
		}
	}
	found = s.withoutEmphasis(withoutChartLabels(withoutTitlePage(found, all), all))
	// Larger type ranks higher, then bold type, then a shorter number.
	slices.SortStableFunc(found, func(a, b heading) int { return cmp.Compare(b.size, a.size) })
	for level := 0; len(found) > 0; {
		end := 1
		for end < len(found) && found[end-1].size < sizeNoise*found[end].size {
			end++
		}
		for _, bold := range []bool{true, false} {
			level += rank(slices.DeleteFunc(slices.Clone(found[:end]), func(h heading) bool { return h.bold != bold }), level, all)
		}
		found = found[end:]
	}
	return all
}

// rank puts headings in one type on the levels below above, one for each depth of
// their numbers. It returns how many levels it used.
func rank(alike []heading, above int, all []paragraph) int {
	var depths []int
	for _, h := range alike {
		if h.depth > 0 && !slices.Contains(depths, h.depth) {
			depths = append(depths, h.depth)
		}
	}
	slices.Sort(depths)
	for _, h := range alike {
		all[h.index].role = plain.Heading(above + 1 + max(0, slices.Index(depths, h.depth)))
	}
	return max(len(depths), min(len(alike), 1))
}

// mayBeHeading tells a few lines in large type, or in bold with a number or above prose.
func (s setting) mayBeHeading(h heading, all []paragraph) bool {
	const mostLines = 4
	p := all[h.index]
	end := p.last().text
	switch {
	case len(p.lines) > mostLines, strings.HasSuffix(end, ".") && (h.depth < 2 || !h.bold), !word().MatchString(p.first().text) && !word().MatchString(end):
		return false
	case s.isLarge(h.size):
		return true
	case !h.bold, s.bold, p.first().tabular, h.size < 0.85*s.size, h.index+1 == len(all):
		return false
	case h.depth > 0:
		return h.depth > 1 || !endsSentence(end)
	}
	next := all[h.index+1]
	return len(p.lines) == 1 && p.role != plain.Code && !endsSentence(end) && !startsItem(end) &&
		next.first().face == 0 && !next.first().tabular && (len(next.lines) > 1 || endsSentence(next.last().text))
}

// withoutEmphasis drops bold lines in the body's size that are terms, labels or a
// byline. One with no number is a heading only if the numbered chapters are set like
// it, or there are none and it is not alone. One numbered like a larger chapter is a list's item.
func (s setting) withoutEmphasis(found []heading) []heading {
	var chapter heading
	small := 0
	for _, h := range found {
		if h.depth > 0 && (chapter.depth == 0 || cmp.Or(h.depth-chapter.depth, cmp.Compare(chapter.size, h.size)) < 0) {
			chapter = h
		}
		if !s.isLarge(h.size) {
			small++
		}
	}
	return slices.DeleteFunc(found, func(h heading) bool {
		return !s.isLarge(h.size) && h.depth <= chapter.depth && (small < 2 || chapter.depth > 0 && !sameSize(h.size, chapter.size))
	})
}

// withoutChartLabels drops large text in a font that none of several numbered
// headings has, unless it is the title, or is bold and stands above a paragraph.
func withoutChartLabels(found []heading, all []paragraph) []heading {
	const several = 3
	families, numbered := map[uint32]bool{}, 0
	for _, h := range found {
		if h.depth > 1 || h.depth == 1 && (h.bold || all[h.index].labelled) {
			families[all[h.index].first().family], numbered = true, numbered+1
		}
	}
	return slices.DeleteFunc(found, func(h heading) bool {
		headsProse := h.bold && h.index+1 < len(all) && len(all[h.index+1].lines) > 1 && endsSentence(all[h.index+1].last().text)
		return numbered >= several && !families[all[h.index].first().family] && !math.IsInf(h.size, 1) && !headsProse
	})
}

// withoutTitlePage drops the authors, versions and dates that are set large around a
// title: on a first page with no prose, in a type that no later heading has, or
// straight above the first numbered heading.
func withoutTitlePage(found []heading, all []paragraph) []heading {
	later := slices.IndexFunc(found, func(h heading) bool { return all[h.index].first().page > all[0].first().page })
	if later <= 0 {
		return found
	}
	prose := slices.IndexFunc(all, func(p paragraph) bool { return len(p.lines) > 1 && strings.HasSuffix(p.last().text, ".") })
	isCover := prose < 0 || all[prose].first().page > all[0].first().page
	numbered := slices.IndexFunc(found, func(h heading) bool { return h.depth > 0 })
	title := slices.MaxFunc(found[:later], func(a, b heading) int { return cmp.Compare(a.size, b.size) })
	opening := slices.DeleteFunc(slices.Clone(found[:later]), func(h heading) bool {
		return h != title && h.depth == 0 && (isCover || numbered >= 0 && found[numbered].index == numbered && h.index < numbered ||
			h.index < prose && !h.bold && !slices.ContainsFunc(found[later:], h.setLike))
	})
	// A title ranks highest, even if it is set smaller than the chapters.
	if title.depth == 0 && (isCover || title == found[0] && !slices.ContainsFunc(found[later:], title.setLike)) {
		opening[slices.Index(opening, title)].size = math.Inf(1)
	}
	return append(opening, found[later:]...)
}

// label matches what numbers a chapter on lines of its own, such as "Chapter 3", "PART IV" or "CHAPTER ONE".
var label = lazy.Regexp(`^(?:(?:\pL+ )?(?:\d{1,2}|[IVXL]+|[A-Z])[.:]?|\p{Lu}+(?: \p{Lu}+)?)$`)

// joinLabels makes one heading of a chapter's label and the title below it. A
// heading of a word or two is told from a label by the smaller type that follows it.
func (s setting) joinLabels(all []paragraph) (joined []paragraph) {
	for _, p := range all {
		if last := len(joined) - 1; last > 0 && s.isLarge(p.first().size) && word().MatchString(p.first().text) && depthOf(p.first().text) == 0 {
			above := joined[last]
			opensPage := joined[last-1].last().page < above.first().page
			if l := above.last(); opensPage && l.page == p.first().page && l.size < sizeNoise*max(p.first().size, p.first().lead) && len(above.lines) <= 2 && label().MatchString(l.text) {
				joined[last] = paragraph{lines: append(above.lines, p.lines...), labelled: true}
				continue
			}
		}
		joined = append(joined, p)
	}
	return joined
}
