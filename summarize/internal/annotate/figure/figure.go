// Package figure parses the counts, sums, percentages, scores and times of a sentence.
package figure

import (
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Kind is what a figure measures.
type Kind string

// The kinds.
const (
	Count   Kind = "count"
	Money   Kind = "money"
	Percent Kind = "percent"
	Score   Kind = "score"
	Clock   Kind = "clock" // a time of day, in minutes
)

// The units of a count.
const (
	Dead    = lang.Dead
	Injured = "injured"
	Missing = "missing"
	// Age is someone's years, and Duration a length of time.
	Age      = "age"
	Duration = "duration"
)

// Figure is a number in a sentence, with what it measures.
type Figure struct {
	Kind Kind
	// Unit is the currency of money, or one of the units of a count. It is empty
	// for a count of whatever its noun names.
	Unit  string
	Value float64
	// Hedge is [lang.RoleAbout], [lang.RoleOver] or [lang.RoleNone].
	Hedge lang.Role
	// Partial is set for an end of a range, or a figure marked as a part.
	Partial bool
	// First and Last are its tokens, and Noun the one counted, or -1.
	First, Last, Noun int
	// Start and End are byte offsets into the sentence.
	Start, End int

	// step is the place of the last digit written: 0.1 for "4.5", 1e6 for "3m".
	step float64
	// hours is the length of a duration's noun.
	hours float64
}

// Toll reports whether it counts casualties.
func (f *Figure) Toll() bool { return f.Unit == Dead || f.Unit == Injured || f.Unit == Missing }

// Agrees reports whether two figures could be one, allowing for rounding.
func (f *Figure) Agrees(g *Figure) bool {
	switch {
	case f.Kind == Score || f.Kind == Clock && f.Hedge == g.Hedge:
		return f.Value == g.Value
	case f.Kind == Clock:
		return math.Abs(f.Value-g.Value) <= 30
	case f.Unit == Age:
		return f.Value == g.Value
	case f.Unit == Duration && g.Unit == Duration:
		return f.covers(g.Value*g.hours/f.hours) || g.covers(f.Value*f.hours/g.hours)
	}
	return f.covers(g.Value) || g.covers(f.Value)
}

// covers reports whether someone might have written f for the exact value.
func (f *Figure) covers(exact float64) bool {
	gap, round := exact-f.Value, f.roundness()
	switch {
	case math.Abs(gap) <= f.step*0.4999:
		return true
	case f.Hedge == lang.RoleAbout:
		return math.Abs(gap) <= min(round, 0.25*f.Value)
	case f.Value < 100 && (f.Hedge == lang.RoleNone || f.Toll()):
		return false // "20 dead" and "at least 20 dead" are counted, not rounded
	case f.Hedge == lang.RoleOver && gap > 0:
		return gap < min(round, 0.5*f.Value) || round > f.step && gap < 0.1*f.Value
	}
	return math.Abs(gap) <= min(round/2, 0.08*f.Value)
}

// roundness is the place of the last digit that is not zero.
func (f *Figure) roundness() float64 {
	place := f.step
	for digits := math.Round(f.Value / f.step); digits >= 10 && math.Mod(digits, 10) == 0; digits /= 10 {
		place *= 10
	}
	return place
}
