package date

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Tense says on which side of its article's day a clause lies.
type Tense uint8

// The tenses.
const (
	Unknown Tense = iota
	Past
	Future
	// unclear is a verb's that looks ahead from the past, and so may mean either: "was expected".
	unclear
)

// tenseAt returns the tense of the clause that holds word n: that of the nearest
// verb before it, or else of the first one after. An infinitive after a past
// verb may be either: "agreed to meet", "refused to speak".
func (s *sentence) tenseAt(n int) Tense {
	if !s.Language.HasTenses {
		return Unknown
	}
	if s.before(n).HasDate(lang.DateSince) {
		return Past
	}
	open := s.before(n).HasDate(lang.DateOnward)
	for v := n - 1; v >= 0; v-- {
		if tense := s.verb(v); tense == Past && (open || s.presentPerfect(v)) {
			return Unknown
		} else if tense != Unknown {
			return tense
		} else if s.opensInfinitive(v) || s.Words[v].HasDate(lang.TenseOpen) || s.Words[v].HasDate(lang.TenseBare) && s.before(v).HasDate(lang.TenseInfinitive) {
			open = true
		}
	}
	for v := n + 1; v < len(s.Words); v++ {
		if tense := s.verb(v); tense == Past && s.intends(v+1) {
			return unclear
		} else if tense != Unknown {
			return tense
		}
	}
	return Unknown
}

// remote reports whether word n may lie in any past year: it follows a pluperfect,
// or a sentence about an earlier year than the one given.
func (s *sentence) remote(n, than int) bool {
	const reach = 6
	for digits := range strings.FieldsFuncSeq(s.previous, func(r rune) bool { return r < '0' || r > '9' }) {
		if e := s.Language.Word(digits); e.Dates&lang.DateYear != 0 && int(e.Calendar) < than {
			return true
		}
	}
	return slices.ContainsFunc(s.Words[max(n-reach, 0):n], func(w corpus.Word) bool { return w.HasDate(lang.TensePerfect) && w.HasDate(lang.DateVague) })
}

// opensInfinitive reports whether word n is "to" before what may be a verb.
func (s *sentence) opensInfinitive(n int) bool {
	next := s.after(n)
	return s.Words[n].HasDate(lang.TenseInfinitive) && next.Exists() && !next.Is(term.Stop|term.Capital|term.Number)
}

// describes reports whether word n stands where no finite verb does: "the troubled
// bank", "a badly damaged ship", "voter-approved".
func (s *sentence) describes(n int) bool {
	if s.Words[n].HasDate(lang.TenseWeakFuture) {
		return false // "the upcoming vote"
	}
	if s.before(n).HasDate(lang.DateDeterminer) || s.Mark(n) == "-" {
		return true
	}
	return s.before(n-1).HasDate(lang.DateDeterminer) && slices.ContainsFunc(s.Language.Lines("tense adverb-ending"), func(ending string) bool {
		return strings.HasSuffix(s.Spelling(n-1), ending)
	})
}

// presentPerfect reports whether "has" or "have" helps verb n. A day that follows is
// then seldom past: "has been called to court on Tuesday".
func (s *sentence) presentPerfect(n int) bool {
	helps := func(w corpus.Word) bool { return w.HasDate(lang.TensePerfect) && !w.HasDate(lang.DateVague) }
	return helps(s.before(n)) || helps(s.before(n-1))
}

// intends reports whether word n is one such as "expected", which looks ahead.
func (s *sentence) intends(n int) bool { return n < len(s.Words) && s.verb(n) == unclear }

// looksAhead reports whether a plan or a date follows word n: "expected to", "is due in May".
func (s *sentence) looksAhead(n int) bool {
	before, next := s.before(n), s.after(n)
	dated := next.HasDate(lang.DateWithin | lang.DateWeakLead | lang.DateMonth | lang.DateShift)
	return next.HasDate(lang.TenseInfinitive|lang.DateOnward|lang.DateWeekday) || dated && (!before.Exists() || before.Stop())
}

// verb returns the tense that word n gives its clause, if any.
func (s *sentence) verb(n int) Tense {
	w := s.Words[n]
	if !w.HasDate(lang.TenseFuture|lang.TenseWeakFuture|lang.TenseBare|lang.TenseIntent|lang.TensePresent|lang.TensePast|lang.TensePerfect) && !w.Past() {
		return Unknown
	}
	switch before := s.before(n); {
	case w.Is(term.Name), w.HasDate(lang.DateMonth), s.describes(n):
		return Unknown
	case w.HasDate(lang.TenseFuture | lang.TenseWeakFuture):
		return Future
	case w.HasDate(lang.TenseIntent) && s.looksAhead(n):
		if s.before(n-1).HasDate(lang.TensePerfect) && !before.Is(term.Negation) && s.At(n).Past() {
			return Past // "had been scheduled to"
		}
		if before.HasDate(lang.TensePast) || s.At(n).Past() && s.after(n).HasDate(lang.TenseInfinitive) && before.Exists() && !before.HasDate(lang.TenseBare) {
			return unclear
		}
		return Future
	case w.HasDate(lang.TensePresent):
		if before.HasDate(lang.TenseInfinitive) {
			return Unknown
		}
		return Future
	case !w.HasDate(lang.TensePast|lang.TensePerfect) && (w.HasDate(lang.TenseNotPast) || !s.At(n).Past()):
		return Unknown
	}
	// A participle takes the tense of its helping verb: "will not be held".
	for v := n - 1; v >= max(n-3, 0) && s.joined(v+1); v-- {
		if s.Words[v].HasDate(lang.TenseBare) {
			return Unknown
		}
		if s.Words[v].Is(term.Stop) && !s.Words[v].Is(term.Negation) {
			break
		}
	}
	return Past
}
