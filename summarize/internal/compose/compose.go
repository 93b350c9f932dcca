// Package compose makes chosen sentences read as one text. It puts them in order,
// cuts openings that answer a sentence not shown, adds notes in square brackets,
// and says what is still wrong with each, so that selection can choose again.
package compose

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Composer composes the summaries of one corpus. It is not safe for concurrent use.
type Composer struct {
	*annotate.Document
	ranking      *rank.Ranking
	matcher      *match.Matcher
	period       period
	places       map[int32]*place
	similarities map[[2]int32]float32
	readers      []*reader // each has read one more sentence than the last
	best         []float64 // by article, its highest score once asked for
	// plain is set when sentences are shown as they stand.
	plain bool
}

// New returns a composer. A plain one shows sentences as they stand.
func New(d *annotate.Document, m *match.Matcher, r *rank.Ranking, plain bool) *Composer {
	first, last := d.Days()
	return &Composer{
		Document: d, ranking: r, matcher: m, period: period{first, last}, plain: plain,
		places: map[int32]*place{}, similarities: map[[2]int32]float32{}, best: make([]float64, len(d.Articles)),
	}
}

// Line is a sentence in its place in a summary.
type Line struct {
	Sentence int32
	Display  string
	// Words is the length of Display.
	Words int
	Notes []Note
	// Doubt is how likely it is to lean on something not introduced, from 0 to 1.
	Doubt float32

	cuts []edit
	// closer ends a quotation whose rest is not shown.
	closer string
}

// Annotate gives each sentence the notes that it needs after those before it.
// It stops short if the context ends.
func (k *Composer) Annotate(ctx context.Context, ordered []int32) []Line {
	lines, r := make([]Line, len(ordered)), k.newReader()
	var quotes segment.Quotes
	for n, i := range ordered {
		if ctx.Err() != nil {
			return lines[:n]
		}
		if !r.follows(i) {
			quotes = segment.NewQuotes(k.Language(i))
		}
		lines[n] = r.read(i)
		text, _ := k.Text(i)
		opens := k.Sentences[i].Flags&read.OpensParagraph != 0
		if quotes.Scan(text, opens).Unclosed && (n+1 == len(ordered) || !r.follows(ordered[n+1])) {
			lines[n].closer = quotes.Closer()
		}
		k.show(&lines[n])
	}
	return lines
}

// Alone says how well sentence i reads with nothing before it, from 0 to 1.
func (k *Composer) Alone(i int32) float32 {
	line, _ := k.after(nil).look(i)
	return (1 - line.Doubt) * (1 - 0.5*fitted.Flag(k.isFiller(i) || k.Sentences[i].Flags&(read.Aside|read.Quoted) != 0))
}

// after returns a reader who has read some sentences.
func (k *Composer) after(others []int32) *reader {
	if k.readers == nil {
		k.readers = []*reader{k.newReader()}
	}
	for n, j := range others {
		if n+1 == len(k.readers) || k.readers[n+1].shown[n] != j {
			next := *k.readers[n]
			next.shown, next.met = slices.Clone(next.shown), slices.Clone(next.met)
			next.read(j)
			k.readers = append(k.readers[:n+1], &next)
		}
	}
	return k.readers[len(others)]
}

// Needs returns the sentence that must come right before sentence i, or -1 if
// there is none or a cut or a note does its work.
func (k *Composer) Needs(i int32) int32 {
	s := &k.Sentences[i]
	if s.Needs < 0 || k.plain {
		return s.Needs
	}
	leans := k.ArticleOf(i).Doc.Spans[s.Span].Leans
	if leans&read.LeansLink != 0 && k.opener(i) > 0 {
		leans &^= read.LeansLink
	}
	if leans == read.LeansPronoun {
		mentions := k.Mentions(i)
		at := slices.IndexFunc(mentions, func(m entity.Mention) bool { return m.Form == entity.Pronoun })
		if at >= 0 && mentions[at].Referent != nil {
			return -1
		}
	}
	if leans == 0 {
		return -1
	}
	return s.Needs
}
