package toll

import (
	"slices"
	"strconv"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// cue is the set of a lexicon's toll lists that hold a word.
type cue uint8

const (
	count cue = 1 << iota
	locative
	running
	guess
	former
)

type entry struct {
	cue  cue
	kind string
}

var lexicons = lang.Derive(func(l *lang.Language) map[string]entry {
	entries := map[string]entry{}
	for bit, section := range []string{"count", "place", "running", "guess", "former"} {
		for word, kind := range l.Words("toll " + section) {
			entries[word] = entry{entries[word].cue | 1<<bit, kind}
		}
	}
	return entries
})

// sentence is a story sentence whose words can be looked up.
type sentence struct {
	tokens   []corpus.Token
	text     string
	language *lang.Language
	entries  map[string]entry
}

func (t *Tracker) sentence(i int32) sentence {
	text, _ := t.corpus.Text(i)
	return sentence{t.corpus.Tokens.Row(i), text, t.corpus.Language(i), lexicons(t.corpus.Language(i))}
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

// kind names what a figure counts, or is empty if that is not followed.
func (s *sentence) kind(f *figure.Figure, clauseEnd int) string {
	const reach = 5 // words
	if f.Toll() {
		return f.Unit
	}
	at := s.find(count, f.Last+1, min(f.Last+reach, clauseEnd))
	if f.Kind != figure.Count || f.Unit != "" || at < 0 || slices.ContainsFunc(s.tokens[f.Last+1:at], func(t corpus.Token) bool { return t.Is(term.Number) }) {
		return ""
	}
	return s.entry(at).kind
}

// recalls reports whether the words before a place name a year before the given one.
func (s *sentence) recalls(year, end int) bool {
	return slices.ContainsFunc(s.tokens[:end], func(t corpus.Token) bool {
		if !t.Is(term.Number) {
			return false
		}
		n, _ := strconv.Atoi(t.In(s.text))
		return n >= 1500 && n < year
	})
}

// Early is how many sentences a report takes to give its own toll.
const Early = 4

// read returns a figure of sentence i as a toll, if it is given as a present fact of the story.
func (t *Tracker) read(i int32, f *figure.Figure) (Reading, bool) {
	const reach = 6 // words
	s, day := t.sentence(i), t.corpus.ArticleOf(i).Day
	from, to := s.clause(f)
	r := Reading{Sentence: i, Day: day, Figure: *f, Kind: s.kind(f, to)}
	// "Another 120 are missing" is no part of the dead before it.
	if r.Kind == "" || f.Partial && r.Kind == figure.Dead || s.find(guess, from, min(f.Last+reach, to)) >= 0 {
		return r, false
	}
	if !f.Toll() && t.corpus.Position(i) >= Early { // further down, such a count is mostly background
		return r, false
	}
	if old := s.find(former, 0, to); old >= 0 && s.find(running, old, f.First) < 0 || s.recalls(t.first.Year(), f.First) {
		return r, false
	}
	// "The 40 people killed" are known already, and so no new incident's.
	sense, _ := s.language.Senses().Of(s.tokens[max(f.First-1, 0)].In(s.text), "")
	total := s.find(running, from, to) >= 0 || sense.Use&lang.Determiner != 0
	for _, d := range date.In(t.corpus, i) {
		switch {
		case d.Spoken || d.Token >= to:
		case t.first.Sub(d.Last()) > longestGap:
			return r, false
		case d.Precision == date.Day && !d.Aside && !total && d.EndToken > f.First-reach:
			r.incident = d.From
		}
	}
	if previous := t.sentence(max(i-1, t.corpus.ArticleOf(i).First)); !total && t.corpus.Position(i) > 0 && previous.recalls(t.first.Year(), len(previous.tokens)) {
		return r, false
	}
	r.places, r.names = s.names()
	return r, true
}

// names returns the last term of each name that is no mere modifier, as "Swedish"
// is in "a Swedish hall". Those after "in" or the like are places.
func (s *sentence) names() (places, others []int32) {
	for n, token := range s.tokens {
		if !token.Name() || n+1 < len(s.tokens) && s.isNoun(n+1) {
			continue
		}
		first := n
		for first > 0 && s.tokens[first-1].Name() && !s.tokens[first].Paused() {
			first--
		}
		const reach = 3 // as in "in the northern Philippines"
		if s.find(locative, first-reach, first) < 0 {
			others = append(others, token.Term())
		} else {
			places = append(places, token.Term())
		}
	}
	return places, others
}

// isNoun reports whether word n may be a noun that the word before it modifies.
func (s *sentence) isNoun(n int) bool {
	spelled := s.tokens[n].In(s.text)
	sense, _ := s.language.Senses().Of(spelled, "")
	verb := s.language.Past(spelled) || sense.Use&lang.Verb != 0
	return !s.tokens[n].Is(term.Stop|term.Paused|term.Calendar|term.Casualty|term.Number) && (!verb || s.tokens[n].Name())
}

// longestGap is the longest silence after which a figure still continues another.
const longestGap = 45 * 24 * time.Hour
