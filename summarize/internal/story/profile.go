package story

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

const (
	// termsRead is how much of an article tells what it is about, in words other
	// than stop words.
	termsRead = 300
	// keyTerms is how many terms stand for an article.
	keyTerms = 100
	// leadGain is the extra weight of the first sentence; it falls with position.
	leadGain  = 3
	titleGain = 5
	nameGain  = 1.2
	// figureGain is low because unrelated news shares its dates and numbers.
	figureGain = 0.3
)

// profiles holds each article's key terms.
type profiles struct {
	corpus *corpus.Corpus
	keys   sparse.Rows[key]
	usage  []usage // by term
}

// key is a term with its weight in two unit vectors: that of an article's key
// terms, and that of the names among them.
type key struct {
	term int32
	cosines
}

// usage is how the articles use a term.
type usage struct {
	last    int32 // the place of its latest tally, plus one
	holders int32
	named   int32 // uses as a name, less the others
	// gain is what the lexicon makes of it, once it is seen without a capital.
	gain float32
}

// gainOf lowers the weight of a word that any news uses. A small pile cannot show which those are.
func gainOf(word *lang.Entry) float32 {
	const most, least = 0.3, 0.8 // used
	if word.Familiar == 0 {
		return 1
	}
	return most + (least-most)*word.Familiar
}

// profile weighs each article's terms by tf-idf, and keeps the weightiest.
func profile(ctx context.Context, c *corpus.Corpus, articles []int32) *profiles {
	n := len(articles)
	p := &profiles{corpus: c, usage: make([]usage, c.Size())}
	tallies, idf := p.count(ctx, articles), rarities(n)
	p.keys = sparse.New[key](n, min(n*keyTerms, len(tallies.Items)))
	weights := make([]float64, 0, termsRead)
	for i := range int32(tallies.Len()) {
		if corpus.Cancelled(ctx, i) {
			break
		}
		row := tallies.Row(i)
		weights = weights[:0]
		for _, t := range row {
			u := &p.usage[t.term]
			// The root damps repetition, so that one word does not make a story.
			weight := fitted.Sqrt(t.count) * idf[u.holders]
			switch {
			case c.Is(t.term, term.Calendar|term.Number):
				weight, u.named = weight*figureGain, 0
			case u.named > 0:
				weight *= nameGain
			case u.gain > 0:
				weight *= u.gain
			}
			weights = append(weights, float64(weight))
		}
		first := len(p.keys.Items)
		for _, at := range sparse.Top(weights, keyTerms) {
			t := row[at]
			k := key{t.term, cosines{terms: float32(weights[at])}}
			if u := &p.usage[t.term]; u.named > 0 {
				k.names = t.count * t.count * idf[u.holders] // so that the main names decide
			}
			p.keys.Items = append(p.keys.Items, k)
		}
		normalize(p.keys.Items[first:])
		p.keys.EndRow()
	}
	return p
}

func normalize(keys []key) {
	var squares cosines
	for _, k := range keys {
		squares.add(k.times(k.cosines))
	}
	scale := cosines{1 / fitted.Sqrt(squares.terms), 1 / fitted.Sqrt(max(squares.names, 1))}
	for i, k := range keys {
		keys[i].cosines = k.times(scale)
	}
}

// tally is how often an article uses a term, early uses counting for more.
type tally struct {
	term  int32
	count float32
}

// count tallies the terms of each article's title and opening.
func (p *profiles) count(ctx context.Context, articles []int32) sparse.Rows[tally] {
	c := p.corpus
	room := 0
	for _, index := range articles {
		a := &c.Articles[index]
		room += min(len(c.Terms.Span(a.First, a.End)), termsRead)
	}
	tallies := sparse.New[tally](len(articles), room)
	first := int32(0)
	add := func(t int32, weight float32) *usage {
		u := &p.usage[t]
		if u.last <= first {
			tallies.Items = append(tallies.Items, tally{term: t})
			u.last, u.holders = int32(len(tallies.Items)), u.holders+1
		}
		tallies.Items[u.last-1].count += weight
		return u
	}
	for n, index := range articles {
		if corpus.Cancelled(ctx, n) {
			break
		}
		a := &c.Articles[index]
		first = int32(len(tallies.Items))
		for _, t := range a.Headline {
			add(t, titleGain)
		}
		for i, left := a.First, termsRead; i < a.End && left > 0; i++ {
			weight := 1 + leadGain/float32(1+i-a.First)
			text, _ := c.Text(i)
			for _, token := range c.Tokens.Row(i) {
				if token.Stop() {
					continue
				}
				left--
				u := add(token.Term(), weight)
				if token.Name() {
					u.named++
					continue
				}
				if u.named--; u.gain == 0 && !token.Capital() {
					u.gain = gainOf(token.LookUp(text, a.Doc.Language))
				}
			}
		}
		tallies.EndRow()
	}
	return tallies
}

// rarities returns the idf of a term by the number of articles that hold it. The
// fewer the articles, the flatter it is: among ten reports of one event, a term
// that all hold is the event's name and not a common word.
func rarities(articles int) []float32 {
	n := float32(articles)
	smoothing := 1 + 250/n
	idf := make([]float32, articles+1)
	for holders := range idf {
		idf[holders] = fitted.Log((n + 30*smoothing) / (float32(holders) + smoothing))
	}
	return idf
}
