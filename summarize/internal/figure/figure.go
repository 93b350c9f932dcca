// Package figure finds the facts that two sources give with different figures.
package figure

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
)

// Kind is what a figure measures.
type Kind string

// The kinds.
const (
	Count   Kind = "count"
	Money   Kind = "money"
	Percent Kind = "percent"
	Score   Kind = "score"
	Date    Kind = "date"
)

// Figure is a number or date in a sentence.
type Figure struct {
	Kind Kind
	// Start and End are byte offsets into the sentence.
	Start, End int

	// unit is the currency, the part of a date, or "dead" and the like. It is
	// empty for a count of whatever its noun names.
	unit  string
	value float64
	// step is the place of the last digit written: 0.1 for "4.5", 1e6 for "3m".
	step  float64
	hedge numeral.Role
	// partial is set for an end of a range, or a figure marked as a part.
	partial bool
	// first and last are its words, and noun the one counted, or -1.
	first, last, noun int
}

// The units of a date.
const (
	dayOfYear = "day"
	weekday   = "weekday"
	month     = "month"
	year      = "year"
)

// agrees reports whether two figures could be one, allowing for rounding.
func (f *Figure) agrees(g *Figure) bool {
	if f.Kind == Date || f.Kind == Score {
		return f.value == g.value
	}
	return f.covers(g.value) || g.covers(f.value)
}

// covers reports whether someone might have written f for the exact value.
func (f *Figure) covers(exact float64) bool {
	gap, round := exact-f.value, f.roundness()
	switch {
	case math.Abs(gap) <= f.step*0.4999:
		return true
	case f.hedge == numeral.About:
		return math.Abs(gap) <= min(round, 0.25*f.value)
	case f.value < 100 && (f.hedge == numeral.None || f.Kind == Count && f.unit != ""):
		return false // "20 dead" and "at least 20 dead" are counted, not rounded
	case f.hedge == numeral.Over && gap > 0:
		return gap < min(round, 0.5*f.value) || round > f.step && gap < 0.1*f.value
	}
	return math.Abs(gap) <= min(round/2, 0.08*f.value)
}

// roundness is the place of the last digit that is not zero.
func (f *Figure) roundness() float64 {
	place := f.step
	for digits := math.Round(f.value / f.step); digits >= 10 && math.Mod(digits, 10) == 0; digits /= 10 {
		place *= 10
	}
	return place
}
