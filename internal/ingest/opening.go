package ingest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// shortestProse is the size in bytes below which a line with a stop may be a label.
const shortestProse = 40

// longestDateLine is in bytes, and has room for a byline.
const longestDateLine = 140

// Text reads plain text: it stays as it is, and gives the date under its headline.
func Text(text string) Document {
	doc := Document{Text: text}
	doc.Published = doc.openingDate()
	return doc
}

// readOpening fills in the title and date where the format gave none.
func (d *Document) readOpening() {
	d.Title, d.Published = cmp.Or(d.Title, d.headline()), cmp.Or(d.Published, d.openingDate())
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

// headline returns the first line that is not a date, a breadcrumb or a label
// such as "Press release", if it is a heading.
func (d *Document) headline() string {
	for line := range d.opening {
		if dateOfLine(line) != "" || cueLabel.is(line) {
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
		lines = append(lines, line, datelineOf(line))
		if isRunningText(line) && !slices.Contains(d.Headings, line) && dateOfLine(line) == "" {
			break
		}
	}
	return firstDate(lines)
}

var datelineEnd = lazy.Regexp(` (?:[-–(/]|--)[ \pL]|—`)

// datelineOf returns what stands before a paragraph's first dash or bracket,
// where a news agency puts the place and date, or "".
func datelineOf(paragraph string) string {
	start := paragraph[:min(len(paragraph), longestDateLine)]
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
	return len(line) > longestHeading || len(line) >= shortestProse && endsSentence(line)
}

// firstDate prefers the day of publication to that of an update.
func firstDate(lines []string) string {
	updated := ""
	for _, line := range lines {
		date := dateOfLine(line)
		if date != "" && !cueUpdated.in(line[:strings.IndexFunc(line, unicode.IsDigit)]) {
			return date
		}
		updated = cmp.Or(updated, date)
	}
	return updated
}

// dateOfLine returns the date of a line that is there to give one, or "". The
// date stands alone, after punctuation or a weekday, or in a line that opens
// like "Published" or "By". "Fair set for 4 March 2025" gives none.
func dateOfLine(line string) string {
	if len(line) > longestDateLine || !hasYear(line) {
		return ""
	}
	date, before, after, ok := cutDate(line)
	if !ok {
		return ""
	}
	before = strings.TrimSpace(before)
	words := strings.FieldsFunc(before, func(r rune) bool { return !unicode.IsLetter(r) })
	labelled := func(word string) bool { return cuePublished.is(word) || cueUpdated.is(word) }
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	opens := len(words) == 0 || strings.ContainsRune(",|·•–—-(/", last) || cueWeekday.is(words[len(words)-1]) ||
		slices.ContainsFunc(words[:min(len(words), 2)], labelled) || cueLabel.is(before)
	closes := len(strings.Fields(after)) <= 3 && !endsSentence("x"+strings.TrimPrefix(after, ".")) ||
		!unicode.IsLetter(next) && next != ',' && !endsSentence(line) || labelled(strings.Fields(after)[0]) && !endsSentence(line)
	if !opens || !closes {
		return ""
	}
	return formatDate(date)
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "\"'”’“»)] \t\n\u00A0"))
	return last == '…' || unicode.Is(unicode.Sentence_Terminal, last)
}

// letters returns a text's letters and digits in lower case, to compare wordings.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// openWith puts a headline before the text, unless it is there already.
func (d *Document) openWith(headline string) {
	if headline != "" && !d.hasLine(headline) {
		d.Text = headline + "\n\n" + d.Text
		d.Headings = slices.Insert(d.Headings, 0, headline)
	}
}

func (d *Document) hasLine(line string) bool {
	return strings.Contains("\n"+d.Text+"\n", "\n"+line+"\n")
}

// DropLostLines forgets the headings and captions that were cut from the text.
func (d *Document) DropLostLines() {
	lines := map[string]bool{}
	for line := range strings.SplitSeq(d.Text, "\n") {
		lines[line] = true
	}
	lost := func(line string) bool { return !lines[line] }
	d.Headings, d.Captions = slices.DeleteFunc(d.Headings, lost), slices.DeleteFunc(d.Captions, lost)
}
