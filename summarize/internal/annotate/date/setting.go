package date

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Setting is where a sentence stands in time.
type Setting struct {
	// Tense is that of its main statement: "she said that she will go" is Future.
	Tense Tense
	// Dates are those that resolve, in order.
	Dates []Date
	// Undated is set if it names the time of its event in words that do not resolve.
	Undated bool
	// Vague is set when its main statement lies at a time that is not given as a
	// date: "years ago", "had warned", "when it sank, ...".
	Vague bool
	// Acts is set if a verb other than "was" or the like tells something as past or as to come.
	Acts bool
}

// SettingOf reads the tenses and dates of a sentence.
func SettingOf(c *corpus.Corpus, v *corpus.View) *Setting {
	s := sentenceOf(c, v)
	setting, dates := new(Setting), s.dates()
	setting.Vague = s.Words[0].HasDate(lang.TenseSubordinator|lang.DateLimit) && c.Sentences[v.Sentence].Holds&term.Speech == 0
	at, next := clause{lastVerb: -2}, 0
	for n, w := range s.Words {
		tense := at.step(s, n)
		if next < len(dates) && dates[next].Token == n {
			dates[next].Subordinate, next = at.subordinate, next+1
		}
		dated := next > 0 && n < dates[next-1].EndToken
		setting.Vague = setting.Vague || w.HasDate(lang.DateVague) && !at.subordinate && !dated
		if tense == Unknown || !states(w) {
			continue
		}
		if setting.Tense == Unknown && !at.subordinate {
			setting.Tense = tense
		}
		setting.Acts = setting.Acts || tense == Future || !w.Stop()
	}
	setting.Undated = slices.ContainsFunc(dates, func(d Date) bool { return d.From.IsZero() && d.OfEvent() })
	setting.Dates = slices.DeleteFunc(dates, func(d Date) bool { return d.From.IsZero() })
	return setting
}

// states reports whether a verb can give a statement its tense.
func states(w corpus.Word) bool {
	return !w.Is(term.Speech) && !w.HasDate(lang.TenseWeakFuture|lang.TensePresent|lang.TenseBare)
}

// clause follows a sentence into and out of its subordinate clauses.
type clause struct {
	subordinate bool
	// In a subordinate clause, verbs counts its verbs. A second is the main clause's.
	verbs, lastVerb int
}

// step moves on to word n, and returns the tense that it gives its clause.
func (c *clause) step(s *sentence, n int) Tense {
	w, tense := s.Words[n], s.verb(n)
	switch {
	case tense == unclear && s.after(n).HasDate(lang.TenseInfinitive): // it still tells a plan
		tense = Future
	case tense == unclear:
		tense = Unknown
	}
	if tense != Unknown {
		if n > c.lastVerb+2 {
			c.verbs++
		}
		c.lastVerb = n
	}
	if w.HasDate(lang.TenseSubordinator) && !s.reports(n) {
		c.subordinate, c.verbs = true, 0
	} else if w.Is(term.Paused) && !w.HasDate(lang.DateYear|lang.DateMonth) || c.verbs > 1 {
		c.subordinate = false
	}
	return tense
}

// reports reports whether word n opens what someone said: "said on Monday that".
func (s *sentence) reports(n int) bool {
	if s.At(n).Class&lang.Subordinator == 0 {
		return false
	}
	const reach = 5
	return slices.ContainsFunc(s.Words[max(n-reach, 0):n], func(w corpus.Word) bool { return w.Is(term.Speech) })
}

// When returns the date of the sentence's event, if it names one. The day on which
// something happened or is planned comes before that on which it was said. "This
// year" or the like says less than the article's day, and does not count.
func (s *Setting) When(today time.Time) (Date, bool) {
	best, rank := Date{}, 0
	for _, d := range s.Dates {
		r := 3
		switch {
		case !d.OfEvent() || d.Precision != Day && d.Holds(today):
			continue
		case d.Spoken:
			r = 2
		case d.Precision != Day, d.From.After(today) && !today.IsZero() && s.Tense != Future:
			r = 1
		}
		if r > rank {
			best, rank = d, r
		}
	}
	return best, rank > 0
}
