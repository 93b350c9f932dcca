package toll

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// sentence is one that is being searched for tolls.
type sentence struct{ *corpus.View }

// find returns the first word of a range that has a style and is no name, or -1.
func (s sentence) find(style lang.Style, from, to int) int {
	for n := max(from, 0); n < min(to, len(s.Words)); n++ {
		if s.Words[n].Style&style != 0 && !s.Words[n].Is(term.Name|term.Month) {
			return n
		}
	}
	return -1
}

// clause bounds the words between the pauses on each side of a figure.
func (s sentence) clause(f *figure.Figure) (from, to int) {
	for from = f.First; from > 0 && !s.Words[from].Paused(); from-- {
	}
	for to = f.Last + 1; to < len(s.Words) && !s.Words[to].Paused(); to++ {
	}
	return from, to
}

// kind names what a figure counts, or is empty if that is not followed.
func (s sentence) kind(f *figure.Figure, clauseEnd int) string {
	const reach = 5 // words
	if f.Toll() {
		return f.Unit
	}
	for n := f.Last + 1; n < min(f.Last+reach, clauseEnd) && f.Kind == figure.Count && f.Unit == "" && !s.Words[n].Is(term.Number); n++ {
		if w := s.Words[n]; w.Figure.Counts != "" && !w.Name() {
			return w.Figure.Counts
		}
	}
	return ""
}

// recalls reports whether some words name a year before the story's.
func (t *Tracker) recalls(words []corpus.Word) bool {
	return slices.ContainsFunc(words, func(w corpus.Word) bool { return w.HasDate(lang.DateYear) && int(w.Calendar) < t.first.Year() })
}

// read returns a figure of sentence i as a toll, if it is given as a present fact of the story.
func (t *Tracker) read(i int32, f *figure.Figure) (Reading, bool) {
	const reach = 6 // words
	s, day := sentence{t.View(i)}, t.ArticleOf(i).Day
	from, to := s.clause(f)
	r := Reading{Sentence: i, Day: day, Figure: *f, Kind: s.kind(f, to)}
	// "Another 120 are missing" is no part of the dead before it.
	if r.Kind == "" || f.Partial && r.Kind == figure.Dead || s.find(lang.TollGuess, from, min(f.Last+reach, to)) >= 0 {
		return r, false
	}
	if !f.Toll() && !t.InOpening(i) {
		return r, false
	}
	if old := s.find(lang.TollFormer, 0, to); old >= 0 && s.find(lang.TollRunning, old, f.First) < 0 || t.recalls(s.Words[:f.First]) {
		return r, false
	}
	// "The 40 people killed" are known already, and so no new incident's.
	total := s.find(lang.TollRunning, from, to) >= 0 || s.At(f.First-1).Use&lang.Determiner != 0
	for _, d := range t.Time(i).Dates {
		switch {
		case d.Spoken || d.Token >= to:
		case t.first.Sub(d.Last()) > longestGap:
			return r, false
		case d.Precision == date.Day && !d.Aside && !total && d.EndToken > f.First-reach:
			r.incident = d.From
		}
	}
	if !total && t.Position(i) > 0 && t.recalls(t.View(i-1).Words) {
		return r, false
	}
	r.places, r.names = s.names()
	return r, true
}

// names returns the last term of each name that is no mere modifier, as "Swedish"
// is in "a Swedish hall". Those after "in" or the like are places.
func (s sentence) names() (places, others []int32) {
	for n, token := range s.Words {
		if !token.Name() || n+1 < len(s.Words) && s.isNoun(n+1) {
			continue
		}
		first := n
		for first > 0 && s.Words[first-1].Name() && !s.Words[first].Paused() {
			first--
		}
		const reach = 3 // as in "in the northern Philippines"
		if s.find(lang.TollPlace, first-reach, first) < 0 {
			others = append(others, token.Term())
		} else {
			places = append(places, token.Term())
		}
	}
	return places, others
}

// isNoun reports whether word n may be a noun that the word before it modifies.
func (s sentence) isNoun(n int) bool {
	verb := s.Words[n].Past() || s.Words[n].Use&lang.Verb != 0
	return !s.Words[n].Is(term.Stop|term.Paused|term.Calendar|term.Casualty|term.Number) && (!verb || s.Words[n].Name())
}

// longestGap is the longest silence after which a figure still continues another.
const longestGap = 45 * 24 * time.Hour
