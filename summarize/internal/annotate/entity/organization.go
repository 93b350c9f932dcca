package entity

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// initials adds the initials at word n, unless they are familiar or are being defined.
func (f *Finder) initials(s *sentence, n int, mentions []Mention) []Mention {
	w := s.Words[n]
	inCode := (s.Gap(n+1) == "-" || s.Gap(n+1) == ".") && s.At(n+1).Is(term.Number) || s.Gap(n+1) == "/" || s.Gap(n) == "/"
	if w.HasName(lang.NameInitials|lang.NamePlace) || inCode || segment.AllCaps(s.Text) {
		return mentions
	}
	m := s.mention(Initials, run{n, n + 1}, 0.7)
	if m.Referent = f.spelledOut(s, n); m.Referent == nil {
		m.Doubt, m.Terms = 0.1, []int32{w.Term()} // its article saw no need to explain it
	} else if m.Referent.Name.Sentence == s.Sentence || strings.HasSuffix(s.Gap(n), "(") {
		return mentions
	}
	return append(mentions, m)
}

// spelledOut looks for the name that initials stand for, in the sentences up to
// their first use in this article, and then at their first uses in others.
func (f *Finder) spelledOut(s *sentence, n int) *Referent {
	const reach = 6 // sentences
	t, letters := s.Words[n].Term(), s.Spelling(n)
	first := s.Sentence
	if own := f.inArticle(s.Sentence, t); len(own) > 0 {
		first = own[0]
	}
	places := []int32{s.Sentence}
	for j := first; j >= max(first-reach, f.corpus.ArticleOf(first).First); j-- {
		places = append(places, j)
	}
	holders := f.index.Holders(t)
	for _, j := range append(places, holders[:min(len(holders), reach)]...) {
		if f.corpus.Sentences[j].Known && f.corpus.SourceOf(j) != f.corpus.SourceOf(s.Sentence) {
			continue
		}
		other := f.sentence(j)
		for _, name := range other.longNames() {
			defined := other.At(name.to).Term() == t && strings.Contains(other.Gap(name.to), "(")
			for ; name.len() > 1; name.from++ {
				if other.abbreviates(name, letters, defined) && !other.has(run{name.from, name.from + 1}, lang.NameCompany) {
					return other.thing(name)
				}
			}
		}
	}
	return nil
}

// longNames lists the names, and those that words such as "of" make of several.
func (s *sentence) longNames() []run {
	names := slices.Clone(s.names)
	for k, name := range s.names {
		for _, next := range s.names[k+1:] {
			between := s.Words[name.to:next.from]
			linked := len(between) > 0 && len(between) <= 2 && !slices.ContainsFunc(between, func(w corpus.Word) bool { return !w.Stop() })
			if !linked || next.to-name.from > longestRole+2 || !s.follows(name.to) || !s.follows(next.from) {
				break
			}
			name.to = next.to
			names = append(names, name)
		}
	}
	return names
}

// abbreviates reports whether letters are the initials of a name, with or without
// its small words. Where brackets define them, they may be any of its letters.
func (s *sentence) abbreviates(name run, letters string, defined bool) bool {
	var all, main []rune
	for n := name.from; n < name.to; n++ {
		initial := segment.FirstRune(strings.ToUpper(s.Spelling(n)))
		if all = append(all, initial); s.Words[n].Name() {
			main = append(main, initial)
		}
	}
	if !s.Words[name.from].Name() || s.Words[name.from].HasName(lang.NameGiven) && !defined {
		return false
	}
	if (string(all) == letters || string(main) == letters) && len(letters) > 2 { // two match by chance
		return true
	}
	rest := strings.ToUpper(s.Text[s.Words[name.from].Start():s.Words[name.to-1].Bare])
	for _, letter := range letters {
		var found bool
		if _, rest, found = strings.Cut(rest, string(letter)); !found {
			return false
		}
	}
	return defined && main[0] == segment.FirstRune(letters) && len(main) <= len(letters)+1
}

// thing describes what a name names. Its terms show that a reader has met it.
func (s *sentence) thing(name run) *Referent {
	r := &Referent{Name: s.phrase(name)}
	r.Name.Common = false
	for _, w := range s.Words[name.from:name.to] {
		if w.Name() && !w.HasName(lang.NameCompany) {
			r.Terms = append(r.Terms, w.Term())
		}
	}
	if r.Terms == nil {
		r.Terms = []int32{s.Words[name.from].Term()}
	}
	return r
}
