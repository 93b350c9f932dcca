package match

// Relation is how two sentences stand to each other.
type Relation uint8

// The relations.
const (
	Neither Relation = iota
	Same
	Conflicting
)

// Match is the judgement of one sentence against another.
type Match struct {
	Sentence int32
	Relation Relation
	// Likeness is from 0 to 1. From a half, the two are on one fact.
	Likeness float32
	// Repeat is set when a reader of both would feel told twice.
	Repeat bool

	disputes []Dispute
	// reworded is set when they are alike but for words that the lexicon lacks.
	reworded bool
	// contrary is set by any sign that they say different things.
	contrary bool
}

// The likeness from which two sentences are on one fact, and felt as a repeat.
const sure, echo = 0.5, 0.22

// Judge says how sentence j relates to sentence i. Their order makes no difference.
func (m *Matcher) Judge(i, j int32) Match {
	key := [2]int32{min(i, j), max(i, j)}
	match, ok := m.judged[key]
	if !ok {
		match = m.align(key[0], key[1]).judge()
		m.judged[key] = match
	}
	match.Sentence = j
	return match
}

func (p *pair) judge() Match {
	features := p.features()
	match := Match{Likeness: shipped().Likeness(&features)}
	if match.Likeness < sure && p.sharePhrase() { // long sentences with one clause in common
		match.Likeness = sure
	}
	clashes := p.clashes()
	for _, c := range clashes {
		if p.disputed(c, match.Likeness) {
			match.disputes = append(match.disputes, p.dispute(c))
		}
	}
	switch match.contrary = len(clashes) > 0 || p.doubtful(); {
	case match.disputes != nil:
		match.Relation = Conflicting
	case match.contrary || match.Likeness < sure:
	case p.reworded():
		match.reworded = true
	default:
		match.Relation = Same
	}
	match.Repeat = match.Likeness >= echo || match.Relation == Conflicting
	return match
}
