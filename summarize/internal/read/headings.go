package read

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// fewestSections is how many it takes to divide a document.
const fewestSections = 3

// layout is a stretch of plain text whose setting tells what it is.
type layout struct {
	segment.Range
	label Label
	// level is a heading's, and set tells that an underline or a "#" marks it.
	level int
	set   bool
}

// numbering matches "2.1", "A.3" and "IV.", and what may follow a word such as "Chapter": "3:", "B -" and "TWO".
var numbering = sync.OnceValues(func() (bare, worded *regexp.Regexp) {
	return regexp.MustCompile(`^(?:(?:§\pZ?)?[0-9]{1,2}((?:\.[0-9]{1,3})*)\.?|[A-Z]((?:\.[0-9]{1,2})+)\.?|(?:[IVX]{1,5}|[A-H])\.)(?:[\s\pZ]+|$)`),
		regexp.MustCompile(`^\pZ(?:[0-9]{1,3}((?:\.[0-9]{1,3})*)|\p{Lu}{1,8})()(?:[.:]|\pZ[-–—])?(?:[\s\pZ]+|$)`)
})

// numbered returns the depth of a heading's number, or 0 if it has none, and the words after it.
func numbered(line string) (level int, name string) {
	pattern, worded := numbering()
	word, rest := lang.NextWord(line)
	switch {
	case segment.Capitalised(line) && lang.Common.Class(word)&lang.Division != 0:
		pattern = worded
	case segment.HasDigit(word) || strings.HasPrefix(rest, "."):
		rest = line
	default: // as most lines, which is quicker to see
		return 0, line
	}
	m := pattern.FindStringSubmatch(rest)
	if m == nil {
		return 0, line
	}
	return 1 + strings.Count(m[1]+m[2], "."), rest[len(m[0]):]
}

// line is one of a plain text, without its margins.
type line struct {
	segment.Range
	text string
}

// findLayout finds the numbered, underlined and Markdown headings of a text that its format did
// not mark, their table of contents, and fenced code. It finds nothing if the headings are too few.
func (r *reader) findLayout() (found []layout) {
	if !r.mayHaveLayout() {
		return nil
	}
	lines, parted := r.lines()
	var met string // the kinds of underline, as they come
	for n := 0; n < len(lines); n++ {
		l, opens := lines[n], n == 0 || !parted || lines[n-1].text == ""
		switch marks := len(l.text) - len(strings.TrimLeft(l.text, "#")); {
		case l.text == "":
		case strings.HasPrefix(l.text, "```"):
			if end := slices.IndexFunc(lines[n+1:], func(l line) bool { return strings.HasPrefix(l.text, "```") }); end >= 0 {
				n += end + 1
				found = append(found, layout{segment.Range{Start: l.Start, End: lines[n].End}, clutter.Code, 0, false})
			}
		case marks > 0 && strings.HasPrefix(l.text[marks:], " ") && opens && (l.Start == 0 || r.text[l.Start-1] == '\n'): // not a comment in code
			name := l.End - len(segment.TrimLeft(l.text[marks:]))
			found = append(found, layout{segment.Range{Start: l.Start, End: l.Start + marks}, clutter.NoWords, 0, false}, layout{segment.Range{Start: name, End: l.End}, Heading, marks, true})
		case n+1 < len(lines) && underlines(lines[n+1].text, l.text, opens):
			level, _ := numbered(l.text)
			if rule := lines[n+1].text[:1]; level == 0 {
				if !strings.Contains(met, rule) {
					met += rule
				}
				level = 1 + strings.Index(met, rule)
			}
			found = append(found, layout{l.Range, Heading, level, true}, layout{lines[n+1].Range, clutter.NoWords, 0, false})
			n++
		case opens:
			if heading, ok := r.numberedHeading(lines[n:], parted); ok {
				found = append(found, heading)
			}
		}
	}
	if countHeadings(found) < fewestSections {
		return nil
	}
	if found = r.inSequence(r.withoutLists(r.withContents(found, lines))); countHeadings(found) < fewestSections {
		return nil
	}
	return found
}

// mayHaveLayout is a quick test, which most news fails.
func (r *reader) mayHaveLayout() bool {
	signs := 0
	for text := range strings.Lines(r.text) {
		text = segment.TrimLeft(text)
		if level, _ := numbered(strings.TrimRight(text, "\r\n")); level > 0 || text != "" && strings.Contains("#"+rules, text[:1]) {
			if signs++; signs == fewestSections {
				return true
			}
		}
	}
	return false
}

// rules are the characters that may underline a heading.
const rules = "=-*~^+"

// lines also reports whether empty ones part the paragraphs.
func (r *reader) lines() (lines []line, parted bool) {
	const mostLines = 1 << 18 // of 5,000 pages; more are a list
	start := 0
	for text := range strings.Lines(r.text) {
		trimmed := segment.TrimLeft(text)
		l := line{text: segment.TrimRight(trimmed)}
		l.Start = start + len(text) - len(trimmed)
		l.End, start = l.Start+len(l.text), start+len(text)
		if lines, parted = append(lines, l), parted || l.text == "" && start < len(r.text); len(lines) == mostLines {
			return nil, false
		}
	}
	return lines, parted
}

// underlines reports whether a rule marks the line above it. A much longer one may only end a paragraph.
func underlines(rule, heading string, opensParagraph bool) bool {
	if len(rule) < 3 || !strings.Contains(rules, rule[:1]) || strings.Trim(rule, rule[:1]) != "" {
		return false
	}
	fits := len(rule) < len(heading)+8 || opensParagraph && !segment.Terminated(heading)
	return fits && 2*len(rule) > len(heading) && strings.ContainsFunc(heading, lang.InWord)
}

// numberedHeading reads a heading at the start of a paragraph. It is the whole of a short one,
// or a few words that are run in before the first sentence.
func (r *reader) numberedHeading(lines []line, parted bool) (layout, bool) {
	const longest, longestRunIn = 160, 60 // bytes
	level, name := numbered(lines[0].text)
	if level == 0 || segment.StartsLower(name) {
		return layout{}, false
	}
	start, end := lines[0].End-len(name), lines[0].End
	for n := 1; parted && n < len(lines) && lines[n].text != "" && end-start <= longest; n++ {
		if deeper, _ := numbered(lines[n].text); deeper > 0 {
			return layout{}, false // a list
		}
		end = lines[n].End
	}
	name = r.text[start:end]
	if stop := strings.Index(name, ". "); stop > 0 && stop <= longestRunIn && name[max(stop-2, 0)] != '.' { // not "U.S."
		name = name[:stop+1]
	}
	last := segment.LastRune(name)
	states := last == '.' && (!r.judge.TitleCase(name) || r.judge.Reports(name))
	ok := len(name) <= longest && !states && !strings.ContainsRune(",;:", last)
	return layout{segment.Range{Start: lines[0].Start, End: start + len(name)}, Heading, level, false}, ok
}

// withoutLists drops the headings that are items of a list: neither text nor a subsection follows them.
func (r *reader) withoutLists(found []layout) (kept []layout) {
	const shortestText = 40
	end, below := len(r.text), 0 // the start of the next heading, and the level of the next that is kept
	for _, l := range slices.Backward(found) {
		if l.label == Heading {
			text := r.text[l.End:end]
			hasText := len(text) >= shortestText && strings.ContainsAny(text, ".:。")
			if end = l.Start; !l.set && !hasText && below <= l.level {
				continue
			}
			below = l.level
		}
		kept = append(kept, l)
	}
	slices.Reverse(kept)
	return kept
}

// inSequence drops the numbered paragraphs that pass for headings of the highest level. They are
// not set as the others are, or their number does not go on from the last, or they stand among
// the subsections of another.
func (r *reader) inSequence(found []layout) (kept []layout) {
	number := func(l layout) int {
		text := r.text[l.Start:l.End]
		if word, rest := lang.NextWord(text); lang.Common.Class(word)&lang.Division != 0 {
			text = segment.TrimLeft(rest)
		}
		n, _ := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
		return n
	}
	// ahead holds, for each, the first number of the next subsection.
	ahead, set := make([]int, len(found)+1), setsHeadings(found)
	for n, l := range slices.Backward(found) {
		if ahead[n] = ahead[n+1]; l.level > 1 {
			ahead[n] = number(l)
		}
	}
	last := 0
	for n, l := range found {
		own := number(l)
		listed := set || own > 0 && ahead[n] != own && (own <= last || ahead[n] == last && last > 0)
		if l.level == 1 && !l.set && listed {
			continue
		}
		if kept = append(kept, l); own > 0 && l.label == Heading {
			last = own
		}
	}
	return kept
}

func countHeadings(found []layout) (n int) {
	for _, l := range found {
		if l.label == Heading {
			n++
		}
	}
	return n
}

// setsHeadings reports whether enough headings have an underline or a "#" for all to be expected to.
func setsHeadings(found []layout) bool {
	set := 0
	for _, l := range found {
		if l.set {
			set++
		}
	}
	return set >= fewestSections
}
