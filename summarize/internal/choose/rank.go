package choose

import (
	"context"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/textrank"
)

const (
	dampingSolo, dampingMany = 0.6, 0.8
	// withinMany scales the edges inside a source: agreement between sources
	// says more than an author's own repetition.
	withinSolo, withinMany = 1, 0.3
	// generalJumps is the share of the walk's jumps that ignore the query.
	generalJumps = 0.4
	// tolerance is loose because summaries stop changing long before ranks do.
	tolerance = 0.05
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
	groups := sparse.Invert(&sources, nodes, len(c.Articles))
	p.affinity = p.measureAffinity(&groups)
	p.Rank, p.earned, err = textrank.Rank(ctx, &textrank.Graph{
		Terms: &c.Terms, Size: c.Size(), Groups: groups,
		Within: p.blend(withinSolo, withinMany), Damping: p.blend(dampingSolo, dampingMany),
		Teleport: p.teleport(nodes), Tolerance: tolerance,
	})
	return err
}

// teleport says where the walk jumps: to early sentences, to short articles,
// whose every sentence counts for more, to articles on the common subject, and
// to sentences that are new or match the query.
func (p *Plan) teleport(nodes []int32) []float64 {
	const shortest = 50 // words, so that a stub does not take all the jumps
	c := p.Corpus
	jumps := make([]float64, len(c.Sentences))
	var general, focused float64
	for _, i := range nodes {
		place, words := math.Sqrt(float64(1+c.Position(i))), c.Articles[c.Sentences[i].Article].Words
		jumps[i] = 1 / (place * math.Sqrt(place*float64(words+shortest))) // position^-0.75 · words^-0.5
		jumps[i] *= float64(p.affinity[c.SourceOf(i)])
		if p.Relevance != nil && p.novelty == nil { // an answer may stand anywhere, but fresh news is at the top
			jumps[i] *= place
		}
		if p.novelty != nil {
			jumps[i] *= float64(p.novelty[i]) + 0.1
		}
		if general += jumps[i]; p.Relevance != nil {
			focused += jumps[i] * p.Relevance[i]
		}
	}
	for i, relevance := range p.Relevance {
		jumps[i] *= generalJumps/general + (1-generalJumps)*relevance/focused
	}
	return jumps
}

// measureAffinity says, for each source, how many other sources use the words
// that it uses, as a share of the mean over sources. It is low for an article
// about something else.
func (p *Plan) measureAffinity(groups *sparse.Rows[int32]) []float32 {
	c := p.Corpus
	holders, last := make([]int32, c.Size()), make([]int32, c.Size())
	for source := range int32(groups.Len()) {
		for _, i := range groups.Row(source) {
			for _, t := range c.Terms.Row(i) {
				if last[t] != source+1 {
					last[t] = source + 1
					holders[t]++
				}
			}
		}
	}
	const opening = 20 // sentences
	affinity, sum := make([]float32, groups.Len()), float32(0)
	for source := range int32(groups.Len()) {
		others, terms, group := 1, 1, groups.Row(source)
		if len(group) == 0 {
			continue
		}
		for _, i := range group[:min(len(group), opening)] {
			for _, t := range c.Terms.Row(i) {
				others += int(holders[t]) - 1
			}
			terms += len(c.Terms.Row(i))
		}
		affinity[source] = float32(others) / float32(terms)
		sum += affinity[source]
	}
	for source := range affinity {
		affinity[source] = max(affinity[source]*float32(c.Sources)/sum, 0.05)
	}
	return affinity
}
