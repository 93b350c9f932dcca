package subtitles

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

const times = `(?P<start>` + clock + `)(?:\s*(?:-{1,2}>|[-–—])\s*(?P<end>` + clock + `))?`

// stamps holds the ways in which a transcript gives a line's time: before the
// words, or after the speaker's name.
var stamps = []func() *regexp.Regexp{
	lazy.Regexp(`^[\[(]` + times + `[\])](?:\s*[-–—:|]\s)?\s*`),
	lazy.Regexp(`^` + times + `$`),
	lazy.Regexp(`^` + times + `(?:\s*[-–—:|])?\s+`),
	lazy.Regexp(`^\[?(?P<name>` + name + `)\]?\s+(?:[\[(]` + `(?P<start>` + clock + `)[\])]:?\s*|(?P<start>` + clock + `)$)`),
}

// longestCue is how many seconds a line is taken to last at most.
const longestCue = 15

// Transcript reads plain text that has a time before each line. It returns false
// for other text, and when the work must stop.
func Transcript(work *budget.Budget, text string) (plain.Document, bool) {
	stamp := stampOf(text[:min(len(text), 1024)])
	if stamp == nil {
		return plain.Document{}, false
	}
	var title []string
	var cues []cue
	lines, colons, opening := 0, 0, ""
	for line := range strings.Lines(plain.WithLineFeeds(text)) {
		if line = plain.Tidy(line); line == "" {
			continue
		}
		if len(line) > longestLine || work.Err() != nil {
			return plain.Document{}, false
		}
		lines++
		at := stamp.FindStringSubmatchIndex(line)
		field := func(name string) string { return string(stamp.ExpandString(nil, "$"+name, line, at)) }
		// A time with fewer fields than the last is part of what is said.
		if start := field("start"); at != nil && strings.Count(start, ":") >= colons {
			colons, opening = strings.Count(start, ":"), cmp.Or(opening, start)
			// With no end given, a line lasts until the next.
			if last := len(cues) - 1; last >= 0 && cues[last].end == cues[last].start {
				cues[last].end = min(seconds(start), cues[last].start+longestCue)
			}
			cues = append(cues, cue{start: seconds(start), end: seconds(cmp.Or(field("end"), start))})
			line = field("name") + ": " + line[at[1]:]
			line = strings.TrimSpace(strings.TrimPrefix(line, ": "))
		}
		if len(cues) == 0 {
			title = append(title, line)
		} else if last := &cues[len(cues)-1]; line != "" {
			last.lines = append(last.lines, line)
		}
	}
	const mostLinesPerCue = 6
	if lines > mostLinesPerCue*len(cues) || !isRecording(cues, opening) {
		return plain.Document{}, false
	}
	doc, err := speak(work, title, cues)
	return doc, err == nil
}

// stampOf returns the one of stamps that is on most lines of a text, or nil.
func stampOf(start string) (found *regexp.Regexp) {
	most := 0
	if !hasClock(start) {
		return nil
	}
	lines := strings.FieldsFunc(start, func(r rune) bool { return r == '\n' || r == '\r' })
	for _, stamp := range stamps {
		count := 0
		for _, line := range lines {
			if line = plain.Tidy(line); hasClock(line) && stamp().MatchString(line) {
				count++
			}
		}
		if count > most {
			found, most = stamp(), count
		}
	}
	return found
}

// isRecording tells places in a recording from times of day, which a live report
// or a timetable states as facts. They count up from the opening time, and start
// near zero, stand in the middle of sentences, or give to the second when people spoke.
func isRecording(cues []cue, opening string) bool {
	if len(cues) < 2 || !slices.IsSortedFunc(cues, func(a, b cue) int { return cmp.Compare(a.start, b.start) }) {
		return false
	}
	const fewestWords = 4 // before a break in a sentence
	worded, labelled, runOn, before := 0, 0, 0, ""
	for _, c := range cues {
		said := strings.Join(c.lines, " ")
		speaker := label().FindString(said)
		first, size := utf8.DecodeRuneInString(said[len(speaker):])
		worded, labelled = worded+min(size, 1), labelled+min(len(speaker), 1)
		if unicode.IsLower(first) && !words.EndsSentence(before) && strings.Count(before, " ") >= fewestWords {
			runOn++
		}
		before = said
	}
	// In seconds. "00:45" may be a time of night, and "9:00:00" one of the morning.
	const nearZero, nearZeroInHours = 10, 3 * 3600
	hasSeconds := strings.Count(opening, ":") > 1 || strings.Contains(opening, ".")
	startsNearZero := cues[0].start <= nearZero || strings.HasPrefix(opening, "0:") || hasSeconds && cues[0].start <= nearZeroInHours
	return 2*worded > len(cues) && (startsNearZero || 5*runOn >= len(cues) || hasSeconds && 2*labelled > len(cues))
}
