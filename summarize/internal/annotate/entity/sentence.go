package entity

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// sentence is a sentence with its names.
type sentence struct {
	*corpus.View
	names []run
	// mentions is nil until they are asked for.
	mentions []Mention
}

// run is the words from one up to another.
type run struct{ from, to int }

func (r run) len() int { return r.to - r.from }

func parse(v *corpus.View) *sentence {
	s := &sentence{View: v}
	s.findNames()
	return s
}

// follows reports whether word n goes on with the phrase of the one before.
func (s *sentence) follows(n int) bool {
	return s.Joined(n) || n > 0 && n < len(s.Words) && s.Mark(n) == "." && (s.isInitial(n-1) || s.Words[n-1].HasName(lang.NameTitle))
}

// comma reports whether just a comma precedes word n.
func (s *sentence) comma(n int) bool { return n > 0 && s.Mark(n) == "," }

func (s *sentence) isInitial(n int) bool {
	spelled := s.Spelling(n)
	return s.Words[n].Capital() && (utf8.RuneCountInString(spelled) == 1 || spelled[1] == '.') && strings.HasPrefix(s.Gap(n+1), ".")
}

func (s *sentence) isInitials(n int) bool {
	const longest = 7
	spelled := s.Spelling(n)
	return len(spelled) > 1 && len(spelled) <= longest && segment.AllCaps(spelled) && !strings.ContainsAny(spelled, ".0123456789")
}

// findNames lists the runs of words that are one name, with any capitalised title.
func (s *sentence) findNames() {
	leadsOn := func(n int) bool {
		return s.follows(n+1) && (s.At(n+1).Name() || s.At(n+1).HasName(lang.NameParticle) || s.isInitial(n+1))
	}
	opens := func(n int) bool {
		w := s.Words[n]
		titles := w.Capital() && (w.HasName(lang.NameTitle|lang.NameGiven) || s.isInitial(n))
		joins := w.HasName(lang.NameParticle) && s.At(n+1).Name()
		return w.Name() || (titles || joins) && leadsOn(n)
	}
	for n := 0; n < len(s.Words); n++ {
		if !opens(n) {
			continue
		}
		r := run{n, n + 1}
		for s.follows(r.to) && !s.Words[r.to-1].Owns() && (opens(r.to) || s.continuesGiven(r)) {
			r.to++
		}
		s.names, n = append(s.names, r), r.to-1
	}
}

// continuesGiven reports whether the word after a run is the second half of a
// given name such as "Dae-jung", and not of a word such as "York-based".
func (s *sentence) continuesGiven(r run) bool {
	const longestSyllable = 5
	last, next := s.Words[r.to-1], s.Words[r.to]
	if s.Gap(r.to) != "-" || r.len() < 2 || s.Words[r.to-2].HasName(lang.NameGiven) {
		return false
	}
	syllables := max(len(s.Spelling(r.to-1)), len(s.Spelling(r.to))) <= longestSyllable
	return syllables && !last.HasName(lang.NamePlace|lang.NameBody|lang.NameTitle) && !next.Is(term.Stop|term.Number) && !next.Past()
}

// has reports whether any word of a run has one of the classes.
func (s *sentence) has(r run, c lang.NameList) bool { return s.classes(r)&c != 0 }

func (s *sentence) classes(r run) (all lang.NameList) {
	for _, w := range s.Words[r.from:r.to] {
		all |= w.Names
	}
	return all
}

// find returns the place of a term in a run, or -1.
func (s *sentence) find(r run, t int32) int {
	for n := r.from; n < r.to; n++ {
		if s.Words[n].Term() == t {
			return n
		}
	}
	return -1
}

// parts counts the words of a run, with hyphenated words and particles joined to the next.
func (s *sentence) parts(r run) (count int) {
	for n := r.from; n < r.to; n++ {
		if n == r.to-1 || s.Gap(n+1) != "-" && !s.Words[n].HasName(lang.NameParticle) && !s.isInitial(n) {
			count++
		}
	}
	return count
}

// phrase returns a run as a part of its article. It is empty if the run is.
func (s *sentence) phrase(r run) Phrase {
	if r.len() <= 0 {
		return Phrase{}
	}
	end := int(s.Words[r.to-1].Bare)
	if rest := s.Text[end:]; len(rest) > 1 && rest[0] == '.' && (s.isInitial(r.to-1) || s.Words[r.to-1].HasName(lang.NameTitle|lang.NameCompany) && s.follows(r.to)) {
		end++
	}
	p := Phrase{Article: s.Article, Span: s.Span, Sentence: s.Sentence, Start: s.Offset + s.Words[r.from].Start(), End: s.Offset + end}
	p.Common = r.from == 0 && s.Words[0].HasName(lang.NameRole|lang.NameModifier) && !s.At(1).Capital()
	return p
}
