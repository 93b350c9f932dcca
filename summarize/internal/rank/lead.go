package rank

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

const (
	// teaserShare is the rank by edges alone, as a share of the best among
	// those, under which a sentence only sets a scene.
	teaserShare = 0.35
	// ShortWords is the length under which a sentence seldom states a whole fact.
	ShortWords = 8
)

// leads finds, for each article, the sentence that states its news: the first
// that stands alone and is no teaser, or its weightiest finding.
func (r *Ranking) leads(byEdges []float64) []int32 {
	c := r.corpus
	found := slices.Repeat([]int32{-1}, len(c.Articles))
	for n := range c.Articles {
		a := &c.Articles[n]
		end := min(a.End, a.First+corpus.Opening)
		for i := a.First; i < end && found[n] < 0; i++ {
			s := &c.Sentences[i]
			plain := s.Needs < 0 && s.Words >= ShortWords && s.Flags&(read.Quoted|read.Aside|read.Orphan) == 0 && r.Weight(i) >= 1
			if plain && s.Ranked() && byEdges[i] >= teaserShare*slices.Max(byEdges[a.First:end]) {
				found[n] = i
			}
		}
		for i, best := a.First, 0.0; i < a.End && r.Argued[n]; i++ {
			if s := &c.Sentences[i]; r.concludes(i) && s.Needs < 0 && s.Words >= ShortWords && r.Score[i] > best {
				found[n], best = i, r.Score[i]
			}
		}
	}
	return found
}

// Leads reports whether sentence i is its article's statement of the news.
func (r *Ranking) Leads(i int32) bool { return r.Lead[r.corpus.Sentences[i].Article] == i }
