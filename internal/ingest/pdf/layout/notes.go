package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
)

// withoutLineNumbers drops figures that count up evenly down a margin of running text.
func withoutLineNumbers(lines []line) []line {
	const mostMargins = 8
	var margins [][]line
	for _, l := range lines {
		if len(l.text) > 5 || numberOf(l) <= 0 {
			continue
		}
		if i := slices.IndexFunc(margins, func(m []line) bool { return overlap(m[len(m)-1].Box, l.Box) }); i >= 0 {
			margins[i] = append(margins[i], l)
		} else if len(margins) < mostMargins {
			margins = append(margins, []line{l})
		}
	}
	numbers := map[line]bool{}
	for _, margin := range margins {
		if sortBy(margin, func(l line) float64 { return l.Top }); countsLines(margin, lines) {
			for _, l := range margin {
				numbers[l] = true
			}
		}
	}
	return slices.DeleteFunc(lines, func(l line) bool { return numbers[l] })
}

func numberOf(l line) int {
	n, _ := strconv.Atoi(l.text)
	return n
}

// overlap tells whether two boxes share a column.
func overlap(a, b Box) bool { return a.Left < b.Right && b.Left < a.Right }

// countsLines tells line numbers from a list's or a table's: no text crosses
// their margin, and sentences run on from one numbered line to the next.
func countsLines(margin, lines []line) bool {
	if len(margin) < 2 {
		return false
	}
	step, extent := numberOf(margin[1])-numberOf(margin[0]), margin[0].Box
	// Footnotes are counted anew, so only the first even stretch decides.
	even := 1
	for ; even < len(margin) && numberOf(margin[even])-numberOf(margin[even-1]) == step; even++ {
		extent = extent.union(margin[even].Box)
	}
	const narrowestProse = 15 // line sizes
	prose, runOn := 0, 0
	for _, l := range lines {
		if !l.wide() || !l.beside(extent) {
			continue
		}
		if overlap(l.Box, extent) {
			return false
		}
		if prose++; l.width() > narrowestProse*l.size && strings.IndexFunc(l.text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsUpper(r) }) == 0 {
			runOn++
		}
	}
	return 2*even > len(margin) && step > 0 && step <= 10 && runOn > 0 && 4*runOn >= prose
}

const raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// cutFootnotes parts a column's rows from the notes below them: rows after a gap,
// of which the first opens with a raised mark, or with any mark in smaller type.
func cutFootnotes(rows []line) (text, notes []line) {
	start, largest := len(rows), 0.0
	for i := len(rows) - 1; i > 0; i-- {
		above, row := rows[i-1], rows[i]
		largest = max(largest, row.size)
		if markOf(row) == "" || row.tabular || row.Top-above.Bottom < row.size/4 {
			continue
		}
		// Larger type above may be a heading's, over a paragraph that opens with a figure.
		smaller := largest < 0.96*above.size && i > 1 && sameSize(above.size, rows[i-2].size) && largest < 0.96*rows[i/2].size
		if smaller || strings.HasPrefix(row.text, markOf(row)) && largest < 1.02*above.size && strings.ContainsAny(markOf(row), raisedDigits) {
			start = i
		}
	}
	for i := start; i < len(rows); i++ {
		rows[i].opensNote = markOf(rows[i]) != "" && (i == start || endsSentence(rows[i-1].text))
		if words := strings.TrimLeftFunc(rows[i].text, unicode.IsNumber); rows[i].opensNote && words != rows[i].text {
			rows[i].text = strings.TrimSuffix(rows[i].text, words) + " " + strings.TrimSpace(words)
		}
	}
	return rows[:start], rows[start:]
}

// markOf returns the mark that a row opens with, as the text would show it, or "".
func markOf(row line) string {
	end := strings.IndexFunc(row.text, func(r rune) bool { return !unicode.IsNumber(r) && !strings.ContainsRune("*†‡", r) })
	if end <= 0 || len([]rune(row.text[:end])) > 3 || depthOf(row.text) > 1 {
		return ""
	}
	if mark := row.text[:end]; unicode.IsDigit(rune(mark[0])) {
		return notation.Raised(0, mark)
	}
	return row.text[:end]
}

// dropMarks takes each note's mark out of a page's text, unless it stands there
// twice: one of those is a power.
func dropMarks(text, notes []line) {
	const most = 100
	for _, note := range notes[:min(len(notes), most)] {
		mark := markOf(note)
		if !note.opensNote {
			continue
		}
		var marked []*line
		for i := range text {
			for range strings.Count(text[i].text, mark) {
				marked = append(marked, &text[i])
			}
		}
		if len(marked) != 1 {
			continue
		}
		before, after, _ := strings.Cut(marked[0].text, mark)
		// It may be part of a longer mark or power.
		if whole := strings.TrimRight(before, raisedDigits+"⁻") == before && strings.TrimLeft(after, raisedDigits) == after; whole && before != "" {
			marked[0].text = strings.TrimSpace(before + after)
		}
	}
}

// withNotes puts footnotes after the last paragraph that ends on their page, so
// that they are cited by it and part no sentence from its end or its heading.
func withNotes(text, notes []paragraph) (all []paragraph) {
	for len(text) > 0 {
		end := 0
		for end < len(text)-1 && text[end].role.IsHeading() {
			end++
		}
		for len(all) > 0 && len(notes) > 0 && notes[0].first().page < min(text[end].last().page, text[0].first().page+1) {
			all, notes = append(all, notes[0]), notes[1:]
		}
		all, text = append(all, text[:end+1]...), text[end+1:]
	}
	return append(all, notes...)
}
