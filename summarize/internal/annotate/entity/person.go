package entity

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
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
	if s.parts(p.name) > longestName || last.HasName(lang.NameCompany) || last.HasName(lang.NameTitle) && !named && p.name == r ||
		r.len() > 1 && s.has(p.name, lang.NameBody|lang.NamePlace) && (!named || p.name.len() > 2 && last.HasName(lang.NameBody)) {
		return p, false
	}
	p.title, p.role = s.titleBefore(p.name.from, r.from), s.roleAfter(end)
	if p.title.len() == 0 && s.At(r.from-1).HasName(lang.RefDefinite|lang.RefIndefinite) && s.follows(r.from) && !s.modifies(r) {
		return p, false
	}
	if s.isInitial(r.to-1) || segment.HasDigit(s.Text[first.Start():last.End()]) {
		return p, false
	}
	p.sure = named || s.has(run{r.from, p.name.from}, lang.NameTitle) || p.title.len() > 0 || p.role.len() > 0 ||
		p.name.len() > 1 && (s.speaks(r) || s.At(r.to).HasName(lang.NameRelative) || s.comma(r.to) && s.At(r.to).Is(term.Number) && s.comma(r.to+1))
	return p, true
}

// speaks reports whether a name stands beside a verb of speech, and does not open what is said.
func (s *sentence) speaks(r run) bool {
	return s.At(r.to).Is(term.Speech) || s.At(r.from-1).Is(term.Speech) && s.follows(r.from)
}

// modifies reports whether a name stands before a noun, as in "the Voss report".
func (s *sentence) modifies(r run) bool {
	next := s.At(r.to)
	return s.follows(r.to) && !next.Is(term.Stop|term.Speech) && !s.At(r.to).Past && !s.has(r, lang.NameBody|lang.NamePlace) || s.Words[r.to-1].Owns()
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
		inPhrase := !w.Is(term.Stop|term.Speech|term.Calendar) && s.At(title.from-2).HasName(lang.RefDefinite|lang.NamePreposition) && s.follows(title.from-1) &&
			!s.At(title.from-1).Past && !s.Words[title.from].Capital()
		if !w.Name() && !w.HasName(lang.NameModifier|lang.NameRole) && s.Gap(title.from) != "-" && !inPhrase {
			break
		}
		title.from--
	}
	// "Her brother" and "its chairman" say nothing by themselves, and a title is never cut.
	whose := slices.ContainsFunc(s.Words[title.from:n-1], func(w corpus.Word) bool { return !w.HasName(lang.NameModifier|lang.NameRole) || w.Owns() })
	if before := s.At(title.from - 1); before.HasName(lang.RefPersonal|lang.RefOther) || before.Owns() || title.len() > longestTitle ||
		s.Words[n-1].HasName(lang.NameRelation) && !whose && !s.Words[n-1].Capital() {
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
	head := run{n, min(role.to, n+5)}
	if !s.hasRole(head) || opener.Stop() && !opener.HasName(lang.RefDefinite|lang.RefIndefinite) || s.has(role, lang.RefPersonal|lang.RefOther|lang.RefPointing) ||
		role.len() > longestRole || end != "," && end != "." && !s.At(role.to).HasName(lang.NameRelative) ||
		slices.ContainsFunc(s.Words[n:role.to], func(w corpus.Word) bool {
			return w.Is(term.Speech) || w.HasName(lang.NameGiven) || !w.Capital() && w.Past
		}) {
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
			p.find(run{0, len(p.Words)}, q.Words[q.title.to-1].Term()) >= 0 || p.titledAlike(q)
	}
	return slices.ContainsFunc(p.Words[p.name.from:p.name.to], func(w corpus.Word) bool { return w.Term() != t && q.find(q.name, w.Term()) >= 0 })
}

// titledAlike reports whether p has a title that may be q's. One article may give
// a person two, but across articles one must shorten the other, as "Gov." does.
func (p person) titledAlike(q person) bool {
	if p.title.len() == 0 || !p.Words[p.title.to-1].Capital() {
		return false
	}
	a, b := p.Spelling(p.title.to-1), q.Spelling(q.title.to-1)
	return p.phrase(p.name).Article == q.phrase(q.name).Article || strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || p.has(p.title, lang.NameHonorific) || q.has(q.title, lang.NameHonorific)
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

// bearer is the one person with a name, or nil. several is set if there is more than one.
type bearer struct {
	who     *Referent
	several bool
}

// called returns the one person whom sentence i's article may call by term t
// alone, or else the one whom the other articles or its own captions may. It is nil
// if there is none. several reports that there is more than one.
func (f *Finder) called(i, t int32) (found *Referent, several bool) {
	key := [2]int32{f.corpus.Sentences[i].Article, t}
	if b, ok := f.people[key]; ok {
		return b.who, b.several
	}
	found, several = f.onlyPerson(f.inArticle(i, t), t, true)
	if unnamed := found == nil || found.Name == found.Short; !several && (unnamed || !found.hasRole()) {
		switch fuller := f.anywhere(t).who; {
		case fuller == nil:
		case unnamed && f.onlyBare(i, t) && f.features(fuller, t), !unnamed && slices.Equal(fuller.Terms, found.Terms) && fuller.hasRole():
			found = fuller
		}
	}
	if found == nil && !several {
		found = f.captioned(key[0], t)
	}
	f.people[key] = bearer{found, several}
	return found, several
}

// onlyBare reports whether sentence i's article never has more of a name before term
// t than a title. If it has, it means someone of its own, however it words them.
func (f *Finder) onlyBare(i, t int32) bool {
	return !slices.ContainsFunc(f.inArticle(i, t), func(j int32) bool {
		s := f.sentence(j)
		n := s.find(run{0, len(s.Words)}, t)
		before := s.At(n - 1)
		return before.Capital() && !before.Is(term.Stop|term.Calendar) && !before.HasName(lang.NameTitle|lang.NameOpener) && !before.Owns() && !s.comma(n)
	})
}

// features reports whether someone is more than a bystander: their article opens with
// them, or comes back to them.
func (f *Finder) features(who *Referent, t int32) bool {
	i := who.Name.Sentence
	return f.corpus.Position(i) == 0 || len(f.inArticle(i, t)) > 1
}

func (r *Referent) hasRole() bool { return !r.Title.Empty() || !r.Role.Empty() }

// anywhere returns the bearer of term t in all the articles that are not known.
func (f *Finder) anywhere(t int32) bearer {
	key := [2]int32{-1, t}
	b, ok := f.people[key]
	if !ok {
		holders := f.index.Holders(t)
		holders = slices.DeleteFunc(slices.Clone(holders[:min(len(holders), mostRead)]), func(j int32) bool { return f.corpus.Sentences[j].Known })
		b.who, b.several = f.onlyPerson(holders, t, false)
		f.people[key] = b
	}
	return b
}

// captioned returns the one person with the surname t whom an article's headings
// and captions name. Where every word has a capital, it takes a known given name.
func (f *Finder) captioned(article, t int32) (found *Referent) {
	const mostSpans = 200
	spans := f.corpus.Articles[article].Doc.Spans
	for n, span := range spans[:min(len(spans), mostSpans)] {
		if span.Label != clutter.Heading && span.Label != clutter.Caption {
			continue
		}
		v := f.corpus.ViewSpan(article, int32(n))
		if !slices.ContainsFunc(v.Words, func(w corpus.Word) bool { return w.Term() == t }) {
			continue
		}
		for k, w := range v.Words {
			if mayName(w.Token) {
				v.Words[k].Token = w.With(term.Name)
			}
		}
		s := parse(&v)
		for _, name := range s.names {
			p, ok := s.person(name)
			if !ok || s.Words[p.name.to-1].Term() != t || s.parts(p.name) != 2 ||
				!s.Words[p.name.from].HasName(lang.NameGiven) && (name.from == 0 || !slices.ContainsFunc(s.Words, func(w corpus.Word) bool { return !w.Is(term.Stop | term.Capital | term.Number) })) {
				continue
			}
			if other := p.referent(p.name.to - 1); found == nil {
				found = other
			} else if other.gender != found.gender || !slices.Equal(other.Terms, found.Terms) {
				return nil
			}
		}
	}
	if found != nil { // its given name may be no term, and then only a note can have told it
		found.Title, found.Role, found.Terms = Phrase{}, Phrase{}, append(found.Terms, -1-t)
	}
	return found
}

// onlyPerson finds the person with term t at one end of their name. Within one
// article, a name that is in use alone before a namesake appears keeps its meaning.
func (f *Finder) onlyPerson(sentences []int32, t int32, oneArticle bool) (found *Referent, several bool) {
	var best person
	var namesakes []int32
	bestAt, settled, sure, likely, common := -1, false, false, false, false
	bare := 0
	if oneArticle {
		bare = 3
	}
	f.eachName(sentences, t, bare, func(s *sentence, name run, at int) {
		p, ok := s.person(name)
		bare := ok && p.parts(p.name) == 1 && p.title.len() == 0
		common = common || !ok && name.len() == 1 // "the Danes"
		switch {
		case settled && !bare && (!ok || !best.same(p, t)):
		case !ok:
			several = several || s.has(name, lang.NameCompany)
			if at > name.from && s.Words[name.from].HasName(lang.NameGiven) { // the Ida Voss Museum
				namesakes = append(namesakes, s.Words[name.from].Term())
			}
		case at < p.name.from || at != p.name.from && at != p.name.to-1:
		case bare:
			settled = settled || oneArticle && bestAt >= 0 && !several
			// A person goes by the last word of a name, and a company by the first.
			likely = likely || oneArticle && bestAt > best.name.from
			sure = sure || p.sure || s.speaks(run{at, at + 1})
		case p.parts(p.name) == 1 && !s.Words[p.title.to-1].Capital(): // "resident Inuit"
		case bestAt >= 0 && !best.same(p, t):
			several = several || p.sure || !best.sure
			if p.sure && !best.sure && !sure {
				best, bestAt, several = p, at, false
			}
		default:
			if sure = sure || p.sure; bestAt < 0 || p.detail() > best.detail() {
				best, bestAt = p, at
			}
		}
	})
	several = several || bestAt >= 0 && slices.ContainsFunc(namesakes, func(t int32) bool { return best.find(best.name, t) < 0 })
	if best.sure = best.sure || sure; several || bestAt < 0 || !best.sure && (!likely || common) {
		return nil, several
	}
	return best.referent(bestAt), false
}

// detail orders the introductions of one person: a full name first, then a role.
func (p person) detail() int { return 2*min(p.parts(p.name), 2) + min(p.title.len()+p.role.len(), 1) }

// misfits reports whether a note on a lone name would change its meaning, or
// repeat its sentence's words.
func (f *Finder) misfits(s *sentence, name run, who *Referent) bool {
	before, last, inPhrase := s.At(name.from-1), s.Words[name.to-1], s.follows(name.from)
	plural := s.Language.PluralEnding
	short := f.corpus.Articles[who.Short.Article].Text[who.Short.Start:who.Short.End]
	afterName := inPhrase && s.follows(name.from-1) && s.At(name.from-2).Name()
	rest := s.find(run{0, name.to}, who.Terms[0])
	switch {
	case strings.HasSuffix(short, plural) != strings.HasSuffix(s.Spelling(name.to-1), plural): // "the Lunds"
	case inPhrase && s.modifies(name) && !last.Owns() && (before.Is(term.Number) || !who.sure): // "four Voss children", "a Norse ship"
	case inPhrase && s.At(name.from-1).Class&lang.FirstPerson != 0: // "my Voss" is a thing
	case afterName && before.Stop() && (!who.sure || before.HasName(lang.NameOf) && s.At(name.from-2).HasName(lang.NameBody)): // "Museum of Art"
	case afterName && s.Gap(name.from-1) == "-" && !s.At(name.from-1).Past: // "Mei-ling Wen"
	case rest >= 0 && who.Name.Start < who.Short.Start && !s.Words[rest].HasName(lang.NameGiven): // "Calder's new Ledger"
	default:
		return false
	}
	return true
}

// shortNames adds the surnames and initials that stand alone.
func (f *Finder) shortNames(s *sentence, mentions []Mention) []Mention {
	for _, name := range s.names {
		if name.len() == 1 && s.isInitials(name.from) {
			mentions = f.initials(s, name.from, mentions)
			continue
		}
		p, ok := s.person(name)
		last := s.Words[name.to-1]
		before := s.At(name.from - 1)
		if !ok || p.parts(p.name) > 1 || p.title.len() > 0 || p.role.len() > 0 || before.HasName(lang.RefLocating) && !last.Owns() ||
			before.Name() && !before.Owns() && !s.Words[name.from].Paused() || p.name.to < name.to || s.Gap(name.to) == "-" {
			continue
		}
		m := s.mention(Surname, p.name, 1)
		referent, several := f.called(s.Sentence, last.Term())
		elsewhere := referent == nil || f.corpus.Articles[referent.Name.Article].Source != f.corpus.SourceOf(s.Sentence)
		if referent != nil && referent.Name.Sentence == s.Sentence ||
			elsewhere && last.HasName(lang.NamePlace|lang.NameBody) || before.HasName(lang.RefDefinite|lang.RefIndefinite) && (elsewhere || !referent.sure) {
			continue
		}
		if referent != nil && f.misfits(s, name, referent) {
			continue
		}
		// "Superstorm Sandy" has a word for what it is already.
		if referent != nil && referent.Name == referent.Short && s.follows(name.from) && !before.Is(term.Stop|term.Speech) && !s.At(name.from-1).Past {
			continue
		}
		// Many share a given name, so it must have been used in full before.
		if referent != nil && referent.Short.End < referent.Name.End && (elsewhere || referent.Name.Sentence > s.Sentence || last.HasName(lang.NamePlace|lang.NameGiven)) {
			continue
		}
		// A name in use before its bearer is introduced may be a better known namesake's.
		if !elsewhere && referent.Name.Sentence > s.Sentence && f.anywhere(last.Term()).several {
			referent, several = nil, true
		}
		if referent != nil && (before.HasName(lang.RefDefinite|lang.RefIndefinite) || name.from < p.name.from) { // no room for a title
			if referent.Name == referent.Short {
				continue
			}
			referent = &Referent{Person: referent.Person, Name: referent.Name, Short: referent.Short, Terms: referent.Terms}
		}
		speaks := s.At(name.to).Is(term.Speech) || name.from == 0 && s.follows(name.to) && s.At(name.to).Past || s.At(name.from-1).Is(term.Speech) && !s.follows(name.to)
		if m.Referent = referent; referent == nil {
			if m.Terms = []int32{last.Term()}; !several && !speaks && !p.sure || name.len() > 1 && !p.sure {
				continue
			}
			m.Doubt = 0.5 // it may be a company's whole name
		}
		mentions = append(mentions, m)
	}
	return mentions
}
