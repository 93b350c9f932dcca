package choose

import (
	"context"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/textrank"
)

const (
	dampingSolo, dampingMany = 0.6, 0.7
	// withinMany scales the edges inside a source: agreement between sources
	// says more than an author's own repetition.
	withinSolo, withinMany = 1, 0.3
	// generalJumps is the share of the walk's jumps that ignore the query.
	generalJumps = 0.4
	// tolerance is loose because summaries stop changing long before ranks do.
	tolerance = 0.03
)

// blend moves from a setting for one source towards one for many.
func (p *Plan) blend(solo, many float64) float64 {
	return many + (solo-many)/float64(max(p.Corpus.Sources, 1))
}

// rank runs TextRank over the sentences that are neither known nor repeats.
func (p *Plan) rank(ctx context.Context) (err error) {
	c := p.Corpus
	sources := sparse.New[int32](len(c.Sentences), len(c.Sentences))
	nodes := make([]int32, 0, len(c.Sentences))
	for i := range int32(len(c.Sentences)) {
		sources.Items = append(sources.Items, c.SourceOf(i))
		sources.EndRow()
		if c.Sentences[i].Ranked() {
			nodes = append(nodes, i)
		}
	}
	p.Rank, err = textrank.Rank(ctx, &textrank.Graph{
		Terms: &c.Terms, Size: c.Size(), Groups: sparse.Invert(&sources, nodes, len(c.Articles)),
		Within: p.blend(withinSolo, withinMany), Damping: p.blend(dampingSolo, dampingMany),
		Teleport: p.teleport(nodes), Tolerance: tolerance,
	})
	return err
}

// teleport says where the walk jumps: to early sentences, to short articles,
// whose every sentence counts for more, and to those that match the query.
func (p *Plan) teleport(nodes []int32) []float64 {
	const shortest = 50 // words, so that a stub does not take all the jumps
	c := p.Corpus
	jumps := make([]float64, len(c.Sentences))
	var general, focused float64
	for _, i := range nodes {
		place, words := math.Sqrt(float64(1+c.Position(i))), c.Articles[c.Sentences[i].Article].Words
		jumps[i] = 1 / (place * math.Sqrt(place*float64(words+shortest))) // position^-0.75 · words^-0.5
		if general += jumps[i]; p.Relevance != nil {
			focused += jumps[i] * p.Relevance[i]
		}
	}
	for i, relevance := range p.Relevance {
		jumps[i] *= generalJumps/general + (1-generalJumps)*relevance/focused
	}
	return jumps
}
