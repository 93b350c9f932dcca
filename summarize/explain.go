package summarize

import (
	"cmp"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

const (
	keyTermCount = 12
	graphNodes   = 30
	edgesPerNode = 2
)

// keyTerms returns the likeliest concepts as a source spelled them. A pair
// that is nearly as likely as one of its words stands for both.
func (j *job) keyTerms(chances []float32) []Term {
	const pairGain, commonShare = 2.5, 0.25 // a common word alone says little
	c, concepts := j.corpus, j.plan.Concepts
	merit := make([]float64, len(chances))
	for id, chance := range chances {
		first, second := concepts.Terms(int32(id))
		switch {
		case c.Is(first, term.Stop|term.Weekday):
		case concepts.Sentences(int32(id)) < 2 && len(c.Sentences) > graphNodes:
		case second < 0 && !c.Is(first, term.Number):
			if merit[id] = float64(chance); !j.isName(first) {
				merit[id] *= commonShare
			}
		case second >= 0 && !c.Is(second, term.Stop|term.Weekday|term.Number) && concepts.Sentences(int32(id)) > 1:
			merit[id] = pairGain * float64(chance)
		}
	}
	top := sparse.Top(merit, 4*keyTermCount)
	slices.SortStableFunc(top, func(a, b int32) int { return cmp.Compare(merit[b], merit[a]) })
	var terms []Term
	used := map[int32]bool{}
	for _, id := range top {
		first, second := concepts.Terms(id)
		if merit[id] == 0 || len(terms) == keyTermCount || used[first] || used[second] {
			continue
		}
		if text := j.spelling(first, second); text != "" {
			terms = append(terms, Term{text, round(merit[id] / merit[top[0]])})
			used[first], used[second] = true, second >= 0
		}
	}
	return terms
}

// isName reports whether the first use of a term inside a sentence has a capital.
func (j *job) isName(t int32) bool {
	for _, i := range j.plan.Index.Holders(t) {
		for _, token := range j.corpus.Tokens.Row(i)[1:] {
			if token.Term() == t {
				return token.Capital()
			}
		}
	}
	return false
}

// spelling returns a use of a term, or of a pair that no punctuation parts.
// It prefers one inside a sentence, where a capital belongs to the word.
func (j *job) spelling(first, second int32) (spelled string) {
	holders := j.plan.Index.Holders(first)
	for _, i := range holders[:min(len(holders), 200)] {
		tokens := j.corpus.Tokens.Row(i)
		for at, token := range tokens {
			last := at
			if second >= 0 {
				last++
			}
			if token.Term() != first || last == len(tokens) || second >= 0 && (tokens[last].Term() != second || tokens[last].Paused()) {
				continue
			}
			text, _ := j.corpus.Text(i)
			if spelled = read.Display(words(corpus.Unwrapped(text), at, last)); at > 0 {
				return spelled
			}
		}
	}
	return spelled
}

// words returns the text from one word of a sentence to another, by their places.
func words(sentence string, first, last int) string {
	s, start := term.NewScanner(sentence), 0
	for at := 0; at <= last && s.Next(); at++ {
		if at == first {
			start = s.Start
		}
	}
	return sentence[start:s.End]
}

// edges returns the strongest links of the chosen and the top-ranked sentences.
func (j *job) edges(chosen []int32) []Edge {
	nodes := append(sparse.Top(j.plan.Rank, graphNodes), chosen[:min(len(chosen), graphNodes)]...)
	nodes = slices.DeleteFunc(nodes, func(i int32) bool { return !j.corpus.Sentences[i].Ranked() })
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	var edges []Edge
	linked, weights := map[[2]int32]bool{}, make([]float64, len(nodes))
	held := make([]int32, j.corpus.Size())
	for _, a := range nodes {
		own := j.corpus.Terms.Row(a)
		for _, t := range own {
			held[t] = a + 1
		}
		for n, b := range nodes {
			weights[n] = 0
			for _, t := range j.corpus.Terms.Row(b) {
				if held[t] == a+1 && a != b {
					weights[n] += 1 / math.Sqrt(float64(len(own)*len(j.corpus.Terms.Row(b))))
				}
			}
		}
		for _, n := range sparse.Top(weights, edgesPerNode) {
			if pair := [2]int32{min(a, nodes[n]), max(a, nodes[n])}; weights[n] > 0 && !linked[pair] {
				linked[pair] = true
				edges = append(edges, Edge{j.id(j.placeOf(pair[0])), j.id(j.placeOf(pair[1])), round(weights[n])})
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(b.Weight, a.Weight) })
	return edges
}
