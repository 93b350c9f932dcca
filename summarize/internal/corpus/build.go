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
	return c, c.fill(ctx, func(b *builder, article int32) { b.scan(ctx, article) })
}

// Subset returns the corpus of some of the articles, without reading them again.
func (c *Corpus) Subset(ctx context.Context, articles []int) (*Corpus, error) {
	part := &Corpus{Articles: make([]Article, len(articles)), cache: c.cache}
	for i, index := range articles {
		a := &c.Articles[index]
		part.Articles[i] = Article{Input: a.Input, Doc: a.Doc, Day: a.Day}
	}
	part.OnlyClutter = lacksStory(part.Articles)
	return part, part.fill(ctx, func(b *builder, article int32) {
		if part.OnlyClutter == c.OnlyClutter {
			b.copy(ctx, article, c, &c.Articles[articles[article]])
		} else {
			b.scan(ctx, article)
		}
	})
}

func lacksStory(articles []Article) bool {
	return !slices.ContainsFunc(articles, func(a Article) bool {
		return !a.Known && slices.ContainsFunc(a.Doc.Spans, func(s read.Span) bool { return s.Label == read.Story })
	})
}

// fill gives the articles their sentences, and then compares them.
func (c *Corpus) fill(ctx context.Context, addSentences func(b *builder, article int32)) error {
	b := newBuilder(c)
	for i := range int32(len(c.Articles)) {
		c.Articles[i].First, c.Articles[i].End = int32(len(c.Sentences)), int32(len(c.Sentences))
		if addSentences(b, i); ctx.Err() != nil {
			return ctx.Err()
		}
		b.divide(i)
	}
	for i := range int32(len(c.Articles)) {
		a := &c.Articles[i]
		a.Headline, a.Opening = c.Keywords(c.Title(i), i), c.findOpening(a)
	}
	c.findCopies(ctx)
	c.findRepeats(ctx)
	c.countSources()
	c.discountRepeats()
	return ctx.Err()
}

func readAll(ctx context.Context, inputs []Input) ([]read.Doc, error) {
	texts, docs, size := make([]read.Input, len(inputs)), make([]read.Doc, len(inputs)), 0
	for i, in := range inputs {
		texts[i], size = in.Input, size+len(in.Text)
	}
	workers := min(runtime.GOMAXPROCS(0), 1+size/parallelBytes)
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

// Bit is 1 for true and 0 for false.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
