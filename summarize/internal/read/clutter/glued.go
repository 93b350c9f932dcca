package clutter

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Glued measures and labels furniture that opens a paragraph with no line end
// after it: an editor's bracket, the time of an update, a byline or buttons.
// The length is 0 if there is none.
func (j Judge) Glued(text string) (int, Label) {
	near := text[:min(len(text), longestDateline)]
	if text[0] == '(' || text[0] == '[' {
		end := strings.IndexAny(near, ")]") + 1
		if e := j.cues.weigh(near[:end], longestJudged); e.head == Note && startsSentence(text[end:]) {
			return end, Note
		}
		return 0, Story
	}
	if !j.cues.mayOpen(text, by|head|update) {
		return 0, Story
	}
	if j.cues.mayOpen(text, by) {
		n := j.beforeStarter(near)
		if s := j.shapeOf(text[:n]); s.plain == 0 && s.capitalised > 2 && s.numbers > 0 && j.signature(text[:n]) == Byline {
			return n, Byline
		}
		return 0, Story
	}
	if n := strings.Index(near, ": ") + 1; n > 0 && j.cues.opening(text)&update != 0 {
		if s := j.shapeOf(text[:n]); (s.words == 1 || s.numbers > 0 && s.plain <= 2) && startsSentence(text[n:]) {
			return n, Timestamp
		}
	}
	n := j.beforeStarter(near)
	if e := j.cues.weigh(text[:n], longestJudged); e.covered > 1 && e.covered*2 > e.words && (e.head == ShareBar || e.head == Navigation || e.head == Advert) {
		return n, e.head
	}
	return 0, Story
}

func startsSentence(text string) bool {
	text = segment.TrimLeft(text)
	return !segment.StartsLower(text) && segment.Gaps(text[:min(len(text), longestDateline)]) > 3
}

// beforeStarter measures text up to a word such as "The" that only the start of
// a sentence explains. It is 0 if there is none, or a verb comes first.
func (j Judge) beforeStarter(text string) int {
	previous, rest := lang.NextWord(text)
	for rest != "" {
		word, after := lang.NextWord(rest)
		class := j.lang.Class(word)
		if class&(lang.Finite|lang.Speech) != 0 {
			break
		}
		starter := segment.Capitalised(word) && !segment.AllCaps(word) && class&(lang.StopWord|lang.Month) == lang.StopWord
		spaced := starter && segment.TrimLeft(rest) == word+after && strings.HasPrefix(after, " ")
		if spaced && !j.cues.mayOpen(word, by) && j.lang.Class(previous)&lang.Dangling == 0 {
			return len(text) - len(rest)
		}
		previous, rest = word, after
	}
	return 0
}

// holdsCredit reports whether a picture credit such as "Photo: Ana Roy" stands
// inside a sentence.
func (j Judge) holdsCredit(text string) bool {
	before, after, found := strings.Cut(text, ": ")
	if !found || !segment.Capitalised(after) {
		return false
	}
	rest, word := segment.LastWord(before)
	_, previous := segment.LastWord(rest)
	if previous == "" || !segment.Capitalised(word) || j.lang.Class(previous)&lang.StopWord != 0 || !j.cues.weigh(word, 1).depicts {
		return false
	}
	return strings.Contains(after, "/") || j.shapeOf(after).plain == 0
}

// SignsOff reports whether a sentence at a story's end only names those who
// worked on it.
func (j Judge) SignsOff(text string) bool {
	if !j.cues.telling.mayHold(text) {
		return false
	}
	e, s := j.cues.weigh(text, longestJudged), j.shapeOf(text)
	return e.all&signoff != 0 && s.capitalised > 1 && s.plain <= e.named && s.numbers == 0 && s.classes&lang.Finite == 0
}

// Agency reports whether text is only an agency's name in brackets.
func (j Judge) Agency(text string) bool {
	before, name, found := cutParenthesis(text)
	return found && before == "" && j.cues.opening(name)&agency != 0
}

// wireTag labels what a wire service sets among sentences: a writer and paper
// in brackets, or a slug such as "BC-PIER-STORM".
func (j Judge) wireTag(text string) Label {
	if text[0] == '(' {
		_, inside, found := cutParenthesis(strings.TrimSuffix(text, "."))
		if s := j.shapeOf(inside); found && len(inside)+len("().") >= len(text) && s.words > 2 && s.capitalised == s.words && !segment.Terminated(inside) {
			return Byline
		}
	}
	const shortestSlug = len("BC-PIER-ART")
	if len(text) > shortestSlug && text[2] == '-' {
		if slug, _, _ := strings.Cut(text, " "); strings.Count(slug, "-") > 2 && segment.AllCaps(slug) {
			return Note
		}
	}
	return Story
}
