package clutter

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Part is what a sentence or a section does in a paper, a judgment or a meeting.
type Part uint8

// The parts.
const (
	// NoPart is the absence of a cue.
	NoPart Part = iota
	// Body is a section such as "Methods", which is none of the others.
	Body
	// Finding states a conclusion, a ruling or a decision.
	Finding
	// Background recounts what came before, such as a lower court's ruling.
	Background
	// Closing is the references or the thanks after a paper.
	Closing
)

// longestSectionName bounds a heading such as "IV. Results and discussion", in bytes.
const longestSectionName = 48

// Section returns the part that a heading names.
func (j Judge) Section(heading string) Part {
	if len(heading) > longestSectionName {
		return NoPart
	}
	heading = strings.TrimLeft(heading, "0123456789. ")
	if number, name, found := strings.Cut(heading, ". "); found && len(number) <= len("VIII") {
		heading = name
	}
	if !j.cues.mayOpen(heading, sectionName) {
		return NoPart
	}
	e := j.cues.weigh(heading, longestJudged)
	switch {
	case e.first&sectionName == 0 || e.named+j.shapeOf(heading).stopWords < e.words:
		return NoPart
	case e.all&findingSection != 0:
		return Finding
	case e.all&backgroundSection != 0:
		return Background
	case e.all&closingSection != 0:
		return Closing
	}
	return Body
}

// part tells what a sentence does by its cues. A ruling often names the one
// that it overturns, so a finding outweighs background.
func (e evidence) part() Part {
	switch {
	case e.all&finding != 0:
		return Finding
	case e.all&background != 0:
		return Background
	}
	return NoPart
}

// chats reports whether a sentence, after any speaker's name, is nothing but
// the small talk of a meeting, stop words and the name of someone addressed.
func (j Judge) chats(text string, signs segment.Signs) bool {
	const longestTurn, longestSpeaker = 120, 48
	if len(text) > longestTurn {
		return false
	}
	speaker := ""
	if signs&segment.Colon != 0 {
		if before, after, found := strings.Cut(text, ": "); found && len(before)+len(": ") <= longestSpeaker {
			speaker, text = before, after
		}
	}
	if !j.cues.mayOpen(text, chatter) || j.shapeOf(speaker).plain > 0 {
		return false
	}
	var buf [2 * longestTurn]byte
	words := appendWords(buf[:0], text)
	names := 0
	for pos, coveredTo := 0, 0; pos < len(words); {
		coveredTo = max(coveredTo, pos+j.cues.longest(words[pos:], chatter))
		word, rest := nextRun(text)
		switch class := j.lang.Class(word); {
		case pos < coveredTo:
		case pos == 0 || class&(lang.Pronoun|lang.Expletive) == lang.Pronoun || class&lang.Speech != 0:
			return false
		case class&lang.StopWord != 0 || strings.ContainsRune("'’", segment.FirstRune(text)):
		case segment.Capitalised(word) && names == 0:
			names++
		default:
			return false
		}
		pos, text = pos+len(firstWord(words[pos:])), rest
	}
	return true
}

// nextRun returns the first run of letters and digits in text, and what follows it.
func nextRun(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !segment.InWord(r) })
	rest = strings.TrimLeftFunc(text, segment.InWord)
	return text[:len(text)-len(rest)], rest
}

// Notice reports whether the sentences of a short text are a page's words about
// itself, such as an error, an offer or an archive's note. Most of them name the
// web's machinery, one speaks to the reader or points at the page, and none
// reports speech or names a weekday.
func (j Judge) Notice(sentences []string) bool {
	machinery, points := 0, false
	for _, text := range sentences {
		var previous lang.Class
		for word, rest := segment.NextWord(text); word != ""; word, rest = segment.NextWord(rest) {
			class := j.lang.Class(word)
			next, _ := segment.NextWord(rest)
			passive := previous&lang.PresentTense != 0 && j.lang.Class(next)&(lang.Dangling|lang.Subordinator) == lang.Dangling // "are added to"
			if class&lang.Speech != 0 && !passive || class&lang.Present != 0 && j.lang.Word(j.lang.Fold(word)).Figure.Role == lang.RoleWeekday {
				return false
			}
			previous = class
		}
		e := j.cues.weigh(text, longestJudged)
		if e.all&site != 0 {
			machinery++
		}
		points = points || e.all&self != 0 || e.first&reader != 0 || e.all&reader != 0 && (e.first&(call|opener) != 0 || segment.Terminator(text) == '?')
	}
	return points && 2*machinery >= len(sentences)
}
