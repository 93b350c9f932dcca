package clutter

import "slices"

// Kind is what a heading says of its section.
type Kind uint8

// The kinds. Body is any section that is none of the others.
const (
	Body Kind = iota
	// Abstract is the document's own summary.
	Abstract
	Introduction
	// Conclusion states a conclusion, a ruling or a decision.
	Conclusion
	// Background recounts what came before, such as earlier work.
	Background
	Definitions
	Contents
	References
	Thanks
)

// sectionCues holds the kind of cue that names each.
var sectionCues = [...]kind{
	Body: bodySection, Abstract: abstractSection, Introduction: introductionSection, Conclusion: conclusionSection, Background: backgroundSection,
	Definitions: definitionsSection, Contents: contentsSection, References: referencesSection, Thanks: thanksSection,
}

// TitleCase reports whether a text has capitals as a title may: on all but one of its main words.
func (j Judge) TitleCase(text string) bool { return j.shapeOf(text).plain <= 1 }

// Legal reports whether a sentence is worded as a title page's notice of copyright is.
func (j Judge) Legal(text string) bool { return j.cues.weigh(text, longestJudged).all&legal != 0 }

// Section returns the kind that a heading opens by naming, and whether it says no more than such a name.
func (j Judge) Section(heading string) (_ Kind, whole bool) {
	const longestName = 48 // bytes
	if len(heading) > longestName {
		return Body, false
	}
	e := j.cues.weigh(heading, longestJudged)
	e.first |= e.all & definitionsSection // "Further definitions"
	for kind, cue := range slices.Backward(sectionCues[:]) {
		if e.first&cue != 0 {
			return Kind(kind), e.named+j.shapeOf(heading).stopWords >= e.words
		}
	}
	return Body, false
}
