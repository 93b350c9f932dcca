package rank

import (
	"context"
	_ "embed"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// News opens with what matters. A paper, a judgment or a manual may come to it anywhere,
// so its sentences are weighed by a fitted model of their place and their words.

//go:embed weights.json
var weights []byte

// Model gives the share of a sentence's word pairs that the author's abstract would have.
var Model = fitted.New(weights, documentNames[:])

// WeighDocuments gives the sentences of documents their salience, by a model. It takes the place
// of their TextRank score, and decides the lead. The answer to a query has no need of it.
func (r *Ranking) WeighDocuments(ctx context.Context, model []float32) {
	// The documents of the fit had neither their abstracts nor levels. So these log odds are set by
	// hand: for a document's own summary, for its definitions, and for each level below the main sections.
	const abstractOdds, definitionOdds, depthOdds, mostDepth = 1, -0.5, -0.4, 2
	c := r.corpus
	for n := range int32(len(c.Articles)) {
		a := &c.Articles[n]
		if !r.Document[n] || r.Focus != nil || ctx.Err() != nil {
			continue
		}
		if r.salience == nil {
			r.salience, r.fronts = make([]float32, len(c.Sentences)), make([]corpus.Range, len(c.Articles))
		}
		r.fronts[n] = front(a)
		abstract, top := early(a, clutter.Abstract), 0
		for _, s := range a.Main {
			top = max(top, s.Level)
		}
		r.Describe(n, func(i int32, features []float32) {
			odds := fitted.Odds(model, features) + abstractOdds*fitted.Flag(abstract.Holds(i))
			if a.Main != nil {
				section := a.SectionAt(c.Sentences[i].Span)
				odds += depthOdds*float32(min(max(section.Level-top, 0), mostDepth)) + definitionOdds*fitted.Flag(section.Kind == clutter.Definitions)
			}
			r.salience[i] = float32(math.Exp(float64(odds)))
		})
		r.rescore(n)
	}
}

// early returns the first main section of a kind, if it comes early.
func early(a *corpus.Article, kind clutter.Kind) corpus.Range {
	at := slices.IndexFunc(a.Main, func(s corpus.Section) bool { return s.Kind == kind })
	if at < 0 || 5*int(a.Main[at].First-a.First) > a.Len() {
		return corpus.Range{}
	}
	return a.Main[at].Range
}

// front returns the part of a document that says what it is: all up to the end of its abstract or its
// introduction, or else its first section or two, past any definitions. One without sections may say so anywhere.
func front(a *corpus.Article) corpus.Range {
	if a.Main == nil {
		return a.Range
	}
	if end := max(early(a, clutter.Abstract).End, early(a, clutter.Introduction).End); end > 0 {
		return corpus.Range{First: a.First, End: end}
	}
	main := a.Main
	for len(main) > 2 && (main[0].Kind == clutter.Definitions || main[0].Len() < corpus.Opening && main[1].Kind == clutter.Definitions) {
		main = main[1:]
	}
	return corpus.Range{First: main[0].First, End: main[corpus.Bit(main[0].Len() < corpus.Opening)].End}
}

// rescore scales a document's salience to its best, and shares its TextRank score out by it.
func (r *Ranking) rescore(article int32) {
	c := r.corpus
	a := &c.Articles[article]
	best := slices.Max(r.salience[a.First:a.End])
	var mass, sum float64
	r.Lead[article] = -1
	for i := a.First; i < a.End; i++ {
		r.salience[i] /= best
		if s, lead := &c.Sentences[i], r.Lead[article]; s.Ranked() {
			mass, sum = mass+r.Score[i], sum+float64(r.salience[i]*r.salience[i])
			announcing := s.Needs < 0 && s.Flags&read.Orphan == 0 && r.voice.of(i)&announces != 0 // its "we" is no aside
			if (standsAlone(s) || announcing) && r.introduces(i) > 0 && (lead < 0 || r.introduces(i) > r.introduces(lead)) {
				r.Lead[article] = i
			}
		}
	}
	for i := a.First; i < a.End; i++ {
		if c.Sentences[i].Ranked() {
			r.Score[i] = mass * float64(r.salience[i]*r.salience[i]) / sum
		}
	}
}

// Salience is 1 for the sentence that matters most in a document, and for any that was not weighed.
func (r *Ranking) Salience(i int32) float32 {
	if r.salience == nil || r.salience[i] == 0 {
		return 1
	}
	return r.salience[i]
}

// Introduces says how well sentence i tells what its document is or finds, from 0 to 1.
func (r *Ranking) Introduces(i int32) float32 {
	lead := r.Lead[r.corpus.Sentences[i].Article]
	if lead < 0 {
		return 0
	}
	return min(r.introduces(i)/r.introduces(lead), 1)
}

// introduces is the salience of a sentence in the front, or of one that announces a conclusion.
func (r *Ranking) introduces(i int32) float32 {
	const announcementGain = 2
	s := &r.corpus.Sentences[i]
	switch inFront := r.fronts[s.Article].Holds(i); {
	case !inFront && r.corpus.Articles[s.Article].SectionAt(s.Span).Kind != clutter.Conclusion:
		return 0
	case r.voice.of(i)&announces != 0:
		return announcementGain * r.Salience(i)
	case inFront:
		return r.Salience(i)
	}
	return 0
}
