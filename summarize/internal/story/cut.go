package story

import (
	"slices"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// The bounds of a headline that is cut from a sentence, in words.
const shortestCut, longestCut = 4, 12

// The qualities of a cut.
const (
	// clause states something, and what was cut off does not qualify it.
	clause = 1
	// broken ends with an ellipsis. If the rest may qualify it, it could
	// mislead, and so is kept too short to state much.
	broken, misleading = 0.3, 0.01
)

// cut is a run of a sentence's words that could be a headline.
type cut struct {
	text    string
	tokens  []corpus.Token
	quality float32
}

// kind is the set of a lexicon's headline lists that hold a word.
type kind uint16

const (
	opensClause kind = 1 << iota
	opensPlace
	conjunction
	relative
	determiner
	hedge
	open
	verb
	agent
)

var kinds = lang.Derive(func(l *lang.Language) map[string]kind {
	words := map[string]kind{}
	for section, k := range map[string]kind{
		"headline-break": opensClause, "headline-place": opensPlace, "headline-and": conjunction, "headline-relative": relative,
		"headline-article": determiner, "headline-hedge": hedge, "headline-open": open, "headline-verb": verb, "finite": verb,
		"headline-agent": agent,
	} {
		for word := range l.Words(section) {
			words[word] |= k
		}
	}
	return words
})

// sentence is what cutting needs to know of one.
type sentence struct {
	text   string
	tokens []corpus.Token
	kinds  []kind // by token, with one more for the end
	// qualified is the last token that may change what the words before it claim, or -1.
	qualified int
}

func parse(c *corpus.Corpus, i int32) sentence {
	l := c.Language(i)
	s := sentence{tokens: c.Tokens.Row(i), qualified: -1}
	s.text, _ = c.Text(i)
	s.kinds = make([]kind, len(s.tokens)+1)
	for n, t := range s.tokens {
		word := l.Fold(t.In(s.text))
		if !t.Name() {
			s.kinds[n] = kinds(l)[word]
		}
		// After an article, a preposition or a hyphen, a past form is an adjective.
		if n > 0 && !t.Capital() && l.Past(word) && !s.tokens[n-1].Is(term.Number) && s.spaced(n) &&
			(s.kinds[n-1]&verb != 0 || !s.tokens[n-1].Stop()) {
			s.kinds[n] |= verb
		}
		if n > 1 && s.kinds[n]&agent != 0 && s.kinds[n-2]&verb == 0 {
			s.kinds[n-1] &^= verb // "a team led by"
		}
		if s.kinds[n]&hedge != 0 || t.Is(term.Negation|term.Speech) {
			s.qualified = n
		}
	}
	return s
}

// spaced reports whether whitespace parts token n from the one before.
func (s *sentence) spaced(n int) bool {
	from, to := s.tokens[n-1].End(), s.tokens[n].Start()
	return from < to && strings.ContainsFunc(s.text[from:to], unicode.IsSpace)
}

// cutsOf returns the headlines that sentence i offers, at least one.
func cutsOf(c *corpus.Corpus, i int32) []cut {
	s := parse(c, i)
	if whole := read.Display(s.text); term.Count(whole) <= longestCut {
		return []cut{{strings.TrimRight(whole, ".。 "), s.tokens, clause}}
	}
	cuts, so := []cut{{s.upTo(1) + "…", s.tokens[:1], misleading}}, progress{owed: 1, prefaced: s.prefaced()}
	for end := 1; end < len(s.tokens); end++ {
		so.pass(&s, end-1)
		text, next := s.upTo(end), s.tokens[end]
		words := term.Count(text)
		if words > longestCut {
			break
		}
		last := s.tokens[end-1]
		midWord := last.End() < next.Start() && (!s.spaced(end) || s.text[last.End()] == '.')
		if midWord || last.Is(term.Stop|term.Speech) || s.kinds[end-1]&(open|hedge) != 0 {
			continue
		}
		whole := words >= shortestCut && closed(text)
		opening := broken * float32(words) / longestCut // a longer one says more
		switch {
		case whole && so.owed == 0 && so.object && s.qualified < end && s.breaksAt(end):
			cuts = append(cuts, cut{text, s.tokens[:end], clause})
		case s.qualified >= end:
			if words <= shortestCut {
				cuts = append(cuts, cut{text + "…", s.tokens[:end], misleading})
			}
		case s.kinds[end-1]&verb == 0 && (next.Paused() || s.kinds[end]&(opensClause|opensPlace|relative) != 0):
			cuts = append(cuts, cut{text + "…", s.tokens[:end], opening})
		case next.Stop():
			cuts = append(cuts, cut{text + "…", s.tokens[:end], opening * 2 / 3})
		default: // within a phrase
			cuts = append(cuts, cut{text + "…", s.tokens[:end], opening / 2})
		}
	}
	return cuts
}

// prefaced reports whether the sentence opens with something other than its subject.
func (s *sentence) prefaced() bool {
	counts := slices.ContainsFunc(s.tokens[:min(3, len(s.tokens))], func(t corpus.Token) bool { return t.Is(term.Number) })
	return s.kinds[0]&(opensClause|hedge) != 0 || s.tokens[0].Stop() && s.kinds[0]&determiner == 0 && !counts
}

// progress is how far the first words of a sentence are from being a clause.
type progress struct {
	owed int // the verbs that they lack
	// prefaced is set if nothing counts before the first comma, and paused once that has come.
	prefaced, paused bool
	// verb is set once there is one, and object if a word that tells something follows the last.
	verb, object bool
}

// pass takes in token n.
func (p *progress) pass(s *sentence, n int) {
	t, k := s.tokens[n], s.kinds[n]
	p.paused = p.paused || t.Paused()
	switch {
	case p.prefaced && !p.paused:
	case t.Is(term.Speech): // what was said needs a verb in its turn
		p.owed, p.verb = max(p.owed, 1), true
	case k&opensClause != 0, k&relative != 0 && (!p.verb || p.owed == 0):
		p.owed++
	case k&verb != 0:
		if n == 0 || s.kinds[n-1]&verb == 0 {
			p.owed = max(p.owed-1, 0)
		}
		p.verb, p.object = true, false
	case !t.Is(term.Stop | term.Calendar):
		p.object = true
	}
}

// upTo returns the text before token end, without the punctuation between.
func (s *sentence) upTo(end int) string { return read.Display(s.text[:s.tokens[end-1].End()]) }

// breaksAt reports whether token n opens a part that a clause can do without.
func (s *sentence) breaksAt(n int) bool {
	t, k := s.tokens[n], s.kinds[n]
	next := n + 1
	if s.kinds[next]&determiner != 0 {
		next++
	}
	switch {
	case k&opensClause != 0, t.Is(term.Weekday):
		return true
	case k&conjunction != 0:
		return s.kinds[n+1]&verb != 0 || t.Paused()
	case t.Paused(): // unless it may go on with a list
		return t.Stop() && (k&determiner == 0 || !slices.ContainsFunc(s.tokens[1:n], corpus.Token.Paused))
	case k&opensPlace != 0 && next < len(s.tokens):
		return s.tokens[next].Is(term.Calendar | term.Name)
	}
	return false
}

// closed reports whether a text leaves no quotation or bracket open.
func closed(text string) bool {
	marks := strings.Count(text, "``") + strings.Count(text, "''")
	for _, r := range text {
		if r != '\'' && r != '’' && unicode.In(r, unicode.Quotation_Mark, unicode.Ps, unicode.Pe) {
			marks++
		}
	}
	return marks%2 == 0
}
