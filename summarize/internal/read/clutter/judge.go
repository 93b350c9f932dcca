package clutter

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Judge labels the lines and sentences of a text in one language.
type Judge struct {
	lang *lang.Language
	cues *cueSet
}

// NewJudge returns a judge for language l.
func NewJudge(l *lang.Language) Judge { return Judge{lang: l, cues: cuesOf(l)} }

// Verdict is the judgement of one sentence.
type Verdict struct {
	Label Label
	// Heads is set when the sentence is introduced by a name such as
	// "Related:", which also covers the rest of its line.
	Heads bool
	// Suspect marks a story sentence with too little against it to be left out
	// without more evidence.
	Suspect bool
	// Scene marks a story sentence that is worded as a caption is.
	Scene bool
}

// Sentence judges a sentence by its cues. quoted is set when it is mostly
// direct speech or inside a quotation, where promotion is someone's words.
func (j Judge) Sentence(text string, quoted bool) Verdict {
	if quoted {
		return Verdict{}
	}
	switch label := j.wireTag(text); {
	case label != Story:
		return Verdict{Label: label}
	case text[0] == '#' && Posted(text) && !j.Reports(text):
		return Verdict{Label: Embed}
	case j.chats(text):
		return Verdict{Label: Chatter}
	case j.holdsCredit(text):
		return Verdict{Label: Caption}
	}
	const openers = head | call | opener | opening
	terminated := segment.Terminated(text)
	whole := terminated || len(text) > shortLine
	if whole && !j.cues.mayOpen(text, openers) && !j.cues.telling.mayHold(text) {
		return Verdict{}
	}
	e := j.cues.weigh(text, longestJudged)
	if whole && e.first&openers == 0 && e.all&telling == 0 {
		return Verdict{}
	}
	verdict := j.byCues(text, e, terminated)
	verdict.Scene = e.all&scene != 0 && j.Depicts(text) && !j.narrates(text)
	return verdict
}

// shortLine is the length of a line that may be a row of buttons, in bytes.
const shortLine = 60

func (j Judge) byCues(text string, e evidence, terminated bool) Verdict {
	switch {
	case e.head != Story && setOff(text, e):
		return Verdict{Label: e.head, Heads: true}
	case e.head != Story && j.fillsIn(text, e):
		return Verdict{Label: e.head, Heads: true}
	case e.all&(formula|opening|call|opener|channel|head) == 0:
		return Verdict{}
	case e.formula != Story && (e.first&formula != 0 || !j.Reports(text)):
		return Verdict{Label: e.formula}
	case e.covered*3 >= e.words*2 && (!terminated || e.first&call != 0 && len(text) < shortLine):
		return Verdict{Label: buttons(e)}
	case j.Reports(text):
		return Verdict{}
	}
	return j.pitch(text, e, terminated)
}

// setOff reports whether the head cue that opens text stands apart from what
// follows: alone, before a separator, or in capitals before small letters.
func setOff(text string, e evidence) bool {
	rest := text
	for range e.headWords {
		_, rest = nextRun(rest)
	}
	name, after := text[:len(text)-len(rest)], segment.TrimLeft(rest)
	switch r := segment.FirstRune(after); {
	case (e.head == ShareBar || e.head == Navigation) && segment.Terminated(text) && !segment.AllCaps(name):
		// The names of buttons are common words.
		return false
	case e.words == e.headWords:
		return !segment.Terminated(text) || e.head == Advert || e.headWords > 1
	case strings.ContainsRune(":|»>›•·]", r):
		return true
	case e.head == Related && e.headWords > 1 && strings.Contains(after[:min(len(after), longestOpening/2)], ":"):
		return true
	case segment.IsDash(r) || r == '/':
		return len(after) < len(rest) && (!segment.Terminated(text) || segment.AllCaps(name) || e.headWords > 1)
	}
	if !segment.Terminated(text) && e.headWords > 1 && !segment.StartsLower(after) {
		return lang.InWord(segment.FirstRune(after)) && !segment.StartsLower(name)
	}
	return segment.AllCaps(name) && !segment.AllCaps(text) && segment.Capitalised(after) && len(name) > 4
}

// fillsIn reports whether the head cue that opens text is followed only by what
// it calls for: a date after "Updated", names after "Picture by".
func (j Judge) fillsIn(text string, e evidence) bool {
	s := j.shapeOf(text)
	switch e.head {
	case Timestamp:
		return s.numbers > 0 && (s.plain <= e.covered || !segment.Terminated(text) && s.classes&lang.Finite == 0)
	case Caption, Byline, Footer:
		return strings.Contains(text, "©") || s.plain < e.headWords && s.capitalised > 2 && s.classes&(lang.Finite|lang.Speech) == 0
	case Related, ShareBar:
		return s.words <= 3 && s.plain == 0 && !segment.Terminated(text)
	default:
		return false
	}
}

// buttons labels a line that is little but cues.
func buttons(e evidence) Label {
	switch {
	case e.consents > 0:
		return CookieNotice
	case e.anyHead != Story:
		return e.anyHead
	case e.all&agency != 0:
		return Caption
	case e.all&(call|opener) != 0:
		return Promo
	}
	return ShareBar
}

// Reports tells whether text has a verb of speech.
func (j Judge) Reports(text string) bool {
	if _, last := segment.LastWord(text); j.lang.Class(last)&lang.Speech != 0 { // its usual place
		return true
	}
	for word, rest := lang.NextWord(text); word != ""; word, rest = lang.NextWord(rest) {
		if j.lang.Class(word)&lang.Speech != 0 {
			return true
		}
	}
	return false
}
