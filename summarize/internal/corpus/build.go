package corpus

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// parallelBytes is the size from which articles are read on all cores. Below
// it, starting goroutines costs more than it saves.
const parallelBytes = 128 << 10

// pollEvery is the number of sentences between looks at the context.
const pollEvery = 256

// Cancelled reports, on every so many values of a loop's counter, whether the
// context has ended.
func Cancelled[T int | int32](ctx context.Context, i T) bool {
	return i%pollEvery == 0 && ctx.Err() != nil
}

// words is one article's story text, before its terms are numbered.
type words struct {
	sentences []Sentence
	keys      sparse.Rows[term.Key]
}

// Build reads the inputs, numbers their terms and finds the reprints.
func Build(ctx context.Context, inputs []Input, cache *term.Cache) (*Corpus, error) {
	c := &Corpus{Articles: make([]Article, len(inputs)), cache: cache}
	for i, in := range inputs {
		c.Articles[i].Input = in
	}
	if err := c.read(ctx); err != nil {
		return nil, err
	}
	all := make([]words, len(inputs))
	if err := c.each(func(i int) error {
		all[i] = c.scan(ctx, int32(i))
		return ctx.Err()
	}); err != nil {
		return nil, err
	}
	c.number(ctx, all)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.findHeadlines()
	c.findCopies(ctx)
	c.findRepeats(ctx)
	c.countUses()
	return c, ctx.Err()
}

// each calls work with the index of each article, on all cores if the corpus
// is large.
func (c *Corpus) each(work func(i int) error) error {
	size := 0
	for i := range c.Articles {
		size += len(c.Articles[i].Text)
	}
	workers := min(runtime.GOMAXPROCS(0), len(c.Articles))
	var next atomic.Int64
	drain := func() error {
		for i := int(next.Add(1) - 1); i < len(c.Articles); i = int(next.Add(1) - 1) {
			if err := work(i); err != nil {
				return err
			}
		}
		return nil
	}
	if size < parallelBytes || workers == 1 {
		return drain()
	}
	var group errgroup.Group
	for range workers {
		group.Go(drain)
	}
	return group.Wait()
}

func (c *Corpus) read(ctx context.Context) error {
	inputs, docs := make([]read.Input, len(c.Articles)), make([]read.Doc, len(c.Articles))
	err := c.each(func(i int) (err error) {
		inputs[i] = c.Articles[i].Input.Input
		if docs[i], err = read.Article(ctx, inputs[i]); err != nil {
			return err
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	read.Across(inputs, docs)
	c.OnlyClutter = true
	for i, doc := range docs {
		c.Articles[i].Doc = doc
		if !c.Articles[i].Known && slices.ContainsFunc(doc.Spans, func(s read.Span) bool { return s.Label == read.Story }) {
			c.OnlyClutter = false
		}
	}
	return nil
}

// Unwrapped returns the text that a sentence's tokens come from, in which no
// word is divided at a line end.
func Unwrapped(sentence string) string {
	if strings.IndexByte(sentence, '\n') >= 0 || strings.IndexByte(sentence, '\r') >= 0 {
		return read.Display(sentence)
	}
	return sentence
}

// scan finds the words of an article's story sentences.
func (c *Corpus) scan(ctx context.Context, article int32) words {
	a := &c.Articles[article]
	const bytesPerWord = 5 // a low guess, so that the keys are allocated once
	w := words{
		sentences: make([]Sentence, 0, len(a.Doc.Spans)),
		keys:      sparse.New[term.Key](len(a.Doc.Spans), len(a.Text)/bytesPerWord),
	}
	for i, span := range a.Doc.Spans {
		if Cancelled(ctx, i) {
			break
		}
		if span.Label != read.Story && !c.OnlyClutter {
			continue
		}
		text := Unwrapped(a.Text[span.Start:span.End])
		keys, length := c.cache.Append(w.keys.Items, text, a.Doc.Language)
		if len(keys) == len(w.keys.Items) {
			continue
		}
		w.keys.Items = keys
		w.keys.EndRow()
		w.sentences = append(w.sentences, Sentence{
			Article: article, Span: int32(i), Words: int32(length), Needs: span.Needs, Flags: span.Flags, Known: a.Known,
		})
		a.Words += length
	}
	return w
}

// number joins the articles' sentences and numbers terms by first use, which
// makes the numbers independent of the cache's seed.
func (c *Corpus) number(ctx context.Context, all []words) {
	sentences, tokens := 0, 0
	for i := range all {
		sentences += len(all[i].sentences)
		tokens += len(all[i].keys.Items)
	}
	c.Sentences = make([]Sentence, 0, sentences)
	c.Tokens, c.Terms = sparse.New[Token](sentences, tokens), sparse.New[int32](sentences, tokens*5/8)
	guess := min(tokens, 25*int(math.Sqrt(float64(tokens)))) // Heaps' law
	c.vocabulary = NewTable(guess)
	n := numbering{Corpus: c, lastIn: make([]int32, 0, guess), twins: NewTable(sentences)}
	for article := range all {
		a := &c.Articles[article]
		a.First, a.End = int32(len(c.Sentences)), int32(len(c.Sentences))
		for i, s := range all[article].sentences {
			if Cancelled(ctx, i) {
				return
			}
			if s.Needs >= 0 {
				s.Needs = c.SentenceAt(s.Article, s.Needs)
			}
			n.add(s, all[article].keys.Row(int32(i)))
			a.End++
		}
		all[article] = words{}
	}
}

type numbering struct {
	*Corpus
	lastIn []int32 // for each term, the last sentence that held it
	twins  *Table  // hashes of whole sentences
	firsts []int32 // for each of those, the first sentence with it
}

func (n *numbering) add(s Sentence, keys []term.Key) {
	i := int32(len(n.Sentences))
	var hash uint64
	for _, key := range keys {
		t := n.vocabulary.Add(uint64(key.Stem()))
		if int(t) == len(n.lastIn) {
			n.lastIn = append(n.lastIn, -1)
		}
		n.Tokens.Items = append(n.Tokens.Items, Token(t)<<tokenBits|
			Token(key/term.Stop&1)*tokenStop|Token(key/term.Capital&1)*tokenCapital|Token(key/term.Paused&1)*tokenPaused)
		if key&term.Stop == 0 && n.lastIn[t] != i {
			n.lastIn[t] = i
			n.Terms.Items = append(n.Terms.Items, t)
		}
		s.Holds |= uint16(key)
		hash = mix(hash ^ uint64(key.Stem()))
	}
	n.Tokens.EndRow()
	n.Terms.EndRow()
	id := n.twins.Add(hash)
	if int(id) == len(n.firsts) {
		n.firsts = append(n.firsts, i)
	}
	s.Twin = n.firsts[id]
	n.Sentences = append(n.Sentences, s)
}

// mix scrambles the bits of h, one to one.
func mix(h uint64) uint64 {
	h *= 0xff51afd7ed558ccd
	return h ^ h>>29
}

func (c *Corpus) countUses() {
	c.uses = make([]int32, c.Size())
	for i := range int32(len(c.Sentences)) {
		if c.Sentences[i].Repeat {
			continue
		}
		for _, token := range c.Tokens.Row(i) {
			c.uses[token.Term()]++
		}
		c.used += len(c.Tokens.Row(i))
	}
}

func (c *Corpus) findHeadlines() {
	for i := range c.Articles {
		c.Articles[i].Headline = c.Keywords(c.Title(int32(i)), int32(i))
	}
}

// longestTitle is in bytes. The rest of a longer title is not read.
const longestTitle = 1000

// Title returns an article's given title, or else the first heading above its
// story text, or else "".
func (c *Corpus) Title(article int32) string {
	a := &c.Articles[article]
	if title := strings.TrimSpace(a.Title); title != "" {
		return strings.ToValidUTF8(title[:min(len(title), longestTitle)], "")
	}
	for _, span := range a.Doc.Spans {
		switch span.Label {
		case read.Story:
			return ""
		case read.Heading:
			return read.Display(a.Text[span.Start:span.End])
		}
	}
	return ""
}
