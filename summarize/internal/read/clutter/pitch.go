package clutter

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// longestPitch is the most words in a sentence that sells.
const longestPitch = 24

// pitch judges a sentence by how it speaks to the reader. Reporting mentions
// newsletters and cookies too, but neither gives orders nor says "you".
func (j Judge) pitch(text string, e evidence, terminated bool) Verdict {
	orders := e.first&(call|opener) != 0 && j.imperative(text, e)
	addresses := e.all&address != 0
	offers := e.all&channel != 0 || hasLink(text)
	brief := addresses && e.words <= longestPitch || !terminated && e.words < 12
	switch {
	case e.consents > 1 && (orders || e.all&publisher != 0), e.consents > 2 && addresses && e.words <= 16:
		return Verdict{Label: CookieNotice}
	case orders && e.first&call != 0 && e.all&publisher != 0 && e.words <= longestPitch,
		offers && e.all&address == address && e.words <= longestPitch:
		return Verdict{Label: Promo}
	case offers && e.all&(call|opener) != 0 && e.words <= 12 && e.covered*5 >= e.words*3 && j.shapeOf(text).classes&lang.Finite == 0:
		// A box's title and its pitch, run together.
		return Verdict{Label: Promo}
	case offers && (orders || e.all&call != 0 && brief):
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
		word, rest = lang.NextWord(rest)
	}
	object, _ := lang.NextWord(rest)
	asVerb := !segment.StartsLower(object) || j.lang.Class(object)&(lang.StopWord|lang.Present) != 0 || !j.lang.Is("verbs-as-nouns")
	if strings.HasPrefix(rest, "-") || !e.offered && !hasLink(text) && (e.first&call == 0 || !asVerb) {
		return false
	}
	for word != "" {
		word, rest = lang.NextWord(rest)
		if j.lang.Class(word)&lang.Finite != 0 || j.lang.Past(word) && e.words > 9 {
			return false
		}
	}
	return true
}

// Accompanies reports whether a sentence next to a promo or a cookie notice
// belongs to it: a hook, a short cheer, or more words to the reader.
func (j Judge) Accompanies(text string, label Label) bool {
	e := j.cues.weigh(text, longestJudged)
	hook := segment.Terminator(text) == '?' || segment.Terminator(text) == '!'
	appeals := e.all&address != 0 && e.words <= 15 || e.first&(call|opener) != 0 && j.imperative(text, e)
	consents := label == CookieNotice && e.consents > 0 && e.all&address != 0
	return consents || e.words <= 25 && (hook || e.words <= 4 || appeals) && !j.Reports(text)
}

// Sale is how a sentence could be part of a paywall's pitch.
type Sale struct {
	// Speaks is set if it addresses the reader, Offers if it names something on
	// offer, and Slogan if it is only a few words in the present.
	Speaks, Offers, Slogan bool
}

// Sale reads a sentence as part of a pitch. One that reports is none.
func (j Judge) Sale(text string) Sale {
	const longestSlogan = 5
	e := j.cues.weigh(text, longestJudged)
	if e.words > longestPitch || e.all&address != address && (j.Reports(text) || j.narrates(text)) {
		return Sale{}
	}
	return Sale{Speaks: e.all&address != 0 || e.first&(call|opener) != 0 && j.imperative(text, e), Offers: e.all&channel != 0, Slogan: e.words <= longestSlogan}
}

// Biography returns the surname in a sentence such as "Ana Roy is a reporter
// in Oslo.", or "" if the sentence is not of that form.
func (j Judge) Biography(text string) string {
	const longestName, roleWithin = 4, 9
	names, surname := 0, ""
	word, rest := lang.NextWord(text)
	for ; segment.Capitalised(word); word, rest = lang.NextWord(rest) {
		if j.lang.Class(word)&lang.StopWord != 0 {
			return ""
		}
		names, surname = names+1, word
		if !segment.IsSpace(segment.FirstRune(rest)) && len(word) > 1 {
			return ""
		}
	}
	verb := j.lang.Class(word)&lang.Finite != 0 || j.cues.opening(word+rest[:min(len(rest), longestOpening)])&trade != 0
	if !verb || names < 2 || names > longestName || j.cues.weigh(text, names+roleWithin).all&trade == 0 || j.Reports(text) {
		return ""
	}
	return surname
}

// Addresses reports whether a sentence speaks to the reader or as the publisher.
func (j Judge) Addresses(text string) bool {
	return j.cues.weigh(text, longestJudged).all&address != 0 && !j.Reports(text)
}

func hasLink(text string) bool {
	return slices.ContainsFunc([]string{"@", "(at)", "://", "www.", ".com/"}, func(sign string) bool { return strings.Contains(text, sign) })
}
