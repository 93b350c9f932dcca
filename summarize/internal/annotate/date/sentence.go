package date

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// sentence is a sentence with what dates its words.
type sentence struct {
	*corpus.View
	// around is the part of its article that is near it, and previous the sentence before it.
	around, previous string
	// today is the article's day, or zero.
	today  time.Time
	quoted bool
}

func sentenceOf(c *corpus.Corpus, v *corpus.View) *sentence {
	const reach = 8 << 10 // bytes
	a, i := &c.Articles[v.Article], v.Sentence
	s := &sentence{View: v, today: a.Day, quoted: c.Sentences[i].Flags&read.Quoted != 0}
	s.around = a.Text[max(v.Offset-reach, 0):min(v.Offset+reach, len(a.Text))]
	if c.Position(i) > 0 {
		s.previous, _ = c.Text(i - 1)
	}
	// A report may be published after the day on which it was written.
	const longestDelay = 3 * 24 * time.Hour
	if slices.ContainsFunc(v.Words, func(w corpus.Word) bool { return w.HasDate(lang.DateDay | lang.DateWeekday | lang.DateDayPart) }) {
		if written := dayAbove(c, v.Article, clutter.Dateline); !written.IsZero() && written.Sub(s.today).Abs() <= longestDelay {
			s.today = written
		}
	}
	return s
}

// before returns the word that precedes word n with no punctuation between them.
func (s *sentence) before(n int) corpus.Word {
	if !s.joined(n) {
		return s.At(-1)
	}
	return s.At(n - 1)
}

// after returns the word that follows word n with no punctuation between them.
func (s *sentence) after(n int) corpus.Word {
	if !s.joined(n + 1) {
		return s.At(-1)
	}
	return s.At(n + 1)
}

// joined also passes over the stop of "Nov. 4".
func (s *sentence) joined(n int) bool { return s.Joined(n) || s.Mark(n) == "." && n < len(s.Words) }
