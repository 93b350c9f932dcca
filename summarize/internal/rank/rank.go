// Package rank scores sentences by TextRank, steered by a query and by what is
// new to the reader.
package rank

import (
	"context"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/textrank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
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

// Ranking says how much each sentence matters.
type Ranking struct {
	// Score is each sentence's TextRank score; the scores sum to 1.
	Score []float64
	// Openers counts, by term, the sources that open with it. Those that many do are the topic.
	Openers []int32
	// Lead is, for each article, the sentence that states its news, or -1.
	Lead []int32
	// Document marks the articles that are no news, such as papers and manuals.
	Document []bool
	// Recency is, for each article, the place of its day among those of the sources,
	// from 0 for the first to 1 for the last. It is nil unless they span several days.
	Recency []float32
	// Focus is nil without a query that some sentence matches.
	Focus *Focus
	// Novelty is by sentence, from 0 to 1. It is nil without known articles.
	Novelty []float32

	corpus *corpus.Corpus
	voice  voice
	// These are nil without a document.
	salience []float32      // by sentence
	fronts   []corpus.Range // by article
}

// TextRank ranks the sentences that are neither known nor repeats. The focus and
// the novelty may be nil.
func TextRank(ctx context.Context, c *corpus.Corpus, focus *Focus, novelty []float32) (*Ranking, error) {
	groups := bySource(c)
	r := &Ranking{corpus: c, Focus: focus, Novelty: novelty, Openers: c.Openers(), Recency: recency(c)}
	r.voice = voice{c, map[*lang.Language]map[int32]cue{}}
	r.Document = r.documents()
	score, byEdges, err := textrank.Rank(ctx, &textrank.Graph{
		Terms: &c.Terms, Size: c.Size(), Groups: groups,
		Within: Blend(c, withinSolo, withinMany), Damping: Blend(c, dampingSolo, dampingMany),
		Teleport: r.teleport(groups.Items), Tolerance: tolerance,
	})
	if err != nil {
		return nil, err
	}
	r.Score = score
	r.Lead = r.leads(byEdges)
	return r, nil
}

// bySource lists the ranked sentences, in a row for each independent source.
func bySource(c *corpus.Corpus) sparse.Rows[int32] {
	articles := make([][]corpus.Range, len(c.Articles))
	for n := range c.Articles {
		a := &c.Articles[n]
		articles[a.Source] = append(articles[a.Source], a.Range)
	}
	groups := sparse.New[int32](len(c.Articles), len(c.Sentences))
	for _, own := range articles {
		for _, a := range own {
			for i := a.First; i < a.End; i++ {
				if c.Sentences[i].Ranked() {
					groups.Items = append(groups.Items, i)
				}
			}
		}
		groups.EndRow()
	}
	return groups
}

// Blend moves from a setting for one source towards one for many.
func Blend(c *corpus.Corpus, solo, many float64) float64 {
	return many + (solo-many)/float64(max(c.Sources, 1))
}

// teleport says where the walk jumps: to early sentences, to short articles, whose every
// sentence counts for more, to those on the common story, and to sentences that are new or match the query.
func (r *Ranking) teleport(nodes []int32) []float64 {
	const shortest = 50 // words, so that a stub does not take all the jumps
	c := r.corpus
	jumps := make([]float64, len(c.Sentences))
	var general, focused float64
	affinity := r.affinity()
	for _, i := range nodes {
		place, words := math.Sqrt(float64(1+c.Position(i))), c.ArticleOf(i).Words
		jumps[i] = affinity[c.SourceOf(i)] / (place * math.Sqrt(place*float64(words+shortest))) // position^-0.75 · words^-0.5
		if r.Novelty != nil {
			jumps[i] *= float64(r.Novelty[i]) + 0.1
		} else if r.Focus != nil { // an answer may stand anywhere, but fresh news is at the top
			jumps[i] *= place
		}
		if general += jumps[i]; r.Focus != nil {
			focused += jumps[i] * r.Focus.Relevance[i]
		}
	}
	if r.Focus != nil {
		for i, relevance := range r.Focus.Relevance {
			jumps[i] *= generalJumps/general + (1-generalJumps)*relevance/focused
		}
	}
	return jumps
}

// affinity is 1 for an article whose opening shares about as many terms with the other sources' as
// is usual. It falls steeply for one on another event that was too like the rest to be left out.
func (r *Ranking) affinity() []float64 {
	const enough, steepness = 0.75, 4 // a share of the mean, and a power
	affinity, mean := make([]float64, len(r.corpus.Articles)), 0.0
	for n, a := range r.corpus.Articles {
		others := int32(1)
		for _, t := range a.Opening {
			others += max(r.Openers[t]-1, 0)
		}
		if affinity[n] = float64(others) / float64(len(a.Opening)+1); r.corpus.IsSource(int32(n)) {
			mean += affinity[n] / float64(r.corpus.Sources)
		}
	}
	for n, own := range affinity {
		affinity[n] = math.Pow(min(own/(enough*mean), 1), steepness)
	}
	return affinity
}
