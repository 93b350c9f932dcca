package summarize

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// job is the making of one summary.
type job struct {
	options Options
	corpus  *corpus.Corpus
	// languages are those of the story text, the most used first.
	languages []string
	// numbers gives each article's index in the caller's input, ascending. A
	// story's job has only some of them.
	numbers []int
	// pinnedApart holds the pins that are not story sentences.
	pinnedApart []place
}

// place is a span of one of the job's articles.
type place struct{ article, span int32 }

// read checks the options and reads the articles.
func (s *Summarizer) read(ctx context.Context, articles []Article, options Options) (*job, error) {
	language, err := options.check()
	if err != nil {
		return nil, err
	}
	bytes := size(articles)
	if bytes > maxBytes {
		return nil, ErrTooLarge
	}
	inputs, numbers := make([]corpus.Input, len(articles)), make([]int, len(articles))
	for i, a := range articles {
		numbers[i] = i
		inputs[i] = corpus.Input{
			Input:     read.Input{Text: a.Text, Title: a.Title, Language: language, Headings: a.Headings, Levels: a.Levels, Captions: a.Captions},
			Published: a.Published, Pages: a.Pages, Known: a.Known, Keep: a.Keep, Story: a.Story,
		}
	}
	c, err := annotate.Read(ctx, inputs, s.cache(bytes))
	if err != nil {
		return nil, err
	}
	return newJob(c, numbers, options)
}

func newJob(c *corpus.Corpus, numbers []int, options Options) (*job, error) {
	if c.Sources == 0 {
		return nil, ErrNoText
	}
	return &job{options: options, corpus: c, languages: languagesOf(c), numbers: numbers}, nil
}

func (j *job) placeOf(sentence int32) place {
	s := &j.corpus.Sentences[sentence]
	return place{s.Article, s.Span}
}

// text returns a span's display text.
func (j *job) text(p place) string {
	a := &j.corpus.Articles[p.article]
	span := a.Doc.Spans[p.span]
	return read.Display(a.Text[span.Start:span.End])
}
