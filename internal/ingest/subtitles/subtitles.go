// Package subtitles reads timed text as what is said.
package subtitles

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

const cueTime = `(?:(\d+):)?(\d\d?):(\d\d?)[.,]\d+`

var (
	cueTiming      = lazy.Regexp(`^\s*` + cueTime + `\s*-->\s*` + cueTime)
	subtitlesStart = lazy.Regexp(`^\s*(?:WEBVTT(?:\s|$)|(?:\d+\s*)?` + cueTime + `\s*-->)`)
	cueVoice       = lazy.Regexp(`<v(?:\.[^\s>]*)?\s+([^>]*)>`)
	// cueMarkup matches ruby glosses, tags, and the styling of SubStation Alpha.
	cueMarkup = lazy.Regexp(`<rt>.*?</rt>|</?(?:[biucv]|font|lang|ruby)(?:[.\s][^>]*)?>|<\d[\d:.]*>|\{\\[^}]*\}`)
	// cueSound matches a line that tells of a sound, and is not speech.
	cueSound = lazy.Regexp(`^(?:\[[^\]]*\]|\([\p{Lu} ]*\)|[♪♫].*)$`)
	cueTurn  = lazy.Regexp(`^(?:>>+\s*|[-–—]\s+|-(\pL))`)
)

// Is tells subtitles by how they open.
func Is(text string) bool { return subtitlesStart().MatchString(text[:min(len(text), 1024)]) }

// transcript joins cues into paragraphs, one for each speaker's turn or long pause.
type transcript struct {
	out       plain.Builder
	paragraph strings.Builder
	voice     string
	// last is the line before, and end the second at which its cue ended.
	last string
	end  int
}

// Read reads SubRip (.srt) and WebVTT (.vtt) as what is said.
func Read(work *budget.Budget, text string) (plain.Document, error) {
	var t transcript
	var lines []string
	inCue := false
	for line := range strings.Lines(plain.WithLineFeeds(text)) {
		if err := work.Err(); err != nil {
			return plain.Document{}, err
		}
		switch timing := timingOf(line); {
		case timing != nil:
			// With no empty line between cues, the last line was this one's number.
			if n := len(lines); n > 0 && plain.Number(lines[n-1]) > 0 {
				lines = lines[:n-1]
			}
			t.say(lines)
			t.pause(seconds(timing[1:4]), seconds(timing[4:7]))
			lines, inCue = lines[:0], true
		case strings.TrimSpace(line) == "":
			// One that comes before any text does not end the cue.
			inCue = inCue && len(lines) == 0
			t.say(lines)
			lines = lines[:0]
		case inCue:
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	t.say(lines)
	t.flush()
	return t.out.Document(), nil
}

func timingOf(line string) []string {
	if !strings.Contains(line, "-->") {
		return nil
	}
	return cueTiming().FindStringSubmatch(line)
}

func seconds(clock []string) int {
	return plain.Number(clock[0])*3600 + plain.Number(clock[1])*60 + plain.Number(clock[2])
}

func (t *transcript) flush() {
	t.out.Add(t.paragraph.String(), plain.Body)
	t.paragraph.Reset()
}

func (t *transcript) pause(start, end int) {
	const longPause = 3 // seconds
	if start-t.end >= longPause && plain.EndsSentence(t.last) {
		t.flush()
		t.last = ""
	}
	t.end = end
}

func (t *transcript) say(lines []string) {
	for i, line := range lines {
		if voice := cueVoice().FindStringSubmatch(line); voice != nil && voice[1] != t.voice {
			t.flush()
			t.voice, t.last = voice[1], ""
			t.paragraph.WriteString(html.UnescapeString(t.voice) + ": ")
		}
		line = plain.Tidy(html.UnescapeString(cueMarkup().ReplaceAllString(line, "")))
		// Captions that roll up open each cue with the line that closed the last.
		if line == "" || cueSound().MatchString(line) || i == 0 && line == t.last {
			continue
		}
		t.last = line
		if spoken := cueTurn().ReplaceAllString(line, "$1"); spoken != line {
			if sofar := t.paragraph.String(); line[0] == '>' || sofar == "" || plain.EndsSentence(sofar) {
				t.flush()
				line = spoken
			}
		}
		t.paragraph.WriteString(line + " ")
	}
}
