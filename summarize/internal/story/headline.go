package story

import (
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// sentencesCut and articlesCut bound the search for a headline to cut.
const sentencesCut, articlesCut = 6, 12

// Headline names the story that a corpus tells. It is the most central title of
// the articles that are not known or, lacking one, words cut from a sentence.
// It avoids a number that the story's summary lacks, such as a toll that has risen
// since. If summary is empty, the openings of the newest articles stand for it.
func Headline(c *corpus.Corpus, summary string) string {
	centre, told := centreOf(c), c.QueryTerms(summary)
	if summary == "" {
		told = newestTerms(c)
	}
	outdated := func(t int32) bool { return c.Is(t, term.Number) && !slices.Contains(told, t) }
	if title := centre.title(c, outdated); title != "" {
		return title
	}
	best, highest, left := "", float32(-1), articlesCut
	for _, a := range c.Articles {
		if a.Known || a.Words == 0 {
			continue
		}
		for i := a.First; i < min(a.End, a.First+sentencesCut); i++ {
			fit := 1 / float32(1+i-a.First)
			if s := &c.Sentences[i]; s.Needs >= 0 || s.Flags&(read.Quoted|read.Orphan|read.Aside|read.Interrupted) != 0 {
				fit /= 10
			}
			for _, cut := range cutsOf(c, i) {
				score := fit * cut.quality * centre.sumOf(cut.words)
				if slices.ContainsFunc(cut.words, func(t corpus.Word) bool { return !t.Stop() && outdated(t.Term()) }) {
					score *= misleading * misleading
				}
				if score > highest {
					best, highest = cut.text, score
				}
			}
		}
		if left--; left == 0 {
			break
		}
	}
	return best
}

// newestTerms returns the terms of the newest articles' titles and openings.
func newestTerms(c *corpus.Corpus) (terms []int32) {
	var newest time.Time
	for i := range c.Articles {
		a := &c.Articles[i]
		if a.Known || a.Words == 0 || a.Published.Before(newest) {
			continue
		}
		if a.Published.After(newest) {
			newest, terms = a.Published, nil
		}
		terms = append(append(terms, a.Headline...), a.Opening...)
	}
	return terms
}

// centre weighs each term by the articles that open with it.
type centre []float32

func centreOf(c *corpus.Corpus) centre {
	weights, last := make(centre, c.Size()), make([]int, c.Size())
	for n, a := range c.Articles {
		if a.Known {
			continue
		}
		add := func(terms []int32, weight float32) {
			for _, t := range terms {
				if last[t] != n+1 {
					weights[t], last[t] = weights[t]+weight, n+1
				}
			}
		}
		for i := a.First; i < min(a.End, a.First+corpus.Opening); i++ {
			add(c.Terms.Row(i), 1/fitted.Sqrt(float32(1+i-a.First)))
		}
		add(a.Headline, 0.5)
	}
	return weights
}

func (w centre) sumOf(words []corpus.Word) (sum float32) {
	for _, t := range words {
		if !t.Stop() {
			sum += w[t.Term()]
		}
	}
	return sum
}

// title returns the title with the most weight for its length, or "". A heading
// that shares few words with the story is a section's name or the like.
func (w centre) title(c *corpus.Corpus, outdated func(int32) bool) (best string) {
	const fewestShared = 3
	const shortest = 6 // words: a shorter title gains nothing by it
	highest := float32(-1)
	for n, a := range c.Articles {
		title := c.Title(int32(n))
		if a.Known || title == "" || len(a.Headline) < fewestShared && strings.TrimSpace(a.Title) == "" || slices.ContainsFunc(a.Headline, outdated) {
			continue
		}
		var sum float32
		for _, t := range a.Headline {
			sum += w[t]
		}
		if score := sum / fitted.Sqrt(float32(max(len(strings.Fields(title)), shortest))); score > highest {
			best, highest = title, score
		}
	}
	return best
}
