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
// that stands alone and is no teaser.
func (r *Ranking) leads(byEdges []float64) []int32 {
	c := r.corpus
	found := slices.Repeat([]int32{-1}, len(c.Articles))
	for n := range c.Articles {
		a := &c.Articles[n]
		end := min(a.End, a.First+corpus.Opening)
		for i := a.First; i < end && found[n] < 0; i++ {
			s := &c.Sentences[i]
			if standsAlone(s) && s.Ranked() && byEdges[i] >= teaserShare*slices.Max(byEdges[a.First:end]) {
				found[n] = i
			}
		}
	}
	return found
}

func standsAlone(s *corpus.Sentence) bool {
	return s.Needs < 0 && s.Words >= ShortWords && s.Flags&(read.Quoted|read.Aside|read.Orphan) == 0
}

// InDocument reports whether sentence i is a document's.
func (r *Ranking) InDocument(i int32) bool { return r.Document[r.corpus.Sentences[i].Article] }

// Leads reports whether sentence i is its article's statement of the news.
func (r *Ranking) Leads(i int32) bool { return r.Lead[r.corpus.Sentences[i].Article] == i }
