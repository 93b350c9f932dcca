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
	words   []corpus.Word
	quality float32
}

// sentence is what cutting needs to know of one.
type sentence struct {
	corpus.View
	styles []lang.Style // by word, with one more for the end
	// qualified is the last word that may change what the words before it claim, or -1.
	qualified int
}

func parse(c *corpus.Corpus, i int32) sentence {
	s := sentence{View: c.View(i), qualified: -1}
	s.styles = make([]lang.Style, len(s.Words)+1)
	for n, w := range s.Words {
		if !w.Name() {
			s.styles[n] = w.Style
		}
		// After an article, a preposition or a hyphen, a past form is an adjective.
		mayAct := n > 0 && w.Past() && !w.Capital() && s.spaced(n) && !s.Words[n-1].Is(term.Number)
		if mayAct && (s.styles[n-1]&lang.HeadlineVerb != 0 || !s.Words[n-1].Stop()) {
			s.styles[n] |= lang.HeadlineVerb
		}
		if n > 1 && w.Use&lang.Agent != 0 && s.styles[n-2]&lang.HeadlineVerb == 0 {
			s.styles[n-1] &^= lang.HeadlineVerb // "a team led by"
		}
		if s.styles[n]&lang.HeadlineHedge != 0 || w.Is(term.Negation|term.Speech) {
			s.qualified = n
		}
	}
	return s
}

func (s *sentence) isArticle(n int) bool {
	return s.At(n).HasName(lang.RefDefinite | lang.RefIndefinite)
}

// spaced reports whether whitespace parts token n from the one before.
func (s *sentence) spaced(n int) bool { return strings.ContainsFunc(s.Gap(n), unicode.IsSpace) }

// cutsOf returns the headlines that sentence i offers, at least one.
func cutsOf(c *corpus.Corpus, i int32) []cut {
	s := parse(c, i)
	if whole := read.Display(s.Text); term.Count(whole) <= longestCut {
		return []cut{{strings.TrimRight(whole, ".。 "), s.Words, clause}}
	}
	cuts, so := []cut{{s.upTo(1) + "…", s.Words[:1], misleading}}, progress{owed: 1, prefaced: s.prefaced()}
	for end := 1; end < len(s.Words); end++ {
		so.pass(&s, end-1)
		text, next := s.upTo(end), s.Words[end]
		words := term.Count(text)
		if words > longestCut {
			break
		}
		last := s.Words[end-1]
		midWord := last.End() < next.Start() && (!s.spaced(end) || s.Text[last.End()] == '.')
		if midWord || last.Is(term.Stop|term.Speech) || s.styles[end-1]&(lang.HeadlineOpen|lang.HeadlineHedge) != 0 {
			continue
		}
		whole := words >= shortestCut && closed(text)
		opening := broken * float32(words) / longestCut // a longer one says more
		switch {
		case whole && so.owed == 0 && so.object && s.qualified < end && s.breaksAt(end):
			cuts = append(cuts, cut{text, s.Words[:end], clause})
		case s.qualified >= end:
			if words <= shortestCut {
				cuts = append(cuts, cut{text + "…", s.Words[:end], misleading})
			}
		case s.styles[end-1]&lang.HeadlineVerb == 0 && (next.Paused() || s.styles[end]&(lang.HeadlineBreak|lang.HeadlinePlace|lang.HeadlineRelative) != 0):
			cuts = append(cuts, cut{text + "…", s.Words[:end], opening})
		case next.Stop():
			cuts = append(cuts, cut{text + "…", s.Words[:end], opening * 2 / 3})
		default: // within a phrase
			cuts = append(cuts, cut{text + "…", s.Words[:end], opening / 2})
		}
	}
	return cuts
}

// prefaced reports whether the sentence opens with something other than its subject.
func (s *sentence) prefaced() bool {
	counts := slices.ContainsFunc(s.Words[:min(3, len(s.Words))], func(t corpus.Word) bool { return t.Is(term.Number) })
	return s.styles[0]&(lang.HeadlineBreak|lang.HeadlineHedge) != 0 || s.Words[0].Stop() && !s.isArticle(0) && !counts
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
	t, k := s.Words[n], s.styles[n]
	p.paused = p.paused || t.Paused()
	switch {
	case p.prefaced && !p.paused:
	case t.Is(term.Speech): // what was said needs a verb in its turn
		p.owed, p.verb = max(p.owed, 1), true
	case k&lang.HeadlineBreak != 0, k&lang.HeadlineRelative != 0 && (!p.verb || p.owed == 0):
		p.owed++
	case k&lang.HeadlineVerb != 0:
		if n == 0 || s.styles[n-1]&lang.HeadlineVerb == 0 {
			p.owed = max(p.owed-1, 0)
		}
		p.verb, p.object = true, false
	case !t.Is(term.Stop | term.Calendar):
		p.object = true
	}
}

// upTo returns the text before token end, without the punctuation between.
func (s *sentence) upTo(end int) string { return read.Display(s.Text[:s.Words[end-1].End()]) }

// breaksAt reports whether token n opens a part that a clause can do without.
func (s *sentence) breaksAt(n int) bool {
	t, k := s.Words[n], s.styles[n]
	next := n + 1
	if s.isArticle(next) {
		next++
	}
	switch {
	case k&lang.HeadlineBreak != 0, t.Is(term.Weekday):
		return true
	case k&lang.HeadlineAnd != 0:
		return s.styles[n+1]&lang.HeadlineVerb != 0 || t.Paused()
	case t.Paused(): // unless it may go on with a list
		return t.Stop() && (!s.isArticle(n) || !slices.ContainsFunc(s.Words[1:n], corpus.Word.Paused))
	case k&lang.HeadlinePlace != 0 && next < len(s.Words):
		return s.Words[next].Is(term.Calendar | term.Name)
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
