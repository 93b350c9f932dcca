package corpus

import (
	"context"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// batchWords is the size at which a batch is full. It then still fits in the
// processor's cache.
const batchWords = 512

// batchRoom allows for the sentence that fills a batch.
const batchRoom = batchWords + 128

// batch holds the words of consecutive sentences, before they are numbered.
type batch struct {
	words     []term.Word
	sentences []unnumbered
}

// unnumbered is a sentence of a batch. Its words stop at end, and length is as
// budgets count it.
type unnumbered struct {
	article, span, length, end int32
	// unreduced is set while its words have no keys.
	unreduced bool
}

// A source finds a corpus's sentences in order. It hands each full batch to
// exchange for an empty one, and returns the last.
type source func(b *batch, exchange func(*batch) *batch) *batch

// newBatch returns a batch for a text of so many words.
func newBatch(words int) *batch {
	words = min(words, batchRoom)
	return &batch{words: make([]term.Word, 0, words), sentences: make([]unnumbered, 0, words/16)}
}

func (b *batch) emptied() *batch {
	b.words, b.sentences = b.words[:0], b.sentences[:0]
	return b
}

// endSentence makes a sentence of the words from first on, if there are any.
func (b *batch) endSentence(first int, s unnumbered) {
	if len(b.words) == first {
		return
	}
	if own := b.words[first:]; own[len(own)-1].Start > longestScanned {
		kept := slices.IndexFunc(own, func(w term.Word) bool { return w.Start > longestScanned })
		if kept == 0 {
			kept, own[0].Start, own[0].End = 1, 0, 0 // every sentence has a token
		}
		b.words = b.words[:first+kept]
	}
	s.end = int32(len(b.words))
	b.sentences = append(b.sentences, s)
}

// drain passes each of a source's batches to use.
func (s source) drain(words int, use func(*batch)) {
	use(s(newBatch(words), func(full *batch) *batch {
		use(full)
		return full.emptied()
	}))
}

// drainAhead is like drain, but runs the source on another core, a few batches ahead.
func (s source) drainAhead(words int, use func(*batch)) {
	const ahead = 16
	full, empty := make(chan *batch, ahead), make(chan *batch, ahead)
	for range ahead {
		empty <- newBatch(words)
	}
	go func() {
		defer close(full)
		full <- s(<-empty, func(b *batch) *batch {
			full <- b
			return <-empty
		})
	}()
	for b := range full {
		use(b)
		empty <- b.emptied()
	}
}

// scanned finds the words of the articles' story sentences.
func (c *Corpus) scanned(ctx context.Context) source {
	return func(b *batch, exchange func(*batch) *batch) *batch {
		for article := range int32(len(c.Articles)) {
			text, doc := c.Articles[article].Text, &c.Articles[article].Doc
			for i, span := range doc.Spans {
				if Cancelled(ctx, i) {
					return b.emptied()
				}
				if span.Label != read.Story && !c.OnlyClutter {
					continue
				}
				if len(b.words) >= batchWords {
					b = exchange(c.reduce(b))
				}
				written := text[span.Start:span.End]
				shown, first := written, len(b.words)
				if strings.IndexByte(shown, '\n') >= 0 || strings.IndexByte(shown, '\r') >= 0 {
					shown = read.Display(shown) // so that no word is divided at a line end
				}
				var length int
				b.words, length = c.cache.Split(b.words, shown, doc.Language)
				// Words can wait for their keys only if their offsets stay as they are.
				waits := shown == written && len(written) <= longestScanned
				if !waits {
					c.cache.Reduce(b.words[first:], shown, doc.Language)
				}
				if shown != written {
					moveOffsets(b.words[first:], shown, written)
				}
				b.endSentence(first, unnumbered{article: article, span: int32(i), length: int32(length), unreduced: waits})
			}
		}
		return c.reduce(b)
	}
}

// reduce gives a batch's words their keys.
func (c *Corpus) reduce(b *batch) *batch {
	c.cache.Prefetch(b.words)
	start := int32(0)
	for _, s := range b.sentences {
		if a := &c.Articles[s.article]; s.unreduced {
			c.cache.Reduce(b.words[start:s.end], a.Text[a.Doc.Spans[s.span].Start:], a.Doc.Language)
		}
		start = s.end
	}
	return b
}

// moveOffsets moves words from a sentence's display text to its text as written,
// which differs only in having more whitespace and hyphens.
func moveOffsets(words []term.Word, shown, written string) {
	place, at := make([]int32, len(shown)), 0
	for i := range len(shown) {
		if shown[i] != ' ' {
			at += max(strings.IndexByte(written[at:], shown[i]), 0)
			place[i], at = int32(at), at+1
		}
	}
	for i, w := range words {
		words[i].Start, words[i].End = place[w.Start], place[w.End-1]+1
	}
}

// copied takes the sentences of some of the articles as they are, and numbers
// those articles from 0.
func (c *Corpus) copied(ctx context.Context, articles []int) source {
	return func(b *batch, exchange func(*batch) *batch) *batch {
		for article, index := range articles {
			for i := c.Articles[index].First; i < c.Articles[index].End; i++ {
				if Cancelled(ctx, i) {
					return b
				}
				if len(b.words) >= batchWords {
					b = exchange(b)
				}
				first := len(b.words)
				for _, t := range c.Tokens.Row(i) {
					key := term.Key(c.vocabulary.Keys[t.Term()])<<term.RoleBits | term.Key(t.Role())
					b.words = append(b.words, term.Word{Key: key, Start: int32(t.Start()), End: int32(t.End())})
				}
				b.endSentence(first, unnumbered{article: int32(article), span: c.Sentences[i].Span, length: c.Sentences[i].Words})
			}
		}
		return b
	}
}
