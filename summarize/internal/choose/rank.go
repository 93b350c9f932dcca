package choose

import (
	"context"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/textrank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/tune"
)

var (
	dampMany, dampSolo = tune.P("dampm", 0.7), tune.P("damps", 0.6)
	posMany, posSolo   = tune.P("posm", 0.75), tune.P("poss", 0.75)
	withinMany         = tune.P("within", 0.3)
	offTopic           = tune.P("offtopic", 0.4)
	qpow               = tune.P("qpow", 1)
	noQuery            = tune.P("noquery", 0)
	tolerance          = tune.P("tol", 0.03)
	lenNorm            = tune.P("artlen", 0.5)
)

// blend moves from a setting for one source towards one for many.
func (p *Plan) blend(solo, many float64) float64 {
	return many + (solo-many)/float64(max(p.Corpus.Sources, 1))
}

// focus finds the query's terms and how well each sentence matches them.
func (p *Plan) focus() {
	if p.goal.Query == "" || noQuery > 0 {
		return
	}
	c := p.Corpus
	var terms []int32
	seen := map[string]bool{}
	for i := range c.Articles {
		if code := c.Articles[i].Doc.Language.Code; !seen[code] {
			seen[code] = true
			terms = append(terms, c.Keywords(p.goal.Query, int32(i))...)
		}
	}
	slices.Sort(terms)
	relevance, top := make([]float64, len(c.Sentences)), 0.0
	for n, t := range terms {
		if n > 0 && t == terms[n-1] {
			continue
		}
		uses := 1.0
		if n+1 < len(terms) && t == terms[n+1] {
			uses = tune.P("qtf", 2)
		}
		matched := false
		for _, i := range p.Index.Holders(t) {
			if c.Sentences[i].Ranked() {
				relevance[i] += uses * math.Pow(float64(p.Index.Rarity(t)), tune.P("qidf", 0.5))
				top, matched = max(top, relevance[i]), true
			}
		}
		if matched {
			p.Query = append(p.Query, t)
		}
	}
	if p.Query == nil {
		return
	}
	if k := tune.P("nb", 0.25); k > 0 {
		old := slices.Clone(relevance)
		for i := range old {
			for _, j := range []int{i - 1, i + 1} {
				if j >= 0 && j < len(old) && c.Sentences[j].Article == c.Sentences[i].Article {
					relevance[i] += k * old[j]
				}
			}
		}
		top = slices.Max(relevance)
	}
	for i := range relevance {
		relevance[i] /= top
	}
	p.Relevance = relevance
}

// rank runs TextRank. The walk jumps to early sentences, and to those that
// match the query.
func (p *Plan) rank(ctx context.Context) (err error) {
	c := p.Corpus
	sources := sparse.New[int32](len(c.Sentences), len(c.Sentences))
	nodes := make([]int32, 0, len(c.Sentences))
	teleport, decay := make([]float64, len(c.Sentences)), p.blend(posSolo, posMany)
	var prior []float64 // by position
	for i := range int32(len(c.Sentences)) {
		sources.Items = append(sources.Items, c.SourceOf(i))
		sources.EndRow()
		if int(c.Position(i)) == len(prior) {
			prior = append(prior, math.Pow(float64(1+len(prior)), -decay))
		}
		if !c.Sentences[i].Ranked() {
			continue
		}
		nodes = append(nodes, i)
		teleport[i] = prior[c.Position(i)]
		if lenNorm != 0 {
			teleport[i] *= math.Pow(float64(c.Articles[c.Sentences[i].Article].Words+50), -lenNorm)
		}
	}
	if p.Relevance != nil {
		var general, focused float64
		for i, t := range teleport {
			general += t
			focused += t * math.Pow(p.Relevance[i], qpow)
		}
		for i := range teleport {
			teleport[i] *= offTopic/general + (1-offTopic)*math.Pow(p.Relevance[i], qpow)/focused
		}
	}
	p.Rank, err = textrank.Rank(ctx, &textrank.Graph{
		Terms: &c.Terms, Size: c.Size(), Groups: sparse.Invert(&sources, nodes, len(c.Articles)),
		Within: p.blend(1, withinMany), Teleport: teleport, Damping: p.blend(dampSolo, dampMany), Tolerance: tolerance,
	})
	return err
}
