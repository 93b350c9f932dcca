package corpus

import "slices"

// Opening is how many sentences an article may take to come to its news.
const Opening = 4

// InOpening reports whether sentence i is one of those.
func (c *Corpus) InOpening(i int32) bool { return c.Position(i) < Opening }

// findOpening returns the distinct terms of an article's opening, sorted.
func (c *Corpus) findOpening(a *Article) []int32 {
	terms := slices.Clone(c.Terms.Span(a.First, min(a.First+Opening, a.End)))
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Openers counts, by term, the independent sources whose opening holds it. Those that
// are known or left out do not count.
func (c *Corpus) Openers() []int32 {
	openers := make([]int32, c.Size())
	for n := range int32(len(c.Articles)) {
		if c.IsSource(n) {
			for _, t := range c.Articles[n].Opening {
				openers[t]++
			}
		}
	}
	return openers
}
