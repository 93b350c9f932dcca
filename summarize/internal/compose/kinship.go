package compose

import "math"

// kinship is the cosine of the starts of two sentences' articles. The words of
// the topic count little, so it tells one event from another on that topic.
func (k *Composer) kinship(i, j int32) float32 {
	pair := [2]int32{k.Sentences[i].Article, k.Sentences[j].Article}
	cosine, ok := k.kinships[pair]
	if !ok {
		a, b := k.startOf(pair[0]), k.startOf(pair[1])
		for _, t := range b.terms {
			if a.holds.has(t) {
				cosine += k.Rarity(t)
			}
		}
		cosine /= float32(math.Sqrt(float64(a.weight*b.weight))) + 1e-9
		k.kinships[pair] = cosine
	}
	return cosine
}

// start holds the distinct terms of an article's first sentences, and the sum of their rarity.
type start struct {
	terms  []int32
	holds  termSet
	weight float32
}

func (k *Composer) startOf(article int32) start {
	const sentences = 5
	s, ok := k.starts[article]
	if !ok {
		a := &k.Articles[article]
		s.holds = k.newTermSet()
		for _, t := range k.Terms.Span(a.First, min(a.First+sentences, a.End)) {
			if !s.holds.has(t) {
				s.holds.add(t)
				s.terms, s.weight = append(s.terms, t), s.weight+k.Rarity(t)
			}
		}
		k.starts[article] = s
	}
	return s
}
