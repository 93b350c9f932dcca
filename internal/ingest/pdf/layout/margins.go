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
	pageNumber := regexp.MustCompile(`^(?i:[-–— ]*(page |p\. )?#( ?(/|of) ?#)?[-–— ]*)$`)
	margins := make([][]line, len(pages))
	seen := map[runningHead]int{}
	for i, page := range pages {
		margins[i] = append(margin(page.lines, 0), margin(page.lines, 2)...)
		counted := map[runningHead]bool{}
		for _, line := range margins[i] {
			if head := headOf(line); !counted[head] {
				counted[head] = true
				seen[head]++
			}
		}
	}
	// Left and right pages may each have their own head, and a title page none.
	often := max(2, len(pages)/5)
	kept := make([]Page, len(pages))
	for i, page := range pages {
		numbers := slices.DeleteFunc(slices.Clone(margins[i]), func(l line) bool { return !pageNumber.MatchString(headOf(l).text) })
		body := settingOf(page.lines).size
		kept[i].lines = slices.DeleteFunc(slices.Clone(page.lines), func(l line) bool {
			return slices.Contains(margins[i], l) &&
				(seen[headOf(l)] >= often || slices.ContainsFunc(numbers, func(number line) bool { return goesWith(number, l, body) }))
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
