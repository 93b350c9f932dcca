package clutter

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/segment"
)

// Judge labels the lines and sentences of a text in one language.
type Judge struct {
	lang *lang.Language
	cues *cueSet
}

// NewJudge returns a judge for language l.
func NewJudge(l *lang.Language) Judge {
	cues, ok := cueSets[l.Code]
	if !ok {
		cues = cueSets["en"]
	}
	return Judge{lang: l, cues: cues()}
}

// Verdict is the judgement of one sentence.
type Verdict struct {
	Label Label
	// Heads is set when the sentence is introduced by a name such as
	// "Related:", which also covers the rest of its line.
	Heads bool
	// Suspect marks a story sentence with too little against it to be left out
	// without more evidence.
	Suspect bool
}

// Sentence judges a sentence by its cues. quoted is set when it is mostly
// direct speech or inside a quotation, where promotion is someone's words.
func (j Judge) Sentence(text string, quoted bool) Verdict {
	const shortLine = 60
	terminated := segment.Terminated(text)
	if quoted || terminated && !j.worthWeighing(text) {
		return Verdict{}
	}
	e := j.cues.weigh(text, longestJudged)
	switch {
	case e.head != Story && setOff(text, e):
		return Verdict{Label: e.head, Heads: true}
	case e.all&(formula|call|opener|channel|head) == 0:
		return Verdict{}
	case e.formula != Story && (e.first&formula != 0 || !j.reports(text)):
		return Verdict{Label: e.formula}
	case e.covered*3 >= e.words*2 && (!terminated || e.first&call != 0 && len(text) < shortLine):
		return Verdict{Label: buttons(e)}
	case j.reports(text):
		return Verdict{}
	}
	return j.pitch(text, e, terminated)
}

// worthWeighing spares nearly all story sentences the search for cues. A cue
// that the sieve does not know counts only at the start of a sentence that is
// very short, starts in capitals, has a separator early or holds a link.
func (j Judge) worthWeighing(text string) bool {
	const shortSentence = 32
	start := text[:min(len(text), longestOpening)]
	odd := len(text) < shortSentence || segment.AllCaps(start[:len("АБ")]) || text[0] == '(' || text[0] == '[' ||
		strings.IndexByte(start, ':') >= 0 || strings.IndexByte(start, '|') >= 0 ||
		strings.IndexByte(text, '@') >= 0 || strings.IndexByte(text, '/') >= 0 || strings.Contains(text, ".com")
	return odd && j.cues.opening(text)&(head|call|opener) != 0 || j.cues.sieve.holdsSpaced(text)
}

// setOff reports whether the head cue that opens text stands apart from what
// follows: alone, before a separator, or in capitals before small letters.
func setOff(text string, e evidence) bool {
	rest := text
	for range e.headWords {
		start := strings.IndexFunc(rest, segment.InWord)
		rest = strings.TrimLeftFunc(rest[max(start, 0):], segment.InWord)
	}
	name, after := text[:len(text)-len(rest)], segment.TrimLeft(rest)
	switch r := segment.FirstRune(after); {
	case (e.head == ShareBar || e.head == Navigation) && segment.Terminated(text):
		// The names of buttons are common words.
		return false
	case e.words == e.headWords:
		return !segment.Terminated(text) || e.head == Advert || e.headWords > 1
	case strings.ContainsRune(":|»>›•·]", r):
		return true
	case segment.IsDash(r) || r == '/':
		return len(after) < len(rest) && (!segment.Terminated(text) || segment.AllCaps(name))
	case e.head == Timestamp:
		return strings.ContainsAny(after, "0123456789") && !segment.Terminated(text)
	}
	if !segment.Terminated(text) && e.headWords > 1 && !segment.StartsLower(after) {
		return segment.InWord(segment.FirstRune(after)) && !segment.StartsLower(name)
	}
	return segment.AllCaps(name) && !segment.AllCaps(text) && segment.Capitalised(after) && len(name) > 4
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

// pitch judges a sentence by how it speaks to the reader. Reporting mentions
// newsletters and cookies too, but neither gives orders nor says "you".
func (j Judge) pitch(text string, e evidence, terminated bool) Verdict {
	const longestPitch = 32
	orders := e.first&(call|opener) != 0 && j.imperative(text, e)
	addresses := e.all&address != 0
	offers := e.all&channel != 0 || hasLink(text)
	switch {
	case e.consents > 1 && (orders || e.all&publisher != 0):
		return Verdict{Label: CookieNotice}
	case offers && (orders || addresses && e.all&call != 0 && e.words <= longestPitch || !terminated && e.all&call != 0 && e.words < 12):
		return Verdict{Label: Promo}
	}
	return Verdict{Suspect: orders || offers && addresses}
}

// imperative reports whether a sentence that opens with a call gives an order,
// and does not use the word as a noun, as "Download speeds have doubled" does.
func (j Judge) imperative(text string, e evidence) bool {
	if e.all&address != 0 {
		return true
	}
	word, rest := "", text
	for range e.callWords {
		word, rest = segment.NextWord(rest)
	}
	object, _ := segment.NextWord(rest)
	asVerb := !segment.StartsLower(object) || j.lang.Class(object)&(lang.StopWord|lang.Present) != 0 || j.lang.Code != "en"
	if strings.HasPrefix(rest, "-") || !e.offered && !hasLink(text) && (e.first&call == 0 || !asVerb) {
		return false
	}
	for word != "" {
		word, rest = segment.NextWord(rest)
		if j.lang.Class(word)&lang.Finite != 0 || j.lang.Code == "en" && strings.HasSuffix(word, "ed") && e.words > 9 {
			return false
		}
	}
	return true
}

// Accompanies reports whether a sentence next to a promo or a cookie notice
// belongs to it: a hook, a short cheer, or more words to the reader.
func (j Judge) Accompanies(text string) bool {
	e := j.cues.weigh(text, longestJudged)
	hook := segment.Terminator(text) == '?' || segment.Terminator(text) == '!'
	return e.words <= 25 && (hook || e.words <= 4 || e.all&address != 0 || e.first&(call|opener) != 0 && j.imperative(text, e)) && !j.reports(text) ||
		e.consents > 0 && e.all&address != 0
}

// Addresses reports whether a sentence speaks to the reader or as the publisher.
func (j Judge) Addresses(text string) bool {
	return j.cues.weigh(text, longestJudged).all&address != 0 && !j.reports(text)
}

// reports reports whether text has a verb of speech.
func (j Judge) reports(text string) bool { return j.shapeOf(text).classes&lang.Speech != 0 }

func hasLink(text string) bool {
	return slices.ContainsFunc([]string{"@", "(at)", "://", "www."}, func(sign string) bool { return strings.Contains(text, sign) })
}
