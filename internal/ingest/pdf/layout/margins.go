package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// withoutRunningHeads drops what stands apart at the top or foot of a page and
// is a page number, or comes again on other pages with only its figures changed.
func withoutRunningHeads(pages []Page) []Page {
	pageNumber := regexp.MustCompile(`^(?i:[-–— ]*(page |p\. )?#( ?(/|of) ?#)?[-–— ]*)$|^[ivx]{1,5}$`)
	margins := make([][]line, len(pages))
	seen, lastPage := map[runningHead]int{}, map[runningHead]int{}
	// A head that names the chapter changes, but keeps its place. Each place counts
	// its lines, and those that were on one of the two pages before.
	lines, repeats := map[[2]float64]int{}, map[[2]float64]int{}
	placeOf := func(l line) [2]float64 { return [2]float64{math.Round(l.Top), math.Round(l.size)} }
	var sizes []float64
	for i, page := range pages {
		margins[i], sizes = append(margin(page.lines, 0), margin(page.lines, 2)...), append(sizes, settingOf(page.lines).size)
		if len(pages) > 1 && len(page.lines) == 1 && isPageNumber(page.lines[0].text) {
			margins[i] = page.lines
		}
		for _, line := range margins[i] {
			head := headOf(line)
			if lines[placeOf(line)]++; seen[head] > 0 && lastPage[head] == i {
				continue
			}
			if seen[head] > 0 && lastPage[head] >= i-2 {
				repeats[placeOf(line)]++
			}
			seen[head], lastPage[head] = seen[head]+1, i
		}
	}
	// Left and right pages may each have their own head, and a title page none.
	often := max(2, len(pages)/5)
	body := setting{size: quantile(slices.Clone(sizes), 0.5)}
	kept := make([]Page, len(pages))
	for i, page := range pages {
		numbers := slices.DeleteFunc(slices.Clone(margins[i]), func(l line) bool { return !pageNumber.MatchString(headOf(l).text) })
		kept[i].lines = slices.DeleteFunc(slices.Clone(page.lines), func(l line) bool {
			if !slices.Contains(margins[i], l) {
				return false
			}
			// "Chapter 3" and a heading's number come again too, but in large type and not on most pages.
			if body.isLarge(l.size) && 2*seen[headOf(l)] < len(pages) {
				return false
			}
			place := placeOf(l)
			return seen[headOf(l)] >= often || repeats[place] > 2 && 4*repeats[place] > lines[place] ||
				slices.ContainsFunc(numbers, func(number line) bool { return goesWith(number, l, sizes[i]) })
		})
	}
	return kept
}

// goesWith tells a line in a page number's row, or in its small type. A browser
// prints the date, title and address so, and that shows on a single page too.
func goesWith(number, l line, bodySize float64) bool {
	return number.beside(l.Box) || number.size < 0.95*bodySize && math.Abs(l.size-number.size) < 0.1
}

// runningHead is what stays the same from page to page.
type runningHead struct {
	text string
	size float64
}

func headOf(l line) runningHead {
	words := strings.FieldsFunc(" "+l.text+" ", unicode.IsDigit)
	return runningHead{text: strings.TrimSpace(strings.Join(words, "#")), size: math.Round(l.size)}
}

// margin returns the top few lines of a page turned by quarters, if a gap wider
// than the leading parts them from the rest.
func margin(lines []line, quarters int) []line {
	const mostLines = 4
	sorted := slices.Clone(lines)
	sortBy(sorted, func(l line) float64 { return l.turned(quarters).Top })
	for i := 1; i < len(sorted) && i <= mostLines; i++ {
		if above := sorted[i-1]; sorted[i].turned(quarters).Top-above.turned(quarters).Bottom > 0.7*above.size {
			return sorted[:i]
		}
	}
	return nil
}
