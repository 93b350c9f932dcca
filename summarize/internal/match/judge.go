package match

import "github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"

// Relation is how another sentence stands to one.
type Relation uint8

// The relations.
const (
	Neither Relation = iota
	// Related is on the same point, and claims nothing.
	Related
	// Confirms positively states the sentence's claim. The reverse need not hold.
	Confirms
	// Conflicts cannot be true together with it.
	Conflicts
)

// Match is the judgement of another sentence against one.
type Match struct {
	Sentence int32
	Relation Relation
	// Likeness is from 0 to 1. From [onPoint], the two are on one point.
	Likeness float32

	// SameVerb is set unless they have different main verbs.
	SameVerb bool

	disputes []Dispute
	// contrary is set by any sign that they say different things.
	contrary bool
}

// The likeness from which two sentences are on one point, and felt as an echo.
const onPoint, echo = 0.5, 0.22

// Echoes reports whether a reader of both sentences might feel told twice.
func (m Match) Echoes() bool { return m.Relation != Neither || m.Likeness >= echo }

// Rewords reports whether they seem to tell one fact, with no sign against it.
func (m Match) Rewords() bool {
	return m.Relation == Confirms || m.Relation == Related && !m.contrary
}

// Judge says how sentence j stands to sentence i.
func (m *Matcher) Judge(i, j int32) Match {
	key := [2]int32{min(i, j), max(i, j)}
	both, ok := m.judged[key]
	if !ok {
		both = m.align(key[0], key[1]).judge()
		m.judged[key] = both
	}
	if i < j {
		return both[0]
	}
	return both[1]
}

// judge returns how the second sentence stands to the first, and the reverse.
func (p *pair) judge() (both [2]Match) {
	features, clashes := p.features(), p.clashes()
	match := Match{Likeness: fitted.Chance(Model.Weights(), features[:]), contrary: len(clashes) > 0}
	x, y := p.a.mainVerb(), p.b.mainVerb()
	match.SameVerb = x < 0 || y < 0 || p.a.shares(x) && int(p.a.partners[x]) == y
	match.disputes = p.disputes(clashes, match.Likeness)
	confirmed := [2]bool{!match.contrary && p.confirmed(&p.a), !match.contrary && p.confirmed(&p.b)}
	related := match.Likeness >= onPoint || p.sharePhrase()
	for n, s := range [2]*side{&p.a, &p.b} {
		switch both[n], both[n].Sentence = match, s.other.sentence; {
		case match.disputes != nil:
			both[n].Relation = Conflicts
		case confirmed[n]:
			both[n].Relation = Confirms
		case related || confirmed[1-n]:
			both[n].Relation = Related
		}
	}
	return both
}
