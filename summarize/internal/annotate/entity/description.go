package entity

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// descriptions adds phrases such as "the study" and "these animals" that point to
// something earlier, and words such as "also".
func (f *Finder) descriptions(s *sentence, mentions []Mention) []Mention {
	for n, w := range s.words {
		var m Mention
		switch {
		case w.is(here) && s.saysWhere(n) && f.dateline(s.whole.Article) != nil:
			m = s.mention(Place, run{n, n + 1}, 0.4)
			m.Referent = f.dateline(s.whole.Article)
		case w.is(backward) && !w.quoted && !s.followsClause(n):
			m = s.mention(Connection, run{n, n + 1}, 0.4)
			m.After = s.index - 1
		case w.is(pointing|maybePointing) && !w.quoted && !s.follows(n+1) && (!s.followsClause(n) || w.is(pointing)): // "to test this."
			m = s.mention(Connection, run{n, n + 1}, 0.7)
			m.After = s.index - 1
		case w.is(proForm) && !w.quoted && !s.follows(n+1) && !s.followsClause(n) && n > 0 && s.language.Class(s.spelling(n-1))&lang.Finite != 0:
			m = s.mention(Connection, run{n, n + 1}, 1)
			m.After = s.index - 1
		case w.is(definite|pointing) || s.points(n):
			m = f.description(s, n)
		}
		if m.Doubt > 0 {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// followsClause reports whether enough stands before word n for it to point to.
func (s *sentence) followsClause(n int) bool {
	const longestSubject = 10
	return n > longestSubject
}

// description reads the phrase that word n opens. Its Doubt is zero if it explains itself.
func (f *Finder) description(s *sentence, n int) Mention {
	nouns := s.nounsAfter(n)
	points, next := !s.words[n].is(definite), s.at(nouns.to)
	if points && s.at(n+1).Name() && s.follows(n+2) && !s.at(n+2).Capital() {
		m := s.mention(Connection, run{n, n + 1}, 0.7) // "this Baltic port" is the dateline's
		m.After = s.index - 1
		return m
	}
	if nouns.len() == 0 || s.has(nouns, unique) || s.isGlossed(n, nouns) || s.follows(nouns.to) && !s.words[nouns.to-1].owns() && (next.is(defining) && !points || next.Name()) {
		return Mention{}
	}
	m, head := s.mention(Description, nouns, 0), s.words[nouns.to-1]
	earlier := int32(-1)
	for _, w := range s.words[nouns.from:nouns.to] {
		if s.find(run{0, n}, w.Term()) >= 0 {
			return Mention{}
		}
		m.Terms = append(m.Terms, w.Term())
		if uses := f.inArticle(s.index, w.Term()); len(uses) > 0 && uses[0] < s.index && (earlier < 0 || w == head) {
			earlier = uses[0]
		}
	}
	switch opening := f.corpus.Position(s.index) == 0; {
	case points && opening, opening && nouns.len() > 1:
	case points && !s.words[n].quoted:
		m.Doubt = 0.9
	case opening:
		m.Doubt = 0.4 * float32(min(head.class&vague, 1))
	case points || head.is(vague|role|firm):
		m.Doubt = 0.8
	case earlier >= 0 || head.is(body|nation):
		m.Doubt = 0.55
	}
	if nouns.len() > 1 || s.followsClause(n) { // it has more of its own to go by
		m.Doubt *= 0.7
	}
	m.Particular = n == 0 && head.is(vague|firm|role) || points || s.at(n+1).Is(term.Number)
	if m.After = earlier; earlier < 0 && f.corpus.Position(s.index) > 0 {
		m.After = s.index - 1
	}
	return m
}

// points reports whether word n, which may also open a clause, points back here:
// "that city's", "in that case".
func (s *sentence) points(n int) bool {
	noun := s.at(n + 1)
	return s.words[n].is(maybePointing) && s.follows(n+1) && !noun.Capital() && !s.at(n-1).Is(term.Speech) &&
		(noun.is(vague|body|firm|nation) && (noun.owns() || s.at(n-1).Stop()) || !noun.Stop() && s.at(n-1).is(locating|preposition))
}

// isGlossed reports whether a phrase stands beside a name, as in "Ida Voss, the mayor,".
func (s *sentence) isGlossed(n int, nouns run) bool {
	return s.comma(n) && s.words[n-1].Name() && s.has(nouns, role|firm|body|nation) && !s.at(nouns.to).Is(term.Speech)
}

// nounsAfter returns the words after n that may be a noun and its modifiers.
func (s *sentence) nounsAfter(n int) run {
	const longest = 3
	if s.at(n+1).Is(term.Number) && s.follows(n+2) && !s.words[n+2].Stop() { // the two men
		n++
	}
	r := run{n + 1, n + 1}
	for r.len() < longest && s.follows(r.to) && !s.words[r.to-1].owns() {
		w := s.words[r.to]
		verb := r.len() > 0 && (w.Is(term.Speech) || s.language.Past(s.spelling(r.to)) || s.words[r.to-1].is(vague|role|firm|nation) && !w.is(vague|role|body))
		if w.Is(term.Calendar) || w.Stop() && !w.is(unique) || w.Name() && (r.len() > 0 || !w.is(body) || s.at(r.to+1).Name()) || verb {
			break
		}
		r.to++
	}
	return r
}
