package entity

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// person is a name that has been read as a person's, or a storm's or the like.
type person struct {
	*sentence
	// title is the words before the name that say who it is, and role those after.
	title, name, role run
	// sure is set when more than its capitals shows it to be a person's.
	sure bool
}

const (
	longestName, longestTitle, longestRole = 4, 6, 8 // words
)

// person reads a run of name words. It reports false for a place or an organisation.
func (s *sentence) person(r run) (person, bool) {
	end := r.to
	for r.len() > 1 && (s.isInitials(r.to-1) && !s.isInitials(r.from) || s.Words[r.to-1].HasName(lang.NameSuffix)) { // honours
		r.to--
	}
	p := person{sentence: s, name: r}
	for n := r.from; n < r.to-1; n++ {
		if s.Words[n].HasName(lang.NameTitle) && (n == r.from || !s.Words[n-1].HasName(lang.NameGiven) || s.Words[n+1].HasName(lang.NameGiven)) {
			p.name.from = n + 1
		}
	}
	if p.name == r && s.At(r.from-1).HasName(lang.NameOf) && s.At(r.from-2).HasName(lang.NameRole) && r.len() > 2 { // Secretary of State Ida Voss
		p.name.from = r.to - 2
	}
	first, last := s.Words[p.name.from], s.Words[r.to-1]
	named := first.HasName(lang.NameGiven) && p.name.len() > 1
	onlyTitle := last.HasName(lang.NameTitle) && !named && p.name == r // "the Prime Minister"
	body := r.len() > 1 && s.has(p.name, lang.NameBody|lang.NamePlace) && (!named || p.name.len() > 2 && last.HasName(lang.NameBody))
	if s.parts(p.name) > longestName || last.HasName(lang.NameCompany) || onlyTitle || body {
		return p, false
	}
	p.title, p.role = s.titleBefore(p.name.from, r.from), s.roleAfter(end)
	if p.title.len() == 0 && s.At(r.from-1).HasName(lang.RefDefinite|lang.RefIndefinite) && s.follows(r.from) && !s.modifies(r) {
		return p, false
	}
	if s.isInitial(r.to-1) || segment.HasDigit(s.Text[first.Start():last.End()]) {
		return p, false
	}
	titled := s.has(run{r.from, p.name.from}, lang.NameTitle) || p.title.len() > 0 || p.role.len() > 0
	aged := s.comma(r.to) && s.At(r.to).Is(term.Number) && s.comma(r.to+1)
	acts := s.speaks(r) || s.At(r.to).HasName(lang.NameRelative) || aged
	p.sure = named || titled || p.name.len() > 1 && acts
	return p, true
}

// speaks reports whether a name stands beside a verb of speech, and does not open what is said.
func (s *sentence) speaks(r run) bool {
	return s.At(r.to).Is(term.Speech) || s.At(r.from-1).Is(term.Speech) && s.follows(r.from)
}

// modifies reports whether a name stands before a noun, as in "the Voss report".
func (s *sentence) modifies(r run) bool {
	next := s.At(r.to)
	return s.follows(r.to) && !next.Is(term.Stop|term.Speech) && !s.At(r.to).Past() && !s.has(r, lang.NameBody|lang.NamePlace) || s.Words[r.to-1].Owns()
}

// titleBefore returns the words that give a role to the name at n, whose run of
// capitals starts at from: "former Prime Minister", "Norrby's chief executive,".
func (s *sentence) titleBefore(n, from int) run {
	title := run{n, n}
	switch {
	case from < n && s.At(from-1).HasName(lang.NameOf) && s.At(from-2).HasName(lang.NameRole):
		title.from = from - 2
	case s.At(n-1).HasName(lang.NameRole|lang.NameLabel) && (s.follows(n) || s.comma(n) && s.At(n-2).Exists() && !s.At(n-1).Is(term.Speech)):
		title.from = n - 1
	default:
		return title
	}
	for w := s.At(title.from - 1); s.follows(title.from); w = s.At(title.from - 1) {
		// A word between "the" and a role is no verb: "the cult leader". Before a
		// formal title it is the writer's comment: "the angry President".
		afterArticle := s.At(title.from-2).HasName(lang.RefDefinite|lang.NamePreposition) && s.follows(title.from-1)
		inPhrase := afterArticle && !w.Is(term.Stop|term.Speech|term.Calendar) && !w.Past() && !s.Words[title.from].Capital()
		if !w.Name() && !w.HasName(lang.NameModifier|lang.NameRole) && s.Gap(title.from) != "-" && !inPhrase {
			break
		}
		title.from--
	}
	// "Her brother" and "its chairman" say nothing by themselves, and a title is never cut.
	whose := slices.ContainsFunc(s.Words[title.from:n-1], func(w corpus.Word) bool { return !w.HasName(lang.NameModifier|lang.NameRole) || w.Owns() })
	before := s.At(title.from - 1)
	owned := before.HasName(lang.RefPersonal|lang.RefOther) || before.Owns()
	bareRelation := s.Words[n-1].HasName(lang.NameRelation) && !whose && !s.Words[n-1].Capital()
	if owned || bareRelation || title.len() > longestTitle {
		return run{n, n}
	}
	return title
}

// roleAfter returns a phrase such as "a baker" that stands between commas at n.
func (s *sentence) roleAfter(n int) run {
	role := run{n, n + 1}
	if !s.comma(n) || n >= len(s.Words) || s.At(n-1).Owns() {
		return run{}
	}
	for s.follows(role.to) && !s.At(role.to).HasName(lang.NameRelative) {
		role.to++
	}
	opener, end := s.At(n), s.Mark(role.to)
	opens := s.hasRole(run{n, min(role.to, n+5)}) && (!opener.Stop() || opener.HasName(lang.RefDefinite|lang.RefIndefinite))
	closes := role.len() <= longestRole && (end == "," || end == "." || s.At(role.to).HasName(lang.NameRelative))
	leans := s.has(role, lang.RefPersonal|lang.RefOther|lang.RefPointing)
	states := func(w corpus.Word) bool {
		return w.Is(term.Speech) || w.HasName(lang.NameGiven) || !w.Capital() && w.Past()
	}
	if !opens || !closes || leans || slices.ContainsFunc(s.Words[n:role.to], states) {
		return run{}
	}
	return role
}

// hasRole reports whether a run holds a role that is not the title of another name.
func (s *sentence) hasRole(r run) bool {
	for n := r.from; n < r.to; n++ {
		if s.Words[n].HasName(lang.NameRole) && (!s.follows(n+1) || !s.Words[n+1].Name()) {
			return true
		}
	}
	return false
}

func (p person) gender() lang.NameList {
	sex := p.classes(run{max(p.name.from-1, 0), p.name.from + 1}) & lang.NameGender
	if !p.At(p.name.from - 1).HasName(lang.NameTitle) {
		sex = p.Words[p.name.from].Names & lang.NameGender
	}
	if sex == lang.NameGender {
		return 0
	}
	return sex
}

// same reports whether two names that share term t may be one person's.
func (p person) same(q person, t int32) bool {
	if a, b := p.gender(), q.gender(); a != 0 && b != 0 && a != b {
		return false
	}
	if p.parts(p.name) == 1 {
		p, q = q, p
	}
	if q.parts(q.name) == 1 { // "President Voss" is "Ida Voss" only if she is introduced as that
		return q.title.len() == 0 || !q.Words[q.title.to-1].Capital() || p.parts(p.name) == 1 ||
			p.find(run{0, len(p.Words)}, q.Words[q.title.to-1].Term()) >= 0
	}
	return slices.ContainsFunc(p.Words[p.name.from:p.name.to], func(w corpus.Word) bool { return w.Term() != t && q.find(q.name, w.Term()) >= 0 })
}

// referent describes a person whom later sentences call by the word at a place.
func (p person) referent(at int) *Referent {
	short := run{at, at + 1}
	for short.from > p.name.from && (p.Gap(short.from) == "-" || p.Words[short.from-1].HasName(lang.NameParticle)) {
		short.from--
	}
	r := &Referent{
		Person: !p.has(p.title, lang.NameLabel), gender: p.gender(), sure: p.sure,
		Name: p.phrase(p.name), Short: p.phrase(short), Title: p.phrase(p.title),
	}
	if p.title.len() == 0 {
		r.Role = p.phrase(p.role)
	}
	for _, w := range p.Words[p.name.from:p.name.to] {
		if !w.Stop() && w.Term() != p.Words[at].Term() {
			r.Terms = append(r.Terms, w.Term())
		}
	}
	switch {
	case r.Terms != nil:
	case p.title.len() > 0:
		r.Terms = []int32{p.Words[p.title.to-1].Term()}
	default: // "Ali Ali", or a name whose other words are all function words
		r.Terms = []int32{p.Words[at].Term()}
	}
	return r
}
