// Package annotate gives the one document that ranking, matching and choosing read:
// a corpus whose names, references, dates and figures are each found once.
//
// Those of a sentence are found when it is first read. A summary reads a few hundred
// sentences however long its input is, and annotating all of them takes several times
// as long as everything else. BenchmarkAnnotateAll shows it.
package annotate

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Read builds a corpus, marks its names, and dates its articles by their datelines.
func Read(ctx context.Context, inputs []corpus.Input, cache *term.Cache) (*corpus.Corpus, error) {
	c, err := corpus.Build(ctx, inputs, cache)
	if err != nil {
		return nil, err
	}
	entity.MarkNames(c)
	date.FromDatelines(c)
	return c, nil
}

// Document is an annotated corpus. It is not safe for concurrent use, and the caller
// must not change what it returns.
type Document struct {
	*corpus.Corpus
	*corpus.Index

	finder    *entity.Finder
	sentences sparse.Memo[sentence]
}

// sentence holds the annotations of one. Each is nil until it has been found.
type sentence struct {
	view    corpus.View
	figures []figure.Figure
	time    *date.Setting
	styles  *lang.Style
}

// New annotates a corpus whose strays have been left out.
func New(c *corpus.Corpus) *Document {
	d := &Document{Corpus: c, Index: c.NewIndex(), sentences: sparse.Memo[sentence]{}}
	d.finder = entity.NewFinder(c, d.Index, d.View)
	return d
}

func (d *Document) sentence(i int32) *sentence {
	return d.sentences.Get(i, func(i int32) *sentence { return &sentence{view: d.Corpus.View(i)} })
}

// View returns the words of sentence i.
func (d *Document) View(i int32) *corpus.View { return &d.sentence(i).view }

// Figures returns those of sentence i, in order.
func (d *Document) Figures(i int32) []figure.Figure {
	if d.Sentences[i].Holds&(term.Number|term.Scale) == 0 {
		return nil
	}
	s := d.sentence(i)
	if s.figures == nil {
		s.figures = figure.Append([]figure.Figure{}, &s.view)
	}
	return s.figures
}

// Time returns the dates and the tense of sentence i.
func (d *Document) Time(i int32) *date.Setting {
	s := d.sentence(i)
	if s.time == nil {
		s.time = date.SettingOf(d.Corpus, &s.view)
	}
	return s.time
}

// Styles returns those of all the phrases of sentence i.
func (d *Document) Styles(i int32) lang.Style {
	s := d.sentence(i)
	if s.styles == nil {
		s.styles = new(lang.Style)
		for n := range s.view.Words {
			style, _ := s.view.Phrase(n)
			*s.styles |= style
		}
	}
	return *s.styles
}

// Mentions returns the words of sentence i that lean on something said elsewhere, in order.
func (d *Document) Mentions(i int32) []entity.Mention { return d.finder.Mentions(i) }
