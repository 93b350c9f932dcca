package subtitles

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// name matches a speaker: "Ida Voss", "DR. HOLT", "Speaker 2", "Jan de Wit (host)".
const name = `\p{Lu}[\pL\pM\d_.'’-]*(?: (?:\p{Ll}{2,3} ){0,2}[\p{Lu}\d][\pL\pM\d.'’-]*){0,3}(?: \([^()]{1,30}\))?`

var (
	label = lazy.Regexp(`^(?:` + name + `:(?:\s+|$)|\[` + name + `\]:?\s+)`)
	voice = lazy.Regexp(`<v(?:\.[^\s<>]*)?\s+([^<>]*)>|</v>`)
	// markup matches ruby glosses, tags, and the styling of SubStation Alpha.
	markup    = lazy.Regexp(`(?i)<rt>[^<]*</rt>|</?(?:[biucv]|font|lang|ruby|span|em|strong)(?:[.\s][^<>{]*)?>|<\d+:[\d:.]*>|\{\\[^{}<]*\}|\{/?[biu]\}`)
	lineBreak = lazy.Regexp(`(?i:<br ?/?>|\[br\])|\\N`)
	entity    = lazy.Regexp(`&#?\w+;`)
	// sound matches a line that tells of a sound, and is not speech.
	sound = lazy.Regexp(`^(?:\[[^\]]*\]|\([\p{Lu} ]*\)|[♪♫].*)$`)
	// turn matches the mark of a new speaker. A dash before a figure is a minus sign.
	turn = lazy.Regexp(`^(?:>>+\s*|[-–—]\s+|[-–—]([^\d.,\s\p{Sc}-]))`)
	// nextTurn matches the end of a sentence, and the start of another speaker's.
	nextTurn = lazy.Regexp(`[.!?…]["”]? (>>|[-–—] ?\pL|` + name + `: )`)
)

// speech joins cues into paragraphs, one for each speaker's turn or long pause.
type speech struct {
	out       plain.Builder
	paragraph strings.Builder
	// speaker is the label that opens the paragraph. tagged is set if it came from a <v>.
	speaker string
	tagged  bool
	// labelled and dashed are set if this cue had a label or a dash, and wasLabelled if the last had.
	labelled, wasLabelled, dashed bool
	last                          cue
}

// speak writes out what cues say, below the lines that stood above them.
func speak(work *budget.Budget, title []string, cues []cue) (plain.Document, error) {
	var s speech
	s.out.Add(strings.Join(title, "\n"), plain.Body)
	named := opensWithNames(cues)
	for _, c := range cues {
		if named {
			c.lines[0] += ":"
		}
		if err := s.add(work, c); err != nil {
			return plain.Document{}, err
		}
	}
	s.begin("")
	doc := s.out.Document()
	if len(title) > 0 {
		doc.ReadOpening()
	}
	return doc, nil
}

// opensWithNames tells that each cue's first line is its speaker's name alone.
func opensWithNames(cues []cue) bool {
	names := map[string]bool{}
	for _, c := range cues {
		if len(c.lines) < 2 || words.EndsSentence(c.lines[0]) || label().FindString(c.lines[0]+":") != c.lines[0]+":" {
			return false
		}
		names[c.lines[0]] = true
	}
	return len(names) < len(cues)
}

// begin starts a paragraph.
func (s *speech) begin(speaker string) {
	s.out.Add(s.paragraph.String(), plain.Body)
	s.paragraph.Reset()
	s.speaker, s.tagged = speaker, false
}

// atRest tells that no sentence is under way.
func (s *speech) atRest() bool {
	return s.paragraph.Len() == 0 || words.EndsSentence(s.paragraph.String())
}

func (s *speech) add(work *budget.Budget, c cue) error {
	const longPause = 3 // seconds
	if s.atRest() && (c.start-s.last.end >= longPause || s.tagged && !slices.ContainsFunc(c.lines, voice().MatchString)) {
		s.begin("")
	}
	s.wasLabelled, s.labelled, s.dashed = s.labelled, false, false
	for _, line := range c.lines[s.repeated(c):] {
		if err := work.Err(); err != nil {
			return err
		}
		for _, line := range lineBreak().Split(line, -1) {
			s.voices(line)
		}
	}
	s.last = c
	return nil
}

// repeated counts the lines with which a cue opens that closed the last, as in
// captions that roll up. A cue that only repeats a sentence says it again, unless
// it is a flash or is shown at the same time.
func (s *speech) repeated(c cue) int {
	const mostRows, flash = 4, 0.2 // lines, seconds
	same := func(a, b string) bool { return a == b || wordsOf(a) == wordsOf(b) }
	for n := min(len(c.lines), len(s.last.lines), mostRows); n > 0; n-- {
		if slices.EqualFunc(c.lines[:n], s.last.lines[len(s.last.lines)-n:], same) &&
			(n < len(c.lines) || !s.atRest() || c.end-c.start < flash || c.start < s.last.end) {
			return n
		}
	}
	return 0
}

// wordsOf returns a line without its markup.
func wordsOf(line string) string {
	if strings.ContainsAny(line, "<{&") {
		line = entity().ReplaceAllStringFunc(markup().ReplaceAllString(line, ""), html.UnescapeString)
	}
	return plain.Tidy(line)
}

// voices parts a line at WebVTT's voice tags.
func (s *speech) voices(line string) {
	from := 0
	for _, tag := range voice().FindAllStringSubmatchIndex(line, -1) {
		s.turns(wordsOf(line[from:tag[0]]))
		if from = tag[1]; tag[2] < 0 {
			continue
		}
		if speaker := wordsOf(line[tag[2]:tag[3]]) + ":"; speaker != s.speaker {
			s.begin(speaker)
		}
		s.tagged, s.labelled = true, true
	}
	s.turns(wordsOf(line[from:]))
}

// turns parts a line that opens one speaker's turn and goes on to another's.
func (s *speech) turns(line string) {
	for {
		opening := len(turn().FindString(line))
		opening += len(label().FindString(line[opening:]))
		if opening == 0 && !strings.Contains(line, " >> ") {
			break
		}
		next := nextTurn().FindStringSubmatchIndex(line[opening:])
		if next == nil {
			break
		}
		s.say(strings.TrimSpace(line[:opening+next[2]]))
		line = line[opening+next[2]:]
	}
	s.say(line)
}

// say adds one speaker's words. In the middle of a sentence, a dash or a word
// with a colon may be part of it.
func (s *speech) say(words string) {
	if words == "" || sound().MatchString(words) {
		return
	}
	if rest := turn().ReplaceAllString(words, "$1"); rest != words {
		if speaker := strings.TrimSpace(label().FindString(rest)); speaker != "" && speaker == s.speaker {
			words = rest
		} else if words[0] == '>' || s.atRest() || s.dashed || speaker != "" {
			s.begin("")
			words, s.dashed = rest, true
		}
	}
	opening := label().FindString(words)
	switch speaker := strings.TrimSpace(opening); {
	case speaker == "":
	case speaker == s.speaker && (s.wasLabelled || s.labelled || !s.atRest()):
		words, s.labelled = words[len(opening):], true
	case s.labelled && s.paragraph.Len() == 0:
		// The speaker is named, and these are the first words.
	case s.atRest() || s.wasLabelled && !s.labelled:
		s.begin(speaker)
		words, s.labelled = words[len(opening):], true
	}
	if words != "" {
		s.paragraph.WriteString(s.gapBefore(words) + words)
	}
}

// gapBefore returns what stands between the paragraph and its next words.
func (s *speech) gapBefore(words string) string {
	sofar := s.paragraph.String()
	if sofar == "" {
		return s.speaker + " "
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(sofar, "-"))
	first, _ := utf8.DecodeRuneInString(words)
	hyphenated := strings.HasSuffix(sofar, "-") && (unicode.IsLetter(last) || unicode.IsDigit(last)) && !unicode.IsUpper(first)
	if hyphenated || unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana) && last > unicode.MaxLatin1 {
		return ""
	}
	return " "
}
