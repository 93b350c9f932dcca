package entity

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// pronouns adds the first pronoun of each kind that nothing in its sentence explains.
func (f *Finder) pronouns(s *sentence, mentions []Mention) []Mention {
	var seen lang.NameList
	for n, w := range s.Words {
		kind := w.Names & (lang.RefPersonal | lang.RefOther)
		if kind == 0 || seen&kind != 0 || s.isInitials(n) {
			continue
		}
		m := s.mention(Pronoun, run{n, n + 1}, 1)
		if m.After = s.Sentence - 1; f.corpus.Position(s.Sentence) == 0 {
			m.After = -1
		}
		switch {
		case kind == lang.RefOther && (s.followsNoun(n) || s.isDummy(n)):
			continue
		case kind == lang.RefOther:
			m.Doubt = 0.7
		case s.hasSomeoneFor(n):
			seen |= kind
			continue
		case w.Quoted: // a speaker may be vague
			m.Doubt = 0.8
		case !w.HasName(lang.RefEither):
			// Only the pronoun's own letters give way, so that "he'd" keeps its ending.
			m.End = m.Start + len(s.Language.Fold(s.Spelling(n)))
			m.Referent, m.Owns = f.antecedent(s.Sentence, w.Names&lang.NameGender), w.HasName(lang.RefPossessive)
			if m.End != w.End() || slices.Contains([]rune(s.Spelling(n)), '\'') {
				m.Referent, m.End = nil, w.End()
			}
		}
		seen, mentions = seen|kind, append(mentions, m)
	}
	return mentions
}

// followsNoun reports whether a word before n, on its side of any quotation mark,
// may be a noun.
func (s *sentence) followsNoun(n int) bool {
	endings := s.Language.Lines("reference no noun")
	return slices.ContainsFunc(s.Words[:n], func(w corpus.Word) bool {
		spelled := w.In(s.Text)
		other := !w.Name() && slices.ContainsFunc(endings, func(ending string) bool { return len(spelled) > len(ending)+3 && strings.HasSuffix(spelled, ending) })
		noun := !other && !w.HasName(lang.NameOpener) && !w.Is(term.Stop|term.Speech|term.Calendar|term.Number)
		speaker := w.Quoted != s.Words[n].Quoted && (w.Name() || w.HasName(lang.NameRole))
		return noun && !speaker
	})
}

// isDummy reports whether a pronoun stands for what follows, as in "it is too
// early to say".
func (s *sentence) isDummy(n int) bool {
	const reach = 7 // words
	return s.has(run{n + 1, min(n+reach, len(s.Words))}, lang.RefCompleting) && s.Language.Pair(s.Spelling(n), s.Spelling(n+1)).Class&lang.Impersonal != 0
}

// hasSomeoneFor reports whether the sentence names someone whom the pronoun at n
// may mean: before it, or after a clause that opens with another word.
func (s *sentence) hasSomeoneFor(n int) bool {
	pronoun, speaks := s.Words[n], s.At(n+1).Is(term.Speech) || s.At(n-1).Is(term.Speech)
	mayComeLater := n > 0 && !speaks && !pronoun.Quoted
	for k, w := range s.Words {
		someone := w.Name() && !w.HasName(lang.NamePlace|lang.NameBody|lang.NameCompany) || w.HasName(lang.NameRole) && k < n
		if !someone || k > n && (!mayComeLater || !s.pausedBetween(n, k)) {
			continue
		}
		if w.Quoted == pronoun.Quoted && (w.Names&lang.NameGender == 0 || w.HasName(pronoun.Names&lang.NameGender)) && !s.At(k-1).HasName(lang.RefLocating) {
			return true
		}
	}
	return false
}

// pausedBetween reports whether word k opens the clause after that of word n.
func (s *sentence) pausedBetween(n, k int) bool {
	const longestSubject = 4
	first := slices.IndexFunc(s.Words[n+1:], func(w corpus.Word) bool { return w.Paused() })
	return first >= 0 && k > n+first && k <= n+first+longestSubject && s.Words[0].Stop() && !s.has(run{n + 1, k}, lang.RefPersonal)
}

// antecedent returns the person whom a pronoun in sentence i means, if the
// sentences before it speak of just one of that gender.
func (f *Finder) antecedent(i int32, sex lang.NameList) *Referent {
	const reach = 4 // sentences
	for j := i - 1; j >= max(i-reach, f.corpus.ArticleOf(i).First); j-- {
		s := f.sentence(j)
		found, others := f.peopleIn(s, sex)
		carried := slices.ContainsFunc(s.Words, func(w corpus.Word) bool { return w.HasName(lang.RefPersonal) && w.HasName(sex) && !w.Quoted })
		switch {
		case others:
			return nil
		case found != nil:
			return found
		case !carried && f.corpus.Sentences[j].Flags&read.Quoted == 0:
			return nil
		}
	}
	return nil
}

// isSubject reports whether a person speaks or opens a clause, with no pronoun before.
func (p person) isSubject() bool {
	from := p.name.from
	for from > 0 && (from > p.title.from || p.Words[from-1].HasName(lang.RefDefinite|lang.NameHonorific)) {
		from--
	}
	if slices.ContainsFunc(p.Words[:from], func(w corpus.Word) bool { return w.HasName(lang.RefPersonal) && !w.Quoted }) {
		return false
	}
	first := slices.IndexFunc(p.Words, func(w corpus.Word) bool { return w.Paused() })
	speaks := p.At(from-1).Is(term.Speech) && p.Words[from-1].Paused() || p.At(p.name.to).Is(term.Speech)
	return from == 0 || from == first && p.Words[0].Stop() || speaks
}

// peopleIn returns the first person outside quotations who may be of a gender,
// and whether there may be others.
func (f *Finder) peopleIn(s *sentence, sex lang.NameList) (found *Referent, others bool) {
	named := make([]bool, len(s.Words))
	for _, name := range s.names {
		p, ok := s.person(name)
		if !ok || s.Words[name.from].Quoted || name.len() == 1 && s.has(name, lang.NamePlace) {
			continue
		}
		for _, r := range []run{name, p.title, p.role} {
			for n := r.from; n < r.to; n++ {
				named[n] = true
			}
		}
		who, several := f.called(s.Sentence, s.Words[name.to-1].Term())
		if p.parts(p.name) > 1 && (who == nil || s.find(p.name, who.Terms[0]) < 0) && p.sure {
			who = p.referent(name.to - 1)
		}
		switch {
		case who == nil || !who.sure:
			others = others || several || p.sure || name.from == 0 || p.parts(p.name) == 2 || s.At(name.to).Is(term.Speech)
		case !who.Person || who.gender&^sex != 0:
		case found == nil:
			found, others = who, others || !p.isSubject()
		default:
			others = others || !slices.Equal(who.Terms, found.Terms)
		}
	}
	for n, w := range s.Words {
		others = others || w.HasName(lang.NameRole) && !named[n] && !w.Quoted && (w.Names&lang.NameGender == 0 || w.HasName(sex))
	}
	return found, others
}
