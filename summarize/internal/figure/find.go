package figure

import (
	"context"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Difference is a fact that two sentences give with different figures.
type Difference struct {
	Sentences [2]int32
	Figures   [2]Figure
}

const (
	// Most is the most differences that are listed.
	Most = 100
	// rivalsTried is the most sentences that one is compared with.
	rivalsTried = 6
	// tollCosine is how alike the sentences of two tolls must be.
	tollCosine = 0.2
	// opening is how many sentences state an article's news.
	opening = 3
	// longest is in words. Longer runs of text are tables, not claims.
	longest = 150
)

// dispute identifies a difference whatever sentences tell it.
type dispute struct {
	kind      Kind
	unit      string
	low, high float64
}

type finder struct {
	corpus *corpus.Corpus
	index  *match.Index
	effort int // the postings followed for a sentence
	parsed map[int32]*sentence
	listed map[dispute]bool
	tolls  []int32 // the sentences that open an article with casualties
	found  []Difference
}

// Differences compares the figures of different articles. Those of the summary
// come first, and each dispute is listed once.
func Differences(ctx context.Context, c *corpus.Corpus, summary []int32) []Difference {
	if len(c.Articles) < 2 {
		return nil
	}
	f := finder{corpus: c, parsed: map[int32]*sentence{}, listed: map[dispute]bool{}}
	var claims, indexed []int32
	for i := range int32(len(c.Sentences)) {
		if !f.hasFigure(i) || c.Sentences[i].Twin != i {
			continue
		}
		if claims = append(claims, i); !c.Sentences[i].Repeat {
			indexed = append(indexed, i)
		}
		if f.opensWithToll(i) {
			f.tolls = append(f.tolls, i)
		}
	}
	f.index, f.effort = match.NewIndex(c, indexed), min(max(1<<16/(len(claims)+1), 24), 96)
	for n, i := range slices.Concat(summary, claims) {
		if len(f.found) >= Most || ctx.Err() != nil {
			break
		}
		if f.hasFigure(i) {
			f.search(i, n < len(summary))
		}
	}
	return f.found
}

func (f *finder) hasFigure(i int32) bool {
	s := &f.corpus.Sentences[i]
	return term.Key(s.Holds)&(term.Number|term.Calendar) != 0 && s.Words <= longest && len(f.corpus.Tokens.Row(i)) <= 2*longest
}

func (f *finder) opensWithToll(i int32) bool {
	const both = term.Number | term.Casualty
	return term.Key(f.corpus.Sentences[i].Holds)&both == both && f.corpus.Position(i) < opening
}

// search compares sentence i with the likeliest few from other articles.
func (f *finder) search(i int32, inSummary bool) {
	c, tried, again := f.corpus, 0, inSummary
	terms := 3 // fewer cannot make a long sentence like another
	if len(c.Terms.Row(i)) < 10 || term.Key(c.Sentences[i].Holds)&term.Casualty != 0 {
		terms = 2
	}
	others := f.index.Near(i, terms, f.effort)
	near := len(others)
	if f.opensWithToll(i) {
		at, _ := slices.BinarySearch(f.tolls, i)
		others = append(others, f.tolls[max(at-rivalsTried, 0):min(at+rivalsTried, len(f.tolls))]...)
	}
	for n, j := range others {
		// A pair is compared when its later sentence is searched for.
		if j > i && !inSummary || c.Sentences[j].Article == c.Sentences[i].Article || c.Sentences[i].Known && c.Sentences[j].Known || tried == rivalsTried && n < near {
			continue
		}
		cosine, least := f.index.Overlap(j).Cosine(), f.leastCosine(i, j)
		if cosine >= oneWording && f.ownTerm(i, j) || (cosine >= least || n >= near) && f.ownFigure(i, j) && f.ownFigure(j, i) {
			tried++
			if f.compare(f.parse(i), f.parse(j), cosine, again) {
				again = false
			}
		}
	}
}

// leastCosine is how alike two sentences must be for their figures to be read.
// Tolls and openings show that they are on one point by other means.
func (f *finder) leastCosine(i, j int32) float32 {
	c := f.corpus
	switch both := term.Key(c.Sentences[i].Holds & c.Sentences[j].Holds); {
	case both&term.Casualty != 0 || both&term.Number != 0 && max(c.Position(i), c.Position(j)) < opening:
		return tollCosine
	case both&term.Number != 0:
		return 0.3
	}
	return onePoint
}

// ownTerm reports whether two sentences differ right after a number, as "40
// million" and "40 billion" do.
func (f *finder) ownTerm(i, j int32) bool {
	tokens := f.corpus.Tokens.Row(i)
	for n := 1; n < len(tokens); n++ {
		if !tokens[n].Stop() && f.corpus.Is(tokens[n-1].Term(), term.Number) && !slices.Contains(f.corpus.Terms.Row(j), tokens[n].Term()) {
			return true
		}
	}
	return false
}

// ownFigure reports whether sentence i has a number or date that j lacks.
func (f *finder) ownFigure(i, j int32) bool {
	c := f.corpus
	return slices.ContainsFunc(c.Tokens.Row(i), func(t corpus.Token) bool {
		return c.Is(t.Term(), term.Number|term.Calendar) && !slices.ContainsFunc(c.Tokens.Row(j), func(u corpus.Token) bool { return u.Term() == t.Term() })
	})
}

func (f *finder) parse(i int32) *sentence {
	s := f.parsed[i]
	if s == nil {
		const mostKept = 4096
		if len(f.parsed) == mostKept {
			clear(f.parsed)
		}
		s = parse(f.corpus, i)
		f.parsed[i] = s
	}
	return s
}

// compare lists the disputes between two sentences, and reports if there were
// any. With again, it lists even one that other sentences have shown.
func (f *finder) compare(a, b *sentence, cosine float32, again bool) (found bool) {
	if a.index > b.index {
		a, b = b, a
	}
	for i := range a.figures {
		for j := range b.figures {
			x, y := &a.figures[i], &b.figures[j]
			if x.Kind != y.Kind || x.unit != y.unit || b.gives(x) || a.gives(y) {
				continue
			}
			key := dispute{x.Kind, x.unit, min(x.value, y.value), max(x.value, y.value)}
			if f.listed[key] && !again || len(f.found) == Most {
				continue
			}
			p := pair{f, newClaim(a, x), newClaim(b, y), cosine}
			if p.sameFact() && !p.bothKnown() {
				writtenA, _ := f.corpus.Text(a.index)
				writtenB, _ := f.corpus.Text(b.index)
				d := Difference{[2]int32{a.index, b.index}, [2]Figure{a.asWritten(*x, writtenA), b.asWritten(*y, writtenB)}}
				if f.listed[key], found = true, true; !slices.Contains(f.found, d) {
					f.found = append(f.found, d)
				}
			}
		}
	}
	return found
}

// gives reports whether the sentence has a figure that agrees with x.
func (s *sentence) gives(x *Figure) bool {
	return slices.ContainsFunc(s.figures, func(y Figure) bool { return y.Kind == x.Kind && y.unit == x.unit && y.agrees(x) })
}

// alsoGives reports whether a sentence's article gives a claim's figure anywhere near.
func (f *finder) alsoGives(s *sentence, c *claim) bool {
	x := c.Figure
	const reach = 40 // sentences on each side
	a := f.article(s.index)
	for i := max(a.First, s.index-reach); i < min(a.End, s.index+reach); i++ {
		if !f.hasFigure(i) || !slices.ContainsFunc(f.corpus.Tokens.Row(i), func(t corpus.Token) bool { return t.Term() == c.words[c.first].Term() }) {
			continue
		}
		other := f.parse(i)
		if slices.ContainsFunc(other.figures, func(y Figure) bool {
			return y.Kind == x.Kind && y.unit == x.unit && y.agrees(x) && (x.unit != "" || x.value >= 20)
		}) {
			return true
		}
	}
	return false
}

func (f *finder) article(i int32) *corpus.Article {
	return &f.corpus.Articles[f.corpus.Sentences[i].Article]
}

func (f *finder) flags(i int32) read.Flags { return f.corpus.Sentences[i].Flags }

func (f *finder) published(i int32) time.Time { return f.article(i).Published }

// related reports whether the openings of two sentences' articles share a
// fifth of their terms.
func (f *finder) related(i, j int32) bool {
	c := f.corpus
	terms := func(i int32) []int32 {
		a := f.article(i)
		return slices.Compact(slices.Sorted(slices.Values(c.Terms.Span(a.First, min(a.End, a.First+opening)))))
	}
	a, b, shared := terms(i), terms(j), 0
	for _, t := range a {
		if _, found := slices.BinarySearch(b, t); found {
			shared++
		}
	}
	return shared >= 3 && 5*shared >= min(len(a), len(b))
}
