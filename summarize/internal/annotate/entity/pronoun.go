package entity

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// pronouns adds the first pronoun of each kind that nothing in its sentence explains.
func (f *Finder) pronouns(s *sentence, mentions []Mention) []Mention {
	var seen class
	for n, w := range s.words {
		kind := w.class & (personal | impersonal)
		if kind == 0 || seen&kind != 0 || s.isInitials(n) {
			continue
		}
		m := s.mention(Pronoun, run{n, n + 1}, 1)
		if m.After = s.index - 1; f.corpus.Position(s.index) == 0 {
			m.After = -1
		}
		switch {
		case kind == impersonal && (s.followsNoun(n) || s.isDummy(n)):
			continue
		case kind == impersonal:
			m.Doubt = 0.7
		case s.hasSomeoneFor(n):
			seen |= kind
			continue
		case w.quoted: // a speaker may be vague
			m.Doubt = 0.8
		case !w.is(maybePossessive):
			// Only the pronoun's own letters give way, so that "he'd" keeps its ending.
			m.End = m.Start + len(s.language.Fold(s.spelling(n)))
			m.Referent, m.Owns = f.antecedent(s.index, w.class&gender), w.is(possessive)
			if m.End != w.End() || slices.Contains([]rune(s.spelling(n)), '\'') {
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
	endings := s.language.Lines("reference no noun")
	return slices.ContainsFunc(s.words[:n], func(w word) bool {
		spelled := w.In(s.text)
		other := !w.Name() && slices.ContainsFunc(endings, func(ending string) bool { return len(spelled) > len(ending)+3 && strings.HasSuffix(spelled, ending) })
		return !other && !w.is(opener) && !w.Is(term.Stop|term.Speech|term.Calendar|term.Number) && (w.quoted == s.words[n].quoted || !w.Name() && !w.is(role))
	})
}

// isDummy reports whether a pronoun stands for what follows, as in "it is too
// early to say".
func (s *sentence) isDummy(n int) bool {
	const reach = 7 // words
	return s.has(run{n + 1, min(n+reach, len(s.words))}, completing) && s.language.PairClass(s.spelling(n), s.spelling(n+1))&lang.Impersonal != 0
}

// hasSomeoneFor reports whether the sentence names someone whom the pronoun at n
// may mean: before it, or after a clause that opens with another word.
func (s *sentence) hasSomeoneFor(n int) bool {
	pronoun := s.words[n]
	for k, w := range s.words {
		someone := w.Name() && !w.is(place|body|company) || w.is(role) && k < n
		if !someone || k > n && (n == 0 || s.at(n+1).Is(term.Speech) || s.at(n-1).Is(term.Speech) || pronoun.quoted || !s.pausedBetween(n, k)) {
			continue
		}
		if w.quoted == pronoun.quoted && (w.class&gender == 0 || w.is(pronoun.class&gender)) && !s.at(k-1).is(locating) {
			return true
		}
	}
	return false
}

// pausedBetween reports whether word k opens the clause after that of word n.
func (s *sentence) pausedBetween(n, k int) bool {
	const longestSubject = 4
	first := slices.IndexFunc(s.words[n+1:], func(w word) bool { return w.Paused() })
	return first >= 0 && k > n+first && k <= n+first+longestSubject && s.words[0].Stop() && !s.has(run{n + 1, k}, personal)
}

// antecedent returns the person whom a pronoun in sentence i means, if the
// sentences before it speak of just one of that gender.
func (f *Finder) antecedent(i int32, sex class) *Referent {
	const reach = 4 // sentences
	for j := i - 1; j >= max(i-reach, f.corpus.ArticleOf(i).First); j-- {
		s := f.sentence(j)
		found, others := f.peopleIn(s, sex)
		carried := slices.ContainsFunc(s.words, func(w word) bool { return w.is(personal) && w.is(sex) && !w.quoted })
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
	for from > 0 && (from > p.title.from || p.words[from-1].is(definite|honorific)) {
		from--
	}
	if slices.ContainsFunc(p.words[:from], func(w word) bool { return w.is(personal) && !w.quoted }) {
		return false
	}
	first := slices.IndexFunc(p.words, func(w word) bool { return w.Paused() })
	return from == 0 || from == first && p.words[0].Stop() || p.at(from-1).Is(term.Speech) && p.words[from-1].Paused() || p.at(p.name.to).Is(term.Speech)
}

// peopleIn returns the first person outside quotations who may be of a gender,
// and whether there may be others.
func (f *Finder) peopleIn(s *sentence, sex class) (found *Referent, others bool) {
	named := make([]bool, len(s.words))
	for _, name := range s.names {
		p, ok := s.person(name)
		if !ok || s.words[name.from].quoted || name.len() == 1 && s.has(name, place) {
			continue
		}
		for _, r := range []run{name, p.title, p.role} {
			for n := r.from; n < r.to; n++ {
				named[n] = true
			}
		}
		who, several := f.called(s.index, s.words[name.to-1].Term())
		if p.parts(p.name) > 1 && (who == nil || s.find(p.name, who.Terms[0]) < 0) && p.sure {
			who = p.referent(name.to - 1)
		}
		switch {
		case who == nil || !who.sure:
			others = others || several || p.sure || name.from == 0 || p.parts(p.name) == 2 || s.at(name.to).Is(term.Speech)
		case !who.Person || who.gender&^sex != 0:
		case found == nil:
			found, others = who, others || !p.isSubject()
		default:
			others = others || !slices.Equal(who.Terms, found.Terms)
		}
	}
	for n, w := range s.words {
		others = others || w.is(role) && !named[n] && !w.quoted && (w.class&gender == 0 || w.is(sex))
	}
	return found, others
}
