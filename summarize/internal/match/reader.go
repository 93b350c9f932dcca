package match

import (
	"math"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// reader walks a sentence once, from left to right.
type reader struct {
	*corpus.View
	index   *index
	figures []figure.Figure // those still ahead
	units   []unit

	hedged  bool
	denials int
	clause  uint8
	marker  int32
	// scope holds the traits that the next unit takes from the words before it.
	scope trait
	// cue is the offset of the denial or doubt that waits for its head.
	cue int32
	// before is the use of the last function word, if no unit has come since.
	before lang.Use
}

func (r *reader) read() {
	tail := -1
	for n := 0; n < min(len(r.Words), mostTokens); n++ {
		t := r.Words[n]
		entry, phrase := r.entry(n)
		if t.Paused() || entry.Use&lang.Joint != 0 && r.scope&head == 0 {
			r.endClause()
		}
		r.hedged = r.hedged || entry.Use&lang.Hedge != 0 && !t.Name()
		if phrase && !t.Name() {
			tail = n + 1
		}
		u := unit{entry: entry, term: t.Term(), key: t.Term(), start: int32(t.Start()), end: int32(t.End()), weight: r.index.Rarity(t.Term())}
		switch {
		case len(r.figures) > 0 && r.figures[0].First <= n:
			f := &r.figures[0]
			u.kind, u.figure, u.start, u.end = amount, f, int32(f.Start), int32(f.End)
			r.add(u)
			n, r.figures = f.Last, r.figures[1:]
		case t.Is(term.Number|term.Calendar) && r.date(n, &u):
			r.add(u)
		case t.Name() && entry.Use&lang.Light == 0:
			u.kind = name
			r.add(u)
		case n == tail:
			r.function(n, entry.Use&^(lang.Denial|lang.Doubt))
		case t.Is(term.Speech) && entry.Use&lang.Light != 0 && !t.Stop() && (t.Paused() || r.endsClause(n) || r.use(n+1)&lang.Joint != 0): // "the club announced"
			r.credit(n)
		case t.Stop() && (!phrase || !entry.Listed()) || entry.Use&(lang.Denial|lang.Doubt) != 0:
			if u.kind, u.weight = particle, 0; entry.Listed() && !t.Is(term.Speech) {
				r.add(u)
			}
			r.function(n, entry.Use)
		default:
			if tail == n+1 {
				u.end = int32(r.Words[n+1].End())
			}
			u.traits = r.asVerb(n, entry, phrase)
			r.add(u)
			if entry.Use&lang.Preposition != 0 {
				r.function(n, entry.Use)
			}
		}
	}
	r.endClause()
	r.markCounted()
}

// entry returns that of word n or, if it makes a phrase of claims with the next word, the phrase's.
func (r *reader) entry(n int) (e *lang.Entry, phrase bool) {
	if e = r.Language.Extend(r.Words[n].Entry, r.Spelling(n+1)); e.Use != 0 || e.Listed() {
		return e, true
	}
	return r.Words[n].Entry, false
}

func (r *reader) use(n int) lang.Use { return r.At(n).Use }

// endsClause reports whether nothing but a day follows word n in its clause.
func (r *reader) endsClause(n int) bool {
	for _, t := range r.Words[n+1:] {
		if t.Paused() || !t.Is(term.Stop|term.Calendar) {
			return t.Paused()
		}
	}
	return true
}

// endClause closes a clause. A denial that nothing followed is of the word before it.
func (r *reader) endClause() {
	if r.scope&(head|denied) == head|denied && r.before&lang.Denial != 0 {
		for x := len(r.units) - 1; x >= 0 && r.units[x].clause == r.clause; x-- {
			if u := &r.units[x]; u.kind == word {
				u.traits |= denied | head
				break
			}
		}
	}
	r.clause++
	r.scope, r.marker, r.before = 0, -1, 0
}

// governors are the prepositions that give a trait to what follows them.
var governors = [...]struct {
	use   lang.Use
	trait trait
}{{lang.Agent, agent}, {lang.Place, placed}, {lang.Direction, directed}}

const governed = agent | placed | directed

// function takes in a word that is not compared, but colours those that follow.
func (r *reader) function(n int, use lang.Use) {
	t := r.Words[n]
	switch {
	case use&lang.Denial != 0 && strings.HasPrefix(r.Text[t.End():], ". "): // "No. 2"
	case use&lang.Denial != 0:
		r.scope, r.cue, r.denials = r.scope^denied|head, int32(t.Start()), r.denials+1
	case use&lang.Doubt != 0 && r.scope&denied == 0:
		r.scope, r.cue = r.scope|doubted|head, int32(t.Start())
	case use&lang.Preposition != 0:
		r.marker, r.scope = t.Term(), r.scope&^governed
		for _, g := range governors {
			if use&g.use != 0 {
				r.scope |= g.trait
			}
		}
	case t.Is(term.Speech):
		r.credit(n)
	}
	if use&(lang.Copula|lang.Helper|lang.Determiner|lang.Preposition) != 0 {
		r.before = use
	} else {
		r.before = r.before&^lang.Denial | use&lang.Denial
	}
}

// credit marks the speaker of the verb of speech at n: the few units before it,
// or those after it where it opens a clause. One who speaks of themselves is the subject.
func (r *reader) credit(n int) {
	const longest = 5
	first := len(r.units)
	for first > 0 && r.units[first-1].clause == r.clause {
		first--
	}
	opensClause := first == len(r.units) && (n == 0 || r.Words[n].Paused())
	afterFigure := first > 0 && r.units[first-1].kind == amount
	switch {
	case opensClause && !afterFigure && r.use(n+1)&(lang.Determiner|lang.Joint) == 0:
		r.scope |= credit
		return
	case len(r.units)-first <= longest && r.At(n+1).Class&lang.Pronoun == 0:
		for at := first; at < len(r.units); at++ {
			r.units[at].traits |= credit
		}
	}
	r.endClause()
}

// asVerb returns the traits of the word at n if its form or its place makes it a verb.
func (r *reader) asVerb(n int, entry *lang.Entry, phrase bool) trait {
	past := r.Words[n].Past() || entry.Use&lang.Verb != 0 || phrase && r.use(n)&lang.Verb != 0
	switch {
	case r.before&lang.Determiner != 0:
		return 0
	case past && (r.before&lang.Copula != 0 || r.use(n+1)&lang.Agent != 0):
		return verb | passive
	case r.before&lang.Future != 0:
		return verb | future
	case past:
		return verb | done
	case r.before&(lang.Helper|lang.Copula) != 0 && r.before&lang.Preposition == 0:
		return verb
	case n > 0 && r.Words[n-1].Name() && phrase && !r.Words[n].Paused():
		return verb
	case r.before&lang.Helper != 0 && entry.Listed() && r.use(n+1)&lang.Preposition == 0:
		return verb
	case r.before&lang.Helper != 0, n > 0 && r.Words[n-1].Name() && strings.HasSuffix(r.Spelling(n), r.Language.PluralEnding):
		// "to buy the", "Arden buys Brill"
		if n+1 < len(r.Words) && !r.Words[n+1].Paused() && (r.Words[n+1].Name() || r.use(n+1)&lang.Determiner != 0) {
			return verb
		}
	}
	return 0
}

// root is equal for words that begin alike, as "permit" and "permission" do.
func root(word string) (hash uint32) {
	const letters = 5
	n := 0
	for _, r := range word {
		if hash, n = 33*hash+uint32(r|' '), n+1; n == letters {
			return hash
		}
	}
	return 0
}

// date makes u of the number or calendar word at n, and joins a day to its month.
func (r *reader) date(n int, u *unit) bool {
	w := r.Words[n]
	digits, _ := strconv.Atoi(strings.TrimRightFunc(r.Spelling(n), func(c rune) bool { return c > '9' })) // zero for a word
	switch {
	case w.HasDate(lang.DateWeekday):
		u.kind, u.key = weekday, w.Calendar
	case w.HasDate(lang.DateMonth) && (n > 0 || !w.Stop()):
		u.kind, u.key = month, w.Calendar
	case w.HasDate(lang.DateYear):
		u.kind, u.key = year, w.Calendar
	case digits > 0:
		u.kind, u.key = number, int32(digits)
	default:
		return false
	}
	if last := len(r.units) - 1; last >= 0 && r.units[last].clause == r.clause && u.start-r.units[last].end <= int32(len(" of ")) {
		of, in := &r.units[last], u
		if of.kind == month {
			of, in = in, of
		}
		if of.kind == number && of.key <= 31 && in.kind == month {
			u.kind, u.key, u.start = day, 100*in.key+of.key, r.units[last].start
			r.units = r.units[:last]
		}
	}
	if at := max(n-1, 0); r.Words[at].Is(term.Speech) || r.Words[at].Stop() && r.Words[max(at-1, 0)].Is(term.Speech) {
		u.traits |= credit // the day of the report
	}
	return true
}

// add appends a unit, with what the words before it say of it.
func (r *reader) add(u unit) {
	if u.is(verb) {
		r.marker, r.scope = -1, r.scope&^(governed|credit)
	}
	if u.kind == amount && r.scope&(head|doubted) == head|doubted { // "nearly 300"
		r.scope &^= head | doubted
	}
	u.clause, u.marker = r.clause, r.marker
	u.traits |= r.scope &^ head
	r.hedged = r.hedged || u.is(doubted)
	if u.entry.Use&lang.Light != 0 && u.kind == word {
		u.traits |= light
	}
	if u.signature = u.entry.Lines | 1<<(u.key&63); u.kind > particle {
		u.signature = math.MaxUint64 // figures and dates may agree whatever their keys
	} else if u.kind <= name {
		if u.root = root(r.Text[u.start:u.end]); u.root != 0 {
			u.signature |= 1 << (u.root % 64)
		}
	}
	if u.kind != particle && u.kind != amount {
		for at := range r.units {
			if earlier := &r.units[at]; earlier.key == u.key && earlier.kind == u.kind {
				earlier.traits |= repeated
				u.traits, u.weight = u.traits|repeated, 0
			}
		}
	}
	if r.scope&head != 0 && u.tells() && !u.kind.isDate() && u.kind != name {
		u.traits, u.start = u.traits|head, r.cue
		r.scope &^= head
	}
	if u.kind != particle && !u.is(light) {
		r.before = 0
	}
	r.units = append(r.units, u)
}

// markCounted finds the words that a figure's unit stands for.
func (r *reader) markCounted() {
	for x, u := range r.units {
		switch {
		case u.kind != amount:
		case u.figure.Unit == figure.Duration && x+1 < len(r.units):
			r.units[x+1].traits |= counted
		case u.figure.Toll():
			for at := range r.units {
				if w := &r.units[at]; w.kind == word && w.entry.Figure.Name == u.figure.Unit {
					w.traits |= counted
				}
			}
		}
	}
}
