package date

import (
	"slices"
	"strings"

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
	if !s.hasTenses {
		return Unknown
	}
	if s.before(n).is(since) {
		return Past
	}
	open := s.before(n).is(onward)
	for v := n - 1; v >= 0; v-- {
		if tense := s.verb(v); tense == Past && (open || s.presentPerfect(v)) {
			return Unknown
		} else if tense != Unknown {
			return tense
		} else if s.opensInfinitive(v) || s.words[v].is(either) || s.words[v].is(bare) && s.before(v).is(infinitive) {
			open = true
		}
	}
	for v := n + 1; v < len(s.words); v++ {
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
		if e := s.number(digits); e.is(year) && int(e.number) < than {
			return true
		}
	}
	return slices.ContainsFunc(s.words[max(n-reach, 0):n], func(w word) bool { return w.is(perfect) && w.is(vague) })
}

// HasTenses reports whether the tenses of a language can be told.
func HasTenses(language *lang.Language) bool { return lexicons(language).hasTenses }

// opensInfinitive reports whether word n is "to" before what may be a verb.
func (s *sentence) opensInfinitive(n int) bool {
	next := s.after(n)
	return s.words[n].is(infinitive) && next.end > 0 && !next.has(term.Stop|term.Capital|term.Number)
}

// describes reports whether word n stands where no finite verb does: "the troubled
// bank", "a badly damaged ship", "voter-approved".
func (s *sentence) describes(n int) bool {
	if s.words[n].is(weakFuture) {
		return false // "the upcoming vote"
	}
	if s.before(n).is(determiner) || s.gap(n) == "-" {
		return true
	}
	return s.before(n-1).is(determiner) && slices.ContainsFunc(s.language.Lines("tense adverb-ending"), func(ending string) bool {
		return strings.HasSuffix(s.spelling(n-1), ending)
	})
}

// presentPerfect reports whether "has" or "have" helps verb n. A day that follows is
// then seldom past: "has been called to court on Tuesday".
func (s *sentence) presentPerfect(n int) bool {
	helps := func(w word) bool { return w.is(perfect) && !w.is(vague) }
	return helps(s.before(n)) || helps(s.before(n-1))
}

// intends reports whether word n is one such as "expected", which looks ahead.
func (s *sentence) intends(n int) bool { return n < len(s.words) && s.verb(n) == unclear }

// verb returns the tense that word n gives its clause, if any.
func (s *sentence) verb(n int) Tense {
	w := s.words[n]
	if !w.is(future|weakFuture|bare|intent|present|past|perfect) && !s.language.Past(s.text[w.start:w.end]) {
		return Unknown
	}
	switch before := s.before(n); {
	case w.has(term.Name), w.is(monthName), s.describes(n):
		return Unknown
	case w.is(future | weakFuture):
		return Future
	case w.is(intent) && (s.after(n).is(infinitive|onward|weekdayName) || (before.end == 0 || before.has(term.Stop)) && s.after(n).is(within|weakLead|monthName|shift)):
		if s.before(n-1).is(perfect) && !before.has(term.Negation) && s.language.Past(s.spelling(n)) {
			return Past // "had been scheduled to"
		}
		if before.is(past) || s.language.Past(s.spelling(n)) && s.after(n).is(infinitive) && before.end > 0 && !before.is(bare) {
			return unclear
		}
		return Future
	case w.is(present):
		if before.is(infinitive) {
			return Unknown
		}
		return Future
	case !w.is(past|perfect) && (w.is(notPast) || !s.language.Past(s.spelling(n))):
		return Unknown
	}
	// A participle takes the tense of its helping verb: "will not be held".
	for v := n - 1; v >= max(n-3, 0) && s.joined(v+1); v-- {
		if s.words[v].is(bare) {
			return Unknown
		}
		if s.words[v].has(term.Stop) && !s.words[v].has(term.Negation) {
			break
		}
	}
	return Past
}
