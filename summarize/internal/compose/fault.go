package compose

import (
	_ "embed"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// The features from which a fitted model tells whether an editor would fault a
// sentence where it stands. A summary's first sentence has only those that start
// with "o", and any other only those that start with "f". Logarithms are natural.
const (
	oBias     = iota
	oPosition // log of its position in its article, from 1
	oLead     // it is its article's statement of the news
	oRank     // log of its score, as a share of its article's best
	oTheme    // how much its article goes on to use its terms
	oEchoes   // how many other sources open with them
	oSources  // log of the number of sources
	oRunning  // the story runs over several days
	oLength   // log of its article's length in sentences
	oShort    // it has few words
	oColon    // it has a colon, as a glued headline does
	oAside    // it is a question, a fragment or the like
	oNames    // log of its name words
	oWeekday  // it names a day of the week
	oFresh    // it is dated within two days of its article
	oNew      // it opens with "A", as the first mention of something does
	oPast     // its main statement is in the past tense
	oRecalled // it goes back to an earlier time: "had"
	oDoubt    // it leans on something not introduced

	fBias
	fFollows    // it follows the sentence that it follows in its article
	fPlace      // log of the sentences read
	fSkipped    // log of its terms that only unread sentences of its article introduced
	fShared     // the share of its terms that the reader has met
	fOverlap    // it has many of the terms of a sentence that was read
	fAway       // it starts a run from another article, and is not its lead
	fOtherEvent // its article opens with other words than the summary's first
	fDays       // it starts a run: log of the days since the last sentence's article
	fSecondLead // it starts a run with a lead, of the same day or of none
	fLaterLead  // it starts a run with the lead of a later day
	fDated      // it starts a run, and names a day of the week
	fPosition   // as oPosition
	fQuotes     // it holds direct speech
	fEchoes     // as oEchoes
	fSupport    // log of one plus the other sources that say much the same
	fLength     // log of its words
	fCapitals   // the share of its words that have one
	fAside      // it is a question, a fragment or the like
	fIdle       // it is the writer's chatter, or the routine of reporting
	fRelative   // it counts time from something else: "later"
	fPointing   // it has a word such as "these"
	fLikeness   // it states much the same fact as a sentence that was read
	fNotPast    // its main statement is not in the past tense
	fDoubt      // as oDoubt

	featureCount
)

// names name the features in the weights file.
var names = [featureCount]string{
	oBias: "opening", oPosition: "opening position", oLead: "opening lead", oRank: "opening rank", oTheme: "opening theme",
	oEchoes: "opening echoes", oSources: "opening sources", oRunning: "opening running", oLength: "opening article length", oShort: "opening short",
	oColon: "opening colon", oAside: "opening aside", oNames: "opening names", oWeekday: "opening weekday",
	oFresh: "opening fresh", oNew: "opening new", oPast: "opening past", oRecalled: "opening recalled", oDoubt: "opening doubt",

	fBias: "following", fFollows: "follows", fPlace: "place", fSkipped: "skipped", fShared: "shared", fOverlap: "overlap",
	fAway: "away", fOtherEvent: "other event", fDays: "days", fSecondLead: "second lead", fLaterLead: "later lead", fDated: "dated", fPosition: "position", fQuotes: "quotes", fEchoes: "echoes",
	fSupport: "support", fLength: "length", fCapitals: "capitals", fAside: "aside", fIdle: "idle", fRelative: "relative", fPointing: "pointing",
	fLikeness: "likeness", fNotPast: "not past", fDoubt: "doubt",
}

// Vector holds a value or a weight for each feature.
type Vector [featureCount]float32

//go:embed weights.json
var weights []byte

// Model gives the chance of a fault.
var Model = fitted.New(weights, names[:])

// FaultChance says how likely an editor is to fault sentence i, from 0 to 1, at a place
// among others that are in reading order. It also counts the words of the notes that
// it needs there. A rough answer assumes the best of the wording, which is slow to read.
func (k *Composer) FaultChance(others []int32, at int, i int32, rough bool) (chance float32, notes int) {
	var v Vector
	switch r := k.after(others[:at]); {
	case !rough:
		notes = r.describe(i, others, &v)
	case at == 0:
		k.openingPlace(i, &v)
		v[oFresh], v[oNew], v[oPast] = fitted.Flag(!k.ArticleOf(i).Day.IsZero()), fitted.Flag(k.Tokens.Row(i)[0].End() <= len("An")), 1
	default:
		r.laterPlace(i, &v)
	}
	if at == 0 {
		return fitted.Chance(Model.Weights(), v[:fBias]), notes
	}
	return fitted.Chance(Model.Weights()[fBias:], v[fBias:]), notes
}

// describe sets the features of sentence i as the next to be read, in a summary
// with some others. It returns the words of its notes.
func (r *reader) describe(i int32, others []int32, v *Vector) (notes int) {
	line, _ := r.look(i)
	if len(r.shown) == 0 {
		r.openingPlace(i, v)
		r.openingWording(&line, v)
	} else {
		r.laterPlace(i, v)
		r.laterWording(&line, others, v)
	}
	for _, note := range line.Notes {
		notes += term.Count(note.insert.text)
	}
	return notes
}

// Describe gives a fit the features of the sentences of a summary, in its order.
func (k *Composer) Describe(ordered []int32) []Vector {
	vectors := make([]Vector, len(ordered))
	for n, i := range ordered {
		k.after(ordered[:n]).describe(i, ordered[:n], &vectors[n])
	}
	return vectors
}

// ramp rises from 0 to 1 as x goes from one value to another.
func ramp(x, from, to float32) float32 { return min(max((x-from)/(to-from), 0), 1) }
