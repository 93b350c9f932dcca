// Package subtitles reads timed text as what is said: SubRip (.srt), WebVTT
// (.vtt), SubViewer (.sbv), and transcripts with a time before each line.
package subtitles

import (
	"errors"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// cue is the lines that are shown from one time to another, in seconds.
type cue struct {
	start, end float64
	lines      []string
}

// longestLine is in bytes. It bounds the work between two looks at the budget.
const longestLine = 64 << 10

var errLongLine = errors.New("one of its subtitles has a line longer than the limit of " + bytesize.String(longestLine))

const clock = `(?:\d+:)?\d+:\d\d?(?:[.,:]\d+)?`

var (
	// timing takes in a cue's settings, and gives any words that follow them.
	timing = lazy.Regexp(`^(` + clock + `)(?:\s*-->\s*(` + clock + `)(?:\s+[A-Za-z]+\d?:\S+)*(.*)|\s*(?:,|->)\s*(` + clock + `))$`)
	// fileStart allows for a title, as well as a number, above the first timing.
	fileStart = lazy.Regexp(`^\s*(?:WEBVTT(?:\s|$)|(?:[^\r\n]{1,80}[\r\n]\s*){0,2}` + clock + `(?:\s*-->\s*` + clock + `|(?:,|\s*->\s*)\d+:\d\d:[\d.,]+[ \t]*[\r\n]))`)
	notSpeech = lazy.Regexp(`^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$)`)
)

// Is tells a file of subtitles by how it opens.
func Is(text string) bool {
	start := text[:min(len(text), 1024)]
	return (strings.Contains(start, "WEBVTT") || hasClock(start)) && fileStart().MatchString(strings.ReplaceAll(start, "\u00A0", " "))
}

// Read reads a file of subtitles.
func Read(work *budget.Budget, text string) (plain.Document, error) {
	var title []string
	var cues []cue
	// lines holds all since the last timing, and number is the last cue's.
	var lines []string
	number, isWebVTT := -1, strings.HasPrefix(strings.TrimSpace(text), "WEBVTT")
	finish := func() {
		if len(cues) > 0 {
			cues[len(cues)-1].lines = spoken(lines, isWebVTT)
		} else if !isWebVTT {
			title = lines
		}
	}
	for line := range strings.Lines(plain.WithLineFeeds(text)) {
		if len(line) > longestLine {
			return plain.Document{}, errLongLine
		}
		if err := work.Err(); err != nil {
			return plain.Document{}, err
		}
		line = plain.Tidy(line)
		if !hasClock(line) || !timing().MatchString(line) {
			lines = append(lines, line)
			continue
		}
		lines, number = withoutName(lines, number, len(cues) == 0)
		finish()
		times := timing().FindStringSubmatch(line)
		cues, lines = append(cues, cue{start: seconds(times[1]), end: seconds(times[2] + times[4])}), nil
		if words := strings.TrimSpace(times[3]); words != "" {
			lines = []string{words}
		}
	}
	finish()
	return speak(work, title, cues)
}

// withoutName takes the next cue's name or number off the lines above its timing.
// It stands alone right above it or, where empty lines are amiss, counts on from
// the last number. It returns the new number, or -1.
func withoutName(lines []string, last int, isFirst bool) (rest []string, number int) {
	at := len(lines) - 1
	for at >= 0 && lines[at] == "" {
		at--
	}
	if at < 0 {
		return lines, -1
	}
	number, err := strconv.Atoi(lines[at])
	if err != nil {
		number = -1
	}
	alone := at == len(lines)-1 && at > 0 && lines[at-1] == ""
	if isFirst && number >= 0 || alone || last >= 0 && number == last+1 {
		return lines[:at], number
	}
	return lines, -1
}

// spoken returns a cue's lines without the empty ones, which do not end it, and
// without WebVTT's comments and style sheets.
func spoken(lines []string, isWebVTT bool) (kept []string) {
	skipping := false
	for i, line := range lines {
		skipping = line != "" && (skipping || isWebVTT && i > 0 && lines[i-1] == "" && notSpeech().MatchString(line))
		if line != "" && !skipping {
			kept = append(kept, line)
		}
	}
	return kept
}

// hasClock spares most text the patterns, which take time to compile and run.
func hasClock(text string) bool {
	isDigit := func(at int) bool { return '0' <= text[at] && text[at] <= '9' }
	for i := 1; i+1 < len(text); i++ {
		if text[i] == ':' && isDigit(i-1) && isDigit(i+1) {
			return true
		}
	}
	return false
}

// seconds reads a match of clock. A fourth field counts frames, and is left out.
func seconds(clock string) (total float64) {
	fields := strings.Split(strings.Replace(clock, ",", ".", 1), ":")
	for _, field := range fields[:min(len(fields), 3)] {
		value, _ := strconv.ParseFloat(field, 64)
		total = 60*total + value
	}
	return total
}
