package entity

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// sentence is a sentence whose words have been looked up.
type sentence struct {
	whole    Phrase
	index    int32
	text     string
	language *lang.Language
	words    []word
	names    []run
	// mentions is nil until they are asked for.
	mentions []Mention
}

type word struct {
	corpus.Token
	class class
	// end leaves out a possessive ending, if it has one.
	end    int
	quoted bool
}

// run is the words from one up to another.
type run struct{ from, to int }

func (r run) len() int { return r.to - r.from }

func parse(c *corpus.Corpus, whole Phrase, tokens []corpus.Token) *sentence {
	a := &c.Articles[whole.Article]
	span, language := a.Doc.Spans[whole.Span], a.Doc.Language
	whole.Start, whole.End = int(span.Start), int(span.End)
	text := a.Text[whole.Start:whole.End]
	s := &sentence{whole: whole, index: whole.Sentence, text: text, language: language, words: make([]word, len(tokens))}
	lists, ending := classes(language), language.Possessive()
	quoted, marked := false, false
	for n, token := range tokens {
		w := &s.words[n]
		w.Token, w.end = token, token.End()
		if gap := s.gap(n); gap != " " {
			quoted = quotedAfter(gap, n == 0, quoted)
			marked = marked || quoted
		}
		spelled := token.In(text)
		if !token.Stop() && ending != "" && spelled != "" && spelled[len(spelled)-1] == ending[len(ending)-1] {
			if at := strings.LastIndexAny(spelled[max(len(spelled)-len(ending)-2, 0):], "'’"); at >= 0 {
				spelled = spelled[:max(len(spelled)-len(ending)-2, 0)+at]
				w.end = token.Start() + len(spelled)
			}
		}
		w.class, w.quoted = lists.Get(spelled), quoted
	}
	if !marked && span.Flags&read.Quoted != 0 { // inside a longer quotation
		for n := 0; n < len(s.words) && (n == 0 || !strings.ContainsAny(s.gap(n), `"”'’`)); n++ {
			s.words[n].quoted = true
		}
	}
	s.findNames()
	return s
}

// quotedAfter reports whether a quotation is open after the text between two words.
func quotedAfter(gap string, first, open bool) bool {
	last := strings.LastIndexAny(gap, "\"“”`'‘’")
	if last < 0 {
		return open
	}
	mark, size := utf8.DecodeRuneInString(gap[last:])
	if last == 0 && !first && (mark == '\'' || mark == '’') && size < len(gap) && gap[size] == ' ' {
		return open // the players' union
	}
	return mark == '“' || mark == '`' || mark == '‘' || last+size == len(gap) && (first || len(gap) > size)
}

// at returns a word, or a blank one for a place outside the sentence.
func (s *sentence) at(n int) word {
	if n < 0 || n >= len(s.words) {
		return word{}
	}
	return s.words[n]
}

func (w word) is(c class) bool { return w.class&c != 0 }

func (w word) owns() bool { return w.end < w.End() }

// gap returns what stands between word n and the one before it.
func (s *sentence) gap(n int) string {
	start, end := s.at(n-1).End(), len(s.text)
	if n < len(s.words) {
		end = s.words[n].Start()
	}
	return s.text[min(start, end):end]
}

// follows reports whether word n goes on with the phrase of the one before.
func (s *sentence) follows(n int) bool {
	if n <= 0 || n >= len(s.words) {
		return false
	}
	whole := s.gap(n)
	if whole == " " || whole == "-" {
		return true
	}
	gap := strings.TrimSpace(whole)
	return gap == "" || gap == "." && (s.isInitial(n-1) || s.words[n-1].is(title))
}

// comma reports whether just a comma precedes word n.
func (s *sentence) comma(n int) bool { return n > 0 && strings.TrimSpace(s.gap(n)) == "," }

func (s *sentence) spelling(n int) string { return s.text[s.words[n].Start():s.words[n].end] }

func (s *sentence) isInitial(n int) bool {
	spelled := s.spelling(n)
	return s.words[n].Capital() && (utf8.RuneCountInString(spelled) == 1 || spelled[1] == '.') && strings.HasPrefix(s.gap(n+1), ".")
}

func (s *sentence) isInitials(n int) bool {
	const longest = 7
	spelled := s.spelling(n)
	return len(spelled) > 1 && len(spelled) <= longest && segment.AllCaps(spelled) && !strings.ContainsAny(spelled, ".0123456789")
}

// findNames lists the runs of words that are one name, with any capitalised title.
func (s *sentence) findNames() {
	leadsOn := func(n int) bool {
		return s.follows(n+1) && (s.at(n+1).Name() || s.at(n+1).is(particle) || s.isInitial(n+1))
	}
	opens := func(n int) bool {
		w := s.words[n]
		return w.Name() || (w.Capital() && (w.is(title|given) || s.isInitial(n)) || w.is(particle) && s.at(n+1).Name()) && leadsOn(n)
	}
	for n := 0; n < len(s.words); n++ {
		if !opens(n) {
			continue
		}
		r := run{n, n + 1}
		for s.follows(r.to) && !s.words[r.to-1].owns() && (opens(r.to) || s.continuesGiven(r)) {
			r.to++
		}
		s.names, n = append(s.names, r), r.to-1
	}
}

// continuesGiven reports whether the word after a run is the second half of a
// given name such as "Dae-jung", and not of a word such as "York-based".
func (s *sentence) continuesGiven(r run) bool {
	const longestSyllable = 5
	last, next := s.words[r.to-1], s.words[r.to]
	return s.gap(r.to) == "-" && r.len() > 1 && !last.is(place|body|title) && !next.Is(term.Stop|term.Number) &&
		len(s.spelling(r.to-1)) <= longestSyllable && len(s.spelling(r.to)) <= longestSyllable &&
		!s.language.Past(s.spelling(r.to)) && !s.words[r.to-2].is(given)
}

// has reports whether any word of a run has one of the classes.
func (s *sentence) has(r run, c class) bool { return s.classes(r)&c != 0 }

func (s *sentence) classes(r run) (all class) {
	for _, w := range s.words[r.from:r.to] {
		all |= w.class
	}
	return all
}

// find returns the place of a term in a run, or -1.
func (s *sentence) find(r run, t int32) int {
	for n := r.from; n < r.to; n++ {
		if s.words[n].Term() == t {
			return n
		}
	}
	return -1
}

// parts counts the words of a run, with hyphenated words and particles joined to the next.
func (s *sentence) parts(r run) (count int) {
	for n := r.from; n < r.to; n++ {
		if n == r.to-1 || s.gap(n+1) != "-" && !s.words[n].is(particle) && !s.isInitial(n) {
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
	end := s.words[r.to-1].end
	if rest := s.text[end:]; len(rest) > 1 && rest[0] == '.' && (s.isInitial(r.to-1) || s.words[r.to-1].is(title|company) && s.follows(r.to)) {
		end++
	}
	p := s.whole
	p.Start, p.End = p.Start+s.words[r.from].Start(), p.Start+end
	p.Common = r.from == 0 && s.words[0].is(role|modifier) && !s.at(1).Capital()
	return p
}
