package match

import (
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// reader walks a sentence once, from left to right.
type reader struct {
	index    *Index
	language *lang.Language
	senses   *lang.Senses
	text     string
	tokens   []corpus.Token
	figures  []figure.Figure // those still ahead
	units    []unit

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
	for n := 0; n < len(r.tokens); n++ {
		t := r.tokens[n]
		sense, phrase := r.senses.Of(r.base(n), r.spelling(n+1))
		if t.Paused() || sense.Use&lang.Joint != 0 && r.scope&head == 0 {
			r.endClause()
		}
		r.hedged = r.hedged || sense.Use&lang.Hedge != 0 && !t.Name()
		if phrase && !t.Name() {
			tail = n + 1
		}
		u := unit{sense: sense, term: t.Term(), key: t.Term(), start: int32(t.Start()), end: int32(t.End()), weight: r.index.Rarity(t.Term())}
		switch {
		case len(r.figures) > 0 && r.figures[0].First <= n:
			f := &r.figures[0]
			u.kind, u.figure, u.start, u.end = amount, f, int32(f.Start), int32(f.End)
			r.add(u)
			n, r.figures = f.Last, r.figures[1:]
		case t.Is(term.Number|term.Calendar) && r.date(n, &u):
			r.add(u)
		case t.Name() && sense.Use&lang.Light == 0:
			u.kind = name
			r.add(u)
		case n == tail:
			r.function(n, sense.Use&^(lang.Denial|lang.Doubt))
		case t.Is(term.Speech) && sense.Use&lang.Light != 0 && !t.Stop() && (t.Paused() || r.endsClause(n) || r.use(n+1)&lang.Joint != 0): // "the club announced"
			r.credit(n)
		case t.Stop() && (!phrase || !sense.Listed()) || sense.Use&(lang.Denial|lang.Doubt) != 0:
			if u.kind, u.weight = particle, 0; sense.Listed() && !t.Is(term.Speech) {
				r.add(u)
			}
			r.function(n, sense.Use)
		default:
			if tail == n+1 {
				u.end = int32(r.tokens[min(n+1, len(r.tokens)-1)].End())
			}
			u.traits = r.asVerb(n, sense, phrase)
			r.add(u)
			if sense.Use&lang.Preposition != 0 {
				r.function(n, sense.Use)
			}
		}
	}
	r.endClause()
	r.markCounted()
}

func (r *reader) spelling(n int) string {
	if n >= len(r.tokens) {
		return ""
	}
	return r.tokens[n].In(r.text)
}

// base returns word n without a possessive.
func (r *reader) base(n int) string {
	spelled := r.spelling(n)
	if end := len(spelled) - 2; end > 0 && (spelled[end] == '\'' || strings.HasSuffix(spelled[:end+1], "’")) {
		return r.language.Fold(spelled)
	}
	return spelled
}

func (r *reader) use(n int) lang.Use {
	sense, _ := r.senses.Of(r.spelling(n), "")
	return sense.Use
}

// endsClause reports whether nothing but a day follows word n in its clause.
func (r *reader) endsClause(n int) bool {
	for _, t := range r.tokens[n+1:] {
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
	t := r.tokens[n]
	switch {
	case use&lang.Denial != 0 && strings.HasPrefix(r.text[t.End():], ". "): // "No. 2"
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
	switch {
	case first == len(r.units) && (n == 0 || r.tokens[n].Paused()) && r.use(n+1)&(lang.Determiner|lang.Joint) == 0 && (first == 0 || r.units[first-1].kind != amount):
		r.scope |= credit
		return
	case len(r.units)-first <= longest && r.language.Class(r.spelling(n+1))&lang.Pronoun == 0:
		for at := first; at < len(r.units); at++ {
			r.units[at].traits |= credit
		}
	}
	r.endClause()
}

// asVerb returns the traits of the word at n if its form or its place makes it a verb.
func (r *reader) asVerb(n int, sense *lang.Sense, phrase bool) trait {
	past := r.language.Past(r.spelling(n)) || sense.Use&lang.Verb != 0 || phrase && r.use(n)&lang.Verb != 0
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
	case n > 0 && r.tokens[n-1].Name() && phrase && !r.tokens[n].Paused():
		return verb
	case r.before&lang.Helper != 0 && sense.Listed() && r.use(n+1)&lang.Preposition == 0:
		return verb
	case r.before&lang.Helper != 0, n > 0 && r.tokens[n-1].Name() && strings.HasSuffix(r.spelling(n), r.language.Setting("plural-ending")):
		// "to buy the", "Arden buys Brill"
		if n+1 < len(r.tokens) && !r.tokens[n+1].Paused() && (r.tokens[n+1].Name() || r.use(n+1)&lang.Determiner != 0) {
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
	t, spelled := r.tokens[n], r.spelling(n)
	meaning := r.language.Meaning(r.base(n))
	digits := 0
	if written := strings.TrimRightFunc(spelled, func(c rune) bool { return c > '9' }); written != "" {
		digits, _ = strconv.Atoi(written)
	}
	switch {
	case t.Is(term.Weekday):
		u.kind, u.key = weekday, int32(meaning.Number)
	case t.Is(term.Month) && (t.Capital() && (n > 0 || !t.Stop()) || !r.language.Is("capital-months")):
		u.kind, u.key = month, int32(meaning.Number)
	case digits >= 1500 && digits < 2100 && len(spelled) == 4:
		u.kind, u.key = year, int32(digits)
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
	if at := max(n-1, 0); r.tokens[at].Is(term.Speech) || r.tokens[at].Stop() && r.tokens[max(at-1, 0)].Is(term.Speech) {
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
	if u.sense.Use&lang.Light != 0 && u.kind == word {
		u.traits |= light
	}
	if u.signature = u.sense.Lines; u.kind <= name {
		if u.root = root(r.text[u.start:u.end]); u.root != 0 {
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
				if w := &r.units[at]; w.kind == word && r.index.corpus.Is(w.term, term.Casualty) &&
					r.language.Meaning(r.language.Fold(r.text[w.start:w.end])).Name == u.figure.Unit {
					w.traits |= counted
				}
			}
		}
	}
}
