package history

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// cue is the set of a lexicon's history lists that hold a word.
type cue uint16

const (
	count cue = 1 << iota
	money
	locative
	conjunction
	running
	guess
	former
	total
	apart
	further
)

type entry struct {
	cue   cue
	label string
}

var lexicons = lang.Derive(func(l *lang.Language) map[string]entry {
	entries := map[string]entry{}
	for bit, section := range []string{"count", "money", "place", "and", "running", "guess", "former", "total", "apart", "further"} {
		for word, name := range l.Words("history " + section) {
			entries[word] = entry{entries[word].cue | 1<<bit, name}
		}
	}
	return entries
})

// sentence is a story sentence with its words looked up.
type sentence struct {
	tokens  []corpus.Token
	text    string
	entries map[string]entry
}

func (t *Tracker) sentence(i int32) sentence {
	text, _ := t.corpus.Text(i)
	return sentence{t.corpus.Tokens.Row(i), text, lexicons(t.corpus.Language(i))}
}

func (s *sentence) entry(n int) entry {
	var buffer [32]byte
	return s.entries[string(lang.AppendLower(buffer[:0], s.tokens[n].In(s.text)))]
}

// find returns the first word of a range that has a cue and is no name, or -1.
func (s *sentence) find(c cue, from, to int) int {
	for n := max(from, 0); n < min(to, len(s.tokens)); n++ {
		if s.entry(n).cue&c != 0 && !s.tokens[n].Is(term.Name|term.Month) {
			return n
		}
	}
	return -1
}

// clause bounds the words between the pauses on each side of a figure.
func (s *sentence) clause(f *figure.Figure) (from, to int) {
	for from = f.First; from > 0 && !s.tokens[from].Paused(); from-- {
	}
	for to = f.Last + 1; to < len(s.tokens) && !s.tokens[to].Paused(); to++ {
	}
	return from, to
}

// continues reports whether word n goes on with a name that the one before is part of.
// A possessive ends a name.
func (s *sentence) continues(n int) bool {
	return n > 0 && n < len(s.tokens) && s.tokens[n].Name() && s.tokens[n-1].Name() && !s.tokens[n].Paused() &&
		!strings.ContainsAny(s.text[s.tokens[n-1].Start():s.tokens[n].Start()], "'’")
}
