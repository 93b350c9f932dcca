package date

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Setting is where a sentence stands in time.
type Setting struct {
	// Tense is that of its main statement: "she said that she will go" is Future.
	Tense Tense
	// Verbs are the verbs that tell something as past or as to come, in order.
	Verbs []Verb
	// Dates are its mentions. Those of a subordinate clause count as Aside.
	Dates []Date
	// Vague is set when its main statement lies at a time that is not given as a
	// date: "years ago", "had warned", "when it sank, ...".
	Vague bool
	// Reported is set when it has a verb of speech, in the past where that can be told.
	Reported bool
}

// Verb is a word that says what was or will be done.
type Verb struct {
	Token int
	Tense Tense
	// Base is its plain form if it is an irregular past, and otherwise the word in lower case.
	Base string
}

// SettingOf reads the tenses and dates of sentence i.
func SettingOf(c *corpus.Corpus, i int32) Setting {
	s := sentenceOf(c, i)
	defer s.release()
	setting := Setting{Dates: s.dates()}
	setting.Vague = s.words[0].is(subordinator|limit) && c.Sentences[i].Holds&term.Speech == 0
	at, next := clause{lastVerb: -2}, 0
	for n, w := range s.words {
		tense := at.step(s, n)
		subordinate := at.subordinate
		if next < len(setting.Dates) && setting.Dates[next].Token == n {
			d := &setting.Dates[next]
			d.Aside, next = d.Aside || subordinate, next+1
		}
		dated := next > 0 && n < setting.Dates[next-1].EndToken
		setting.Vague = setting.Vague || w.is(vague) && !subordinate && !dated
		setting.Reported = setting.Reported || w.has(term.Speech) && (tense == Past || !s.hasTenses)
		if tense == Unknown || !w.states() {
			continue
		}
		if setting.Tense == Unknown && !subordinate {
			setting.Tense = tense
		}
		setting.Verbs = s.appendVerbs(setting.Verbs, n, tense)
	}
	return setting
}

// TenseOf returns the Tense of sentence i's [Setting], for less work.
func TenseOf(c *corpus.Corpus, i int32) Tense {
	s := unread(c, i)
	defer s.release()
	at, tokens := clause{lastVerb: -2}, c.Tokens.Row(i)
	for n := range tokens {
		s.lookUp(tokens[len(s.words):min(n+2, len(tokens))]) // a verb is told by at most one word after it
		if tense := at.step(s, n); tense != Unknown && s.words[n].states() && !at.subordinate {
			return tense
		}
	}
	return Unknown
}

// states reports whether a verb can give a statement its tense.
func (w word) states() bool { return !w.has(term.Speech) && !w.is(weakFuture|present|bare) }

// clause follows a sentence into and out of its subordinate clauses.
type clause struct {
	subordinate bool
	// In a subordinate clause, verbs counts its verbs. A second is the main clause's.
	verbs, lastVerb int
}

// step moves on to word n, and returns the tense that it gives its clause.
func (c *clause) step(s *sentence, n int) Tense {
	w, tense := s.words[n], s.verb(n)
	switch {
	case tense == unclear && s.after(n).is(infinitive): // it still tells a plan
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
	if w.is(subordinator) && !s.reports(n) {
		c.subordinate, c.verbs = true, 0
	} else if w.has(term.Paused) && !w.is(year|monthName) || c.verbs > 1 {
		c.subordinate = false
	}
	return tense
}

// reports reports whether word n opens what someone said: "said on Monday that".
func (s *sentence) reports(n int) bool {
	if s.language.Class(s.spelling(n))&lang.Subordinator == 0 {
		return false
	}
	const reach = 5
	return slices.ContainsFunc(s.words[max(n-reach, 0):n], func(w word) bool { return w.has(term.Speech) })
}

// appendVerbs adds the verb to which word n gives its tense: itself, or the one
// that it helps. A plan goes on through its infinitives: "will go to sign".
func (s *sentence) appendVerbs(verbs []Verb, n int, tense Tense) []Verb {
	add := func(n int) {
		word := strings.ToLower(s.spelling(n))
		if len(verbs) == 0 || verbs[len(verbs)-1].Token < n {
			verbs = append(verbs, Verb{n, tense, cmp.Or(s.bases[word], word)})
		}
	}
	if tense == Past {
		if !s.words[n].has(term.Stop) {
			add(n)
		}
		return verbs
	}
	due := true
	for n++; n < len(s.words) && !s.words[n].has(term.Paused) && !s.words[n].is(subordinator); n++ {
		if w := s.words[n]; due && !w.has(term.Stop|term.Capital|term.Number) && !w.is(intent) {
			add(n)
			due = false
		} else if s.opensInfinitive(n) {
			due = true
		}
	}
	return verbs
}

// When returns the date of the sentence's event, if it names one. The day on which
// something happened or is planned comes before that on which it was said. "This
// year" or the like says less than the article's day, and does not count.
func (s *Setting) When(today time.Time) (Date, bool) {
	best, rank := Date{}, 0
	for _, d := range s.Dates {
		r := 3
		switch {
		case d.Aside || d.From.IsZero() || d.Precision != Day && d.Holds(today):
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
