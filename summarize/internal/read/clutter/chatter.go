package clutter

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// chats reports whether a sentence, after any speaker's name, is nothing but
// the small talk of a meeting, stop words and the name of someone addressed.
func (j Judge) chats(text string) bool {
	const longestTurn, longestSpeaker = 120, 48
	if len(text) > longestTurn {
		return false
	}
	speaker := ""
	if before, after, found := strings.Cut(text, ": "); found && len(before)+len(": ") <= longestSpeaker {
		speaker, text = before, after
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
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !lang.InWord(r) })
	rest = strings.TrimLeftFunc(text, lang.InWord)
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
		for word, rest := lang.NextWord(text); word != ""; word, rest = lang.NextWord(rest) {
			class := j.lang.Class(word)
			next, _ := lang.NextWord(rest)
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
		asks := e.first&(call|opener) != 0 || segment.Terminator(text) == '?'
		points = points || e.all&self != 0 || e.first&reader != 0 || e.all&reader != 0 && asks
	}
	return points && 2*machinery >= len(sentences)
}
