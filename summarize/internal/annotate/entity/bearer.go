package entity

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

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
		allCapitals := !slices.ContainsFunc(s.Words, func(w corpus.Word) bool { return !w.Is(term.Stop | term.Capital | term.Number) })
		for _, name := range s.names {
			p, ok := s.person(name)
			certain := s.Words[p.name.from].HasName(lang.NameGiven) || name.from > 0 && !allCapitals
			if !ok || !certain || s.Words[p.name.to-1].Term() != t || s.parts(p.name) != 2 {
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
	pronominal, bare := false, 0
	if oneArticle {
		bare = 3
	}
	f.eachName(sentences, t, bare, func(s *sentence, name run, at int) {
		p, ok := s.person(name)
		bare := ok && p.parts(p.name) == 1 && p.title.len() == 0
		common = common || !ok && name.len() == 1 // "the Danes"
		pronominal = pronominal || ok && s.has(run{name.to, len(s.Words)}, lang.RefPersonal)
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
	found = best.referent(bestAt)
	found.pronominal = pronominal
	return found, false
}

// detail orders the introductions of one person: a full name first, then a role.
func (p person) detail() int { return 2*min(p.parts(p.name), 2) + min(p.title.len()+p.role.len(), 1) }
