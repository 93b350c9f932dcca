package entity

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// misfits reports whether a note on a lone name would change its meaning, or
// repeat its sentence's words.
func (f *Finder) misfits(s *sentence, name run, who *Referent) bool {
	before, last, inPhrase := s.At(name.from-1), s.Words[name.to-1], s.follows(name.from)
	plural := s.Language.PluralEnding
	short := f.corpus.Articles[who.Short.Article].Text[who.Short.Start:who.Short.End]
	full := f.corpus.Articles[who.Name.Article].Text[who.Name.Start:who.Name.End]
	afterName := inPhrase && s.follows(name.from-1) && s.At(name.from-2).Name()
	rest := s.find(run{0, name.to}, who.Terms[0])
	switch {
	case strings.HasSuffix(short, plural) != strings.HasSuffix(s.Spelling(name.to-1), plural): // "the Lunds"
	case inPhrase && before.HasName(lang.RefPointing): // "this Licence"
	case name.len() > 1 && !strings.Contains(strings.ToLower(full), strings.ToLower(s.Spelling(name.to-2))) && s.Gap(name.to-1) == "-": // "the Lund-Voss method"
	case who.gender == 0 && !who.pronominal && f.corpus.Articles[s.Article].Main != nil: // a document gives capitals to its own terms
	case inPhrase && s.modifies(name) && !last.Owns() && (before.Is(term.Number) || !who.sure): // "four Voss children", "a Norse ship"
	case inPhrase && s.At(name.from-1).Class&lang.FirstPerson != 0: // "my Voss" is a thing
	case afterName && before.Stop() && (!who.sure || before.HasName(lang.NameOf) && s.At(name.from-2).HasName(lang.NameBody)): // "Museum of Art"
	case afterName && s.Gap(name.from-1) == "-" && !s.At(name.from-1).Past(): // "Mei-ling Wen"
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
		bare := ok && p.parts(p.name) <= 1 && p.title.len() == 0 && p.role.len() == 0 && p.name.to == name.to
		place := before.HasName(lang.RefLocating) && !last.Owns()
		inLongerName := before.Name() && !before.Owns() && !s.Words[name.from].Paused() || s.Gap(name.to) == "-"
		if !bare || place || inLongerName {
			continue
		}
		m := s.mention(Surname, p.name, 1)
		referent, several := f.called(s.Sentence, last.Term())
		elsewhere := referent == nil || f.corpus.Articles[referent.Name.Article].Source != f.corpus.SourceOf(s.Sentence)
		article := before.HasName(lang.RefDefinite | lang.RefIndefinite)
		thing := elsewhere && last.HasName(lang.NamePlace|lang.NameBody) || article && (elsewhere || !referent.sure)
		if thing || referent != nil && (referent.Name.Sentence == s.Sentence || f.misfits(s, name, referent)) {
			continue
		}
		// "Superstorm Sandy" has a word for what it is already.
		if referent != nil && referent.Name == referent.Short && s.follows(name.from) && !before.Is(term.Stop|term.Speech) && !s.At(name.from-1).Past() {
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
		if referent != nil && (article || name.from < p.name.from) { // no room for a title
			if referent.Name == referent.Short {
				continue
			}
			referent = &Referent{Person: referent.Person, Name: referent.Name, Short: referent.Short, Terms: referent.Terms}
		}
		acts := name.from == 0 && s.follows(name.to) && s.At(name.to).Past()
		speaks := acts || s.At(name.to).Is(term.Speech) || before.Is(term.Speech) && !s.follows(name.to)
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
