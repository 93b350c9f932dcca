package plain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// ShortestProse is the size in bytes below which a line with a stop may be a label.
const ShortestProse = 40

// LongestDateLine is in bytes, and has room for a byline.
const LongestDateLine = 140

// Text reads plain text: it stays as it is, and gives the date under its headline.
func Text(text string) Document {
	doc := Document{Text: text}
	doc.Published = doc.openingDate()
	return doc
}

// ReadOpening fills in the title and date where the format gave none.
func (d *Document) ReadOpening() {
	d.Title, d.Published = cmp.Or(d.Title, d.Headline()), cmp.Or(d.Published, d.openingDate())
}

// opening yields the first few lines, but for captions.
func (d *Document) opening(yield func(line string) bool) {
	const enough = 2 << 10 // bytes
	left := 8
	for block := range strings.SplitSeq(d.Text[:min(len(d.Text), enough)], "\n") {
		for line := range strings.SplitSeq(block, "\r") {
			if line = strings.TrimSpace(line); line == "" || slices.Contains(d.Captions, line) {
				continue
			}
			if left--; !yield(line) || left == 0 {
				return
			}
		}
	}
}

// Headline returns the first line that is not a date, a breadcrumb or a label
// such as "Press release", if it is a heading.
func (d *Document) Headline() string {
	for line := range d.opening {
		if DateOfLine(line) != "" || CueLabel.Is(line) {
			continue
		}
		if slices.Contains(d.Headings, line) {
			return line
		}
		break
	}
	return ""
}

// openingDate returns the date that stands before the prose or opens it.
func (d *Document) openingDate() string {
	var lines []string
	for line := range d.opening {
		lines = append(lines, line, DatelineOf(line))
		if isRunningText(line) && !slices.Contains(d.Headings, line) && DateOfLine(line) == "" {
			break
		}
	}
	return FirstDate(lines)
}

var datelineEnd = lazy.Regexp(` (?:[-–(/]|--)[ \pL]|—`)

// DatelineOf returns what stands before a paragraph's first dash or bracket,
// where a news agency puts the place and date, or "".
func DatelineOf(paragraph string) string {
	start := paragraph[:min(len(paragraph), LongestDateLine)]
	if !hasYear(start) {
		return ""
	}
	if end := datelineEnd().FindStringIndex(start); end != nil {
		return paragraph[:end[0]]
	}
	return ""
}

// hasYear spares most lines a search for a date.
func hasYear(line string) bool {
	digits := 0
	for i := 0; i < len(line) && digits < 4; i++ {
		if digits++; line[i] < '0' || line[i] > '9' {
			digits = 0
		}
	}
	return digits == 4
}

func isRunningText(line string) bool {
	return len(line) > LongestHeading || len(line) >= ShortestProse && words.EndsSentence(line)
}

// FirstDate prefers the day of publication to that of an update.
func FirstDate(lines []string) string {
	updated := ""
	for _, line := range lines {
		date := DateOfLine(line)
		if date != "" && !CueUpdated.In(line[:strings.IndexFunc(line, unicode.IsDigit)]) {
			return date
		}
		updated = cmp.Or(updated, date)
	}
	return updated
}

// DateOfLine returns the date of a line that is there to give one, or "". The
// date stands alone, after punctuation or a weekday, or in a line that opens
// like "Published" or "By". "Fair set for 4 March 2025" gives none.
func DateOfLine(line string) string {
	if len(line) > LongestDateLine || !hasYear(line) {
		return ""
	}
	date, before, after, ok := cutDate(line)
	if !ok {
		return ""
	}
	before = strings.TrimSpace(before)
	lead := strings.FieldsFunc(before, func(r rune) bool { return !unicode.IsLetter(r) })
	labelled := func(word string) bool { return CuePublished.Is(word) || CueUpdated.Is(word) }
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	opens := len(lead) == 0 || strings.ContainsRune(",|·•–—-(/", last) || words.IsWeekday(lead[len(lead)-1]) || CueBeforeDate.Is(lead[len(lead)-1]) ||
		slices.ContainsFunc(lead[:min(len(lead), 2)], labelled) || CueLabel.Is(before)
	closes := len(strings.Fields(after)) <= 3 && !words.EndsSentence("x"+strings.TrimPrefix(after, ".")) ||
		!unicode.IsLetter(next) && next != ',' && !words.EndsSentence(line) || labelled(strings.Fields(after)[0]) && !words.EndsSentence(line)
	if !opens || !closes {
		return ""
	}
	return formatDate(date)
}

// Letters returns a text's letters and digits in lower case, to compare wordings.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
