package match

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// claim is a sentence as it is compared: its units, in order.
type claim struct {
	sentence int32
	text     string
	units    []unit
	// hedged is set when it has a word such as "may" or "alleges".
	hedged bool
	// denials counts its words such as "not".
	denials int
}

func (c *claim) words(u *unit) string { return c.text[u.start:u.end] }

// kind is the sort of thing that a unit is.
type kind uint8

const (
	word kind = iota
	name
	particle // a function word that has an opposite, such as "before"
	amount   // a figure
	number   // one that measures nothing, such as that of a flight
	weekday
	month
	day // of a month
	year
)

func (k kind) isDate() bool { return k >= weekday }

// trait is a set of facts about a unit in its sentence.
type trait uint16

const (
	verb     trait = 1 << iota
	passive        // a verb whose subject undergoes it
	done           // an active verb in the past tense
	future         // a verb that follows "will"
	denied         // it follows "not" or the like in its clause
	doubted        // it follows "may" or the like in its clause
	head           // the first unit that is denied or doubted
	credit         // part of "police said"
	light          // wordings add and drop it freely
	repeated       // its term comes twice in the sentence
	counted        // a word that a figure stands for, such as "killed" of "killed 12"
	agent          // it follows "by"
	placed         // it follows "in", "at" or the like
	directed       // it follows "from", "to" or "than"
	weighed        // its weight is settled
)

// unit is a word, a phrase, a figure or a date.
type unit struct {
	entry  *lang.Entry
	figure *figure.Figure
	term   int32
	// key is equal for units of one kind that are the same: a term, or a date's number.
	key int32
	// marker is the term of the preposition that governs it, or -1.
	marker int32
	// start and end are byte offsets into the sentence. A denial is part of its head.
	start, end int32
	// weight is its term's rarity. Once it is weighed, that is shared among
	// the sentences of its article that hold the term.
	weight float32
	// signature has a bit in common with that of any unit that it may be linked to.
	signature uint64
	// root packs the first letters of a long word, or is 0.
	root   uint32
	traits trait
	clause uint8
	kind   kind
}

func (u *unit) is(t trait) bool { return u.traits&t != 0 }

// tells reports whether a sentence without the unit would say less.
func (u *unit) tells() bool { return u.kind != particle && !u.is(credit|light) }

// mostTokens bounds the cost of a comparison. Longer runs of text are tables.
const mostTokens = 200

// claim returns sentence i as units, which it finds when first asked.
func (m *Matcher) claim(i int32) *claim {
	return m.claims.Get(i, func(i int32) *claim {
		r := reader{View: m.View(i), index: m.index, figures: m.Figures(i), units: make([]unit, 0, len(m.Terms.Row(i))+4), marker: -1}
		r.read()
		return &claim{i, r.Text, r.units, r.hedged, r.denials}
	})
}

// weigh settles the weights of the units. A search for conflicts seldom needs them.
func (c *claim) weigh(x *index) {
	for n := range c.units {
		if u := &c.units[n]; u.kind <= name && !u.is(weighed) {
			u.weight /= float32(max(x.usesIn(u.key, c.sentence), 1))
			u.traits |= weighed
		}
	}
}
