package layout

import (
	"cmp"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"
)

const (
	// narrowestColumn, in line sizes, keeps a table's cells and a list's
	// numbers from passing for columns of prose.
	narrowestColumn = 7
	fewestLines     = 3
	// deepestSplit bounds the work on a page made to be split for ever.
	deepestSplit = 6
)

func sortBy(lines []line, key func(line) float64) {
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(key(a), key(b)) })
}

// columns splits lines into columns in reading order. It goes by place and not
// by the order of drawing, which is up to the program that made the file. Lines
// that span the gutter, such as a headline, end the columns above them.
func columns(lines []line, depth int) [][]line {
	sortBy(lines, func(l line) float64 { return l.Top })
	x, found := gutter(lines)
	if !found || depth == deepestSplit {
		return [][]line{lines}
	}
	var ordered [][]line
	mirrored := rightToLeft(lines)
	for _, band := range bands(lines, x) {
		var first, second []line
		for _, l := range band.lines {
			if band.spanning || (l.Left < x) != mirrored {
				first = append(first, l)
			} else {
				second = append(second, l)
			}
		}
		onlyNumbers := len(second) > 0 && !slices.ContainsFunc(second, func(l line) bool { return !isPageNumber(l.text) })
		if onlyNumbers || !isProse(first) && !isProse(second) {
			ordered = append(ordered, band.lines)
			continue
		}
		ordered = append(ordered, columns(first, depth+1)...)
		ordered = append(ordered, columns(second, depth+1)...)
	}
	return ordered
}

func (l line) wide() bool { return l.width() >= narrowestColumn*l.size }

// isProse tells a column of text from a table's, which is read row by row.
func isProse(lines []line) bool {
	const plenty = 8
	wide := 0
	for _, l := range lines {
		if l.wide() {
			wide++
		}
	}
	return wide >= plenty || 3*wide > 2*len(lines)
}

// gutter finds the upright line with most prose on both sides and least across it.
func gutter(lines []line) (x float64, found bool) {
	var lefts, rights []float64
	for _, l := range lines {
		if l.wide() {
			lefts, rights = append(lefts, l.Left), append(rights, l.Right)
		}
	}
	slices.Sort(lefts)
	slices.Sort(rights)
	best := 0.0
	for _, left := range lefts {
		candidate := left - 1
		before := sort.SearchFloat64s(rights, candidate)
		after := len(lefts) - sort.SearchFloat64s(lefts, candidate)
		across := len(lefts) - before - after
		beside := min(before, after)
		if score := float64(beside) / float64(1+across); beside >= fewestLines && score > best {
			x, best = candidate, score
		}
	}
	return x, best > 0
}

// band is a slice of a page from side to side.
type band struct {
	lines    []line
	spanning bool
}

// bands cuts lines, sorted from the top, where they start or stop spanning x.
func bands(lines []line, x float64) []band {
	var all []band
	for _, row := range byRow(lines) {
		spanning := slices.ContainsFunc(row, func(l line) bool { return l.Left < x && l.Right > x })
		// A lone line close under spanning text is that paragraph's last.
		if last := len(all) - 1; last >= 0 && all[last].spanning && len(row) == 1 {
			above := all[last].lines[len(all[last].lines)-1]
			spanning = spanning || above.Right > x && row[0].Top-above.Bottom < above.size/2
		}
		if len(all) == 0 || all[len(all)-1].spanning != spanning {
			all = append(all, band{spanning: spanning})
		}
		all[len(all)-1].lines = append(all[len(all)-1].lines, row...)
	}
	return all
}

// byRow groups lines that are sorted from the top.
func byRow(lines []line) [][]line {
	var grouped [][]line
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && lines[0].beside(lines[end].Box) && lines[end-1].beside(lines[end].Box) {
			end++
		}
		grouped, lines = append(grouped, lines[:end]), lines[end:]
	}
	return grouped
}

// rows joins the pieces of each of a column's rows, and measures them against it.
func rows(column []line) []line {
	mirrored := rightToLeft(column)
	var joined []line
	var lefts, rights []float64
	for _, row := range byRow(column) {
		l := joinRow(row, mirrored)
		joined, lefts, rights = append(joined, l), append(lefts, l.Left), append(rights, l.Right)
	}
	left, right := quantile(lefts, 0.1), quantile(rights, 0.9)
	for i := range joined {
		l := &joined[i]
		if l.indent, l.slack = l.Left-left, right-l.Right; mirrored {
			l.indent, l.slack = l.slack, l.indent
		}
	}
	return joined
}

func joinRow(row []line, mirrored bool) line {
	sortBy(row, func(l line) float64 { return l.Left })
	if mirrored {
		slices.Reverse(row)
	}
	joined := slices.MaxFunc(row, func(a, b line) int { return cmp.Compare(len(a.text), len(b.text)) })
	text := []byte(row[0].text)
	for i, piece := range row[1:] {
		before := row[i]
		gap := max(piece.Left-before.Right, before.Left-piece.Right)
		joined.tabular = joined.tabular || len(row) > 2 && gap > 2.5*piece.size
		joined.listsPage = gap > piece.size && isPageNumber(piece.text)
		if gap > piece.size/8 {
			text = append(text, ' ')
		} else if placeOf(Glyph{Box: piece.Box}, before.Box) == raised {
			last, _ := utf8.DecodeLastRune(text)
			piece.text = notation.Raised(last, piece.text)
		}
		text = append(text, piece.text...)
	}
	for _, piece := range row {
		joined.Left, joined.Right = min(joined.Left, piece.Left), max(joined.Right, piece.Right)
		joined.face &= piece.face
	}
	joined.text, joined.lead = string(text), row[0].lead
	return joined
}
