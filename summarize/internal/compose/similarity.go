package compose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// articleSimilarity is the cosine of the openings of two sentences' articles. The words of
// the topic count little, so it tells one event from another on that topic.
func (k *Composer) articleSimilarity(i, j int32) float32 {
	pair := [2]int32{k.Sentences[i].Article, k.Sentences[j].Article}
	cosine, ok := k.similarities[pair]
	if !ok {
		a, b := k.Articles[pair[0]].Opening, k.Articles[pair[1]].Opening
		for _, t := range a {
			if _, shared := slices.BinarySearch(b, t); shared {
				cosine += k.Rarity(t)
			}
		}
		cosine /= fitted.Sqrt(k.weigh(a)*k.weigh(b)) + 1e-9
		k.similarities[pair] = cosine
	}
	return cosine
}

func (k *Composer) weigh(terms []int32) (sum float32) {
	for _, t := range terms {
		sum += k.Rarity(t)
	}
	return sum
}
