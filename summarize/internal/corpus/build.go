package corpus

import (
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// parallelBytes is the text that is worth one more core. For less, starting a
// goroutine costs more than it saves.
const parallelBytes = 128 << 10

// cores is how many cores to use on so many bytes of text.
func cores(bytes int) int { return min(runtime.GOMAXPROCS(0), 1+bytes/parallelBytes) }

// pollEvery is the number of sentences between looks at the context.
const pollEvery = 256

// Cancelled reports, on every so many values of a loop's counter, whether the
// context has ended.
func Cancelled[T int | int32](ctx context.Context, i T) bool {
	return i%pollEvery == 0 && ctx.Err() != nil
}

// Build reads the inputs, numbers their terms and finds the reprints.
func Build(ctx context.Context, inputs []Input, cache *term.Cache) (*Corpus, error) {
	docs, err := readAll(ctx, inputs)
	if err != nil {
		return nil, err
	}
	c := &Corpus{Articles: make([]Article, len(inputs)), cache: cache}
	for i, in := range inputs {
		c.Articles[i] = Article{Input: in, Doc: docs[i]}
		if year, month, day := in.Published.Date(); !in.Published.IsZero() {
			c.Articles[i].Day = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		}
	}
	c.OnlyClutter = lacksStory(c.Articles)
	return c, c.fill(ctx, c.scanned(ctx))
}

// Subset returns the corpus of some of the articles, without reading them again.
func (c *Corpus) Subset(ctx context.Context, articles []int) (*Corpus, error) {
	part := &Corpus{Articles: make([]Article, len(articles)), cache: c.cache}
	for i, index := range articles {
		a := &c.Articles[index]
		part.Articles[i] = Article{Input: a.Input, Doc: a.Doc, Day: a.Day}
	}
	if part.OnlyClutter = lacksStory(part.Articles); part.OnlyClutter != c.OnlyClutter {
		return part, part.fill(ctx, part.scanned(ctx))
	}
	return part, part.fill(ctx, c.copied(ctx, articles))
}

func lacksStory(articles []Article) bool {
	return !slices.ContainsFunc(articles, func(a Article) bool {
		return !a.Known && slices.ContainsFunc(a.Doc.Spans, func(s read.Span) bool { return s.Label == read.Story })
	})
}

// fill gives the articles their sentences, and then compares them.
func (c *Corpus) fill(ctx context.Context, sentences source) error {
	bytes := 0
	for i := range c.Articles {
		bytes += len(c.Articles[i].Text)
	}
	words := c.wordsAtMost(bytes)
	b := newBuilder(c, words)
	if cores(bytes) > 1 {
		sentences.drainAhead(words, b.add)
	} else {
		sentences.drain(words, b.add)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.begin(int32(len(c.Articles)))
	for i := range int32(len(c.Articles)) {
		c.Articles[i].Headline = c.Keywords(c.Title(i), i)
	}
	c.findCopies(ctx)
	c.findRepeats(ctx)
	c.countSources()
	c.discountRepeats()
	return ctx.Err()
}

// wordsAtMost guesses high at the number of tokens, so that they are allocated
// once. They are most of a large corpus's memory, so that is measured by a sample.
func (c *Corpus) wordsAtMost(bytes int) int {
	const large, bytesPerWord = 4 << 20, 5.5
	const sampleEvery, margin = 61, 1.02 // sentences
	if bytes < large {
		return int(float64(bytes) / bytesPerWord)
	}
	var words []term.Word
	var sentences, storyBytes, sampleBytes, sampleWords int
	for i := range c.Articles {
		a := &c.Articles[i]
		for _, span := range a.Doc.Spans {
			if span.Label != read.Story && !c.OnlyClutter {
				continue
			}
			text := a.Text[span.Start:span.End]
			text = text[:min(len(text), longestScanned)]
			if sentences%sampleEvery == 0 {
				words, _ = c.cache.Split(words[:0], text, a.Doc.Language)
				sampleBytes, sampleWords = sampleBytes+len(text), sampleWords+len(words)
			}
			sentences, storyBytes = sentences+1, storyBytes+len(text)
		}
	}
	return batchRoom + int(margin*float64(sampleWords)*float64(storyBytes)/float64(sampleBytes+1))
}

func readAll(ctx context.Context, inputs []Input) ([]read.Doc, error) {
	texts, docs, size := make([]read.Input, len(inputs)), make([]read.Doc, len(inputs)), 0
	for i, in := range inputs {
		texts[i], size = in.Input, size+len(in.Text)
	}
	workers := cores(size)
	share := func(worker int) (err error) {
		for i := worker; i < len(texts) && err == nil; i += workers {
			docs[i], err = read.Article(ctx, texts[i])
		}
		return err
	}
	var group errgroup.Group
	for worker := 1; worker < workers; worker++ {
		group.Go(func() error { return share(worker) })
	}
	if own, others := share(0), group.Wait(); own != nil || others != nil {
		return nil, ctx.Err()
	}
	read.Across(texts, docs)
	return docs, nil
}

// discountRepeats takes the words of repeats out of the counts of uses.
func (c *Corpus) discountRepeats() {
	c.used = len(c.Tokens.Items)
	for i := range int32(len(c.Sentences)) {
		if !c.Sentences[i].Repeat {
			continue
		}
		for _, token := range c.Tokens.Row(i) {
			c.usage[token.Term()].count--
		}
		c.used -= len(c.Tokens.Row(i))
	}
}
