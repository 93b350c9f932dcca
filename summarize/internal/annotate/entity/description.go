package entity

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// descriptions adds phrases such as "the study" and "these animals" that point to
// something earlier, and words such as "also".
func (f *Finder) descriptions(s *sentence, mentions []Mention) []Mention {
	for n, w := range s.Words {
		var m Mention
		switch {
		case w.HasName(lang.RefHere) && s.saysWhere(n) && f.dateline(s.Article) != nil:
			m = s.mention(Place, run{n, n + 1}, 0.4)
			m.Referent = f.dateline(s.Article)
		case w.HasName(lang.RefBackward) && !w.Quoted && !s.followsClause(n):
			m = s.mention(Connection, run{n, n + 1}, 0.4)
			m.After = s.Sentence - 1
		case w.HasName(lang.RefPointing|lang.RefMaybePointing) && !w.Quoted && !s.follows(n+1) && (!s.followsClause(n) || w.HasName(lang.RefPointing)): // "to test this."
			m = s.mention(Connection, run{n, n + 1}, 0.7)
			m.After = s.Sentence - 1
		case w.HasName(lang.RefProForm) && !w.Quoted && !s.follows(n+1) && !s.followsClause(n) && n > 0 && s.At(n-1).Class&lang.Finite != 0:
			m = s.mention(Connection, run{n, n + 1}, 1)
			m.After = s.Sentence - 1
		case w.HasName(lang.RefDefinite|lang.RefPointing) || s.points(n):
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
	points, next := !s.Words[n].HasName(lang.RefDefinite), s.At(nouns.to)
	if points && s.At(n+1).Name() && s.follows(n+2) && !s.At(n+2).Capital() {
		m := s.mention(Connection, run{n, n + 1}, 0.7) // "this Baltic port" is the dateline's
		m.After = s.Sentence - 1
		return m
	}
	defined := next.HasName(lang.RefDefining) && !points || next.Name() // "the mayor of", "the ferry Skarvik"
	if nouns.len() == 0 || s.has(nouns, lang.RefKnown) || defined && s.follows(nouns.to) && !s.Words[nouns.to-1].Owns() {
		return Mention{}
	}
	m, head := s.mention(Description, nouns, 0), s.Words[nouns.to-1]
	earlier := int32(-1)
	for _, w := range s.Words[nouns.from:nouns.to] {
		if s.find(run{0, n}, w.Term()) >= 0 {
			return Mention{}
		}
		m.Terms = append(m.Terms, w.Term())
		if uses := f.inArticle(s.Sentence, w.Term()); len(uses) > 0 && uses[0] < s.Sentence && (earlier < 0 || w == head) {
			earlier = uses[0]
		}
	}
	switch opening := f.corpus.Position(s.Sentence) == 0; {
	case points && opening, opening && nouns.len() > 1:
	case points && !s.Words[n].Quoted:
		m.Doubt = 0.9
	case opening:
		m.Doubt = 0.4 * float32(min(head.Names&lang.RefVague, 1))
	case points || head.HasName(lang.RefVague|lang.NameRole|lang.NameFirm):
		m.Doubt = 0.8
	case earlier >= 0 || head.HasName(lang.NameBody|lang.NameNation):
		m.Doubt = 0.55
	}
	if nouns.len() > 1 || s.followsClause(n) { // it has more of its own to go by
		m.Doubt *= 0.7
	}
	m.Particular = n == 0 && head.HasName(lang.RefVague|lang.NameFirm|lang.NameRole) || points || s.At(n+1).Is(term.Number)
	if m.After = earlier; earlier < 0 && f.corpus.Position(s.Sentence) > 0 {
		m.After = s.Sentence - 1
	}
	return m
}

// points reports whether word n, which may also open a clause, points back here:
// "that city's", "in that case".
func (s *sentence) points(n int) bool {
	noun := s.At(n + 1)
	if !s.Words[n].HasName(lang.RefMaybePointing) || !s.follows(n+1) || noun.Capital() || s.At(n-1).Is(term.Speech) {
		return false
	}
	general := noun.HasName(lang.RefVague | lang.NameBody | lang.NameFirm | lang.NameNation)
	return general && (noun.Owns() || s.At(n-1).Stop()) || !noun.Stop() && s.At(n-1).HasName(lang.RefLocating|lang.NamePreposition)
}

// nounsAfter returns the words after n that may be a noun and its modifiers.
func (s *sentence) nounsAfter(n int) run {
	const longest = 3
	if s.At(n+1).Is(term.Number) && s.follows(n+2) && !s.Words[n+2].Stop() { // the two men
		n++
	}
	r := run{n + 1, n + 1}
	for r.len() < longest && s.follows(r.to) && !s.Words[r.to-1].Owns() {
		w := s.Words[r.to]
		afterHead := s.Words[r.to-1].HasName(lang.RefVague|lang.NameRole|lang.NameFirm|lang.NameNation) && !w.HasName(lang.RefVague|lang.NameRole|lang.NameBody)
		verb := r.len() > 0 && (w.Is(term.Speech) || w.Past() || afterHead)
		name := w.Name() && (r.len() > 0 || !w.HasName(lang.NameBody) || s.At(r.to+1).Name())
		if w.Is(term.Calendar) || w.Stop() && !w.HasName(lang.RefKnown) || name || verb {
			break
		}
		r.to++
	}
	return r
}
