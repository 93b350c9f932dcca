package date

import (
	"strings"
	"sync"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

type word struct {
	entry
	start, end int32
	role       term.Role
}

func (w word) has(role term.Role) bool { return w.role&role != 0 }

// sentence is a text with its words looked up.
type sentence struct {
	*lexicon
	// around is the part of its article that is near it.
	text, around string
	// previous is the sentence before it.
	previous string
	words    []word
	// classes is the union of those of its words.
	classes class
	// today is the article's day, or zero.
	today  time.Time
	quoted bool
}

// spare holds released sentences, for the room that their words have.
var spare = sync.Pool{New: func() any { return new(sentence) }}

func (s *sentence) release() {
	*s = sentence{words: s.words[:0]}
	spare.Put(s)
}

// unread returns sentence i with none of its words looked up.
func unread(c *corpus.Corpus, i int32) *sentence {
	s := spare.Get().(*sentence)
	s.lexicon, s.today, s.quoted = lexicons(c.Language(i)), c.ArticleOf(i).Day, c.Sentences[i].Flags&read.Quoted != 0
	const reach = 8 << 10 // bytes
	whole := c.ArticleOf(i).Text
	text, at := c.Text(i)
	s.text, s.around = text, whole[max(at-reach, 0):min(at+reach, len(whole))]
	return s
}

// sentenceOf looks up the words of sentence i.
func sentenceOf(c *corpus.Corpus, i int32) *sentence {
	s := unread(c, i)
	if c.Position(i) > 0 {
		s.previous, _ = c.Text(i - 1)
	}
	s.lookUp(c.Tokens.Row(i))
	// A report may be published after the day on which it was written.
	const longestDelay = 3 * 24 * time.Hour
	if s.classes&(dayName|weekdayName|dayPart) != 0 {
		if written := dayAbove(c, c.Sentences[i].Article, clutter.Dateline); !written.IsZero() && written.Sub(s.today).Abs() <= longestDelay {
			s.today = written
		}
	}
	return s
}

func (s *sentence) lookUp(tokens []corpus.Token) {
	for _, t := range tokens {
		e := s.look(t.In(s.text))
		if s.capitalMonths && !t.Capital() {
			e.class &^= monthName
		}
		s.words = append(s.words, word{e, int32(t.Start()), int32(t.End()), t.Role()})
		s.classes |= e.class
	}
}

// at returns word n, or an empty word outside the sentence.
func (s *sentence) at(n int) word {
	if n < 0 || n >= len(s.words) {
		return word{}
	}
	return s.words[n]
}

func (s *sentence) spelling(n int) string { return s.text[s.at(n).start:s.at(n).end] }

// gap returns what stands between word n and the one before, without spaces.
func (s *sentence) gap(n int) string {
	if n <= 0 || n >= len(s.words) || s.words[n].start < s.words[n-1].end {
		return ""
	}
	if gap := s.text[s.words[n-1].end:s.words[n].start]; gap != " " {
		return strings.TrimSpace(gap)
	}
	return ""
}

// before returns the word that precedes word n with no punctuation between them.
func (s *sentence) before(n int) word {
	if !s.joined(n) {
		return word{}
	}
	return s.at(n - 1)
}

// after returns the word that follows word n with no punctuation between them.
func (s *sentence) after(n int) word {
	if !s.joined(n + 1) {
		return word{}
	}
	return s.at(n + 1)
}

func (s *sentence) joined(n int) bool {
	gap := s.gap(n)
	return gap == "" || !s.at(n).has(term.Paused) && (gap == "." || gap == "-")
}
