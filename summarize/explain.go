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
func (r *report) keyTerms() []Term {
	const pairGain, commonShare = 2.5, 0.25 // a common word alone says little
	c, concepts, chances := r.corpus, r.concepts, r.concepts.Chances
	merit := make([]float64, len(chances))
	for id, chance := range chances {
		first, second := concepts.Terms(int32(id))
		switch {
		case c.Is(first, term.Stop|term.Weekday):
		case concepts.Sentences(int32(id)) < 2 && len(c.Sentences) > graphNodes:
		case second < 0 && !c.Is(first, term.Number):
			if merit[id] = float64(chance); !r.isName(first) {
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
		if text := r.spelling(first, second); text != "" {
			terms = append(terms, Term{text, round(merit[id] / merit[top[0]])})
			used[first], used[second] = true, second >= 0
		}
	}
	return terms
}

// isName reports whether the first use of a term is in a name.
func (r *report) isName(t int32) bool {
	holders := r.stages.Holders(t)
	return len(holders) > 0 && slices.ContainsFunc(r.corpus.Tokens.Row(holders[0]), func(token corpus.Token) bool {
		return token.Term() == t && token.Name()
	})
}

// spelling returns a use of a term, or of a pair that no punctuation parts.
// It prefers one inside a sentence, where a capital belongs to the word.
func (r *report) spelling(first, second int32) (spelled string) {
	holders := r.stages.Holders(first)
	for _, i := range holders[:min(len(holders), 200)] {
		tokens := r.corpus.Tokens.Row(i)
		for at, token := range tokens {
			last := at
			if second >= 0 {
				last++
			}
			if token.Term() != first || last == len(tokens) || second >= 0 && (tokens[last].Term() != second || tokens[last].Paused()) {
				continue
			}
			text, _ := r.corpus.Text(i)
			if spelled = read.Display(text[token.Start():tokens[last].End()]); at > 0 {
				return spelled
			}
		}
	}
	return spelled
}

// edges returns the strongest links of the chosen and the top-ranked sentences.
func (r *report) edges(chosen []int32) []Edge {
	nodes := append(sparse.Top(r.stages.Ranking.Score, graphNodes), chosen[:min(len(chosen), graphNodes)]...)
	nodes = slices.DeleteFunc(nodes, func(i int32) bool { return !r.corpus.Sentences[i].Ranked() })
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	var edges []Edge
	linked, weights := map[[2]int32]bool{}, make([]float64, len(nodes))
	held := make([]int32, r.corpus.Size())
	for _, a := range nodes {
		own := r.corpus.Terms.Row(a)
		for _, t := range own {
			held[t] = a + 1
		}
		for n, b := range nodes {
			weights[n] = 0
			for _, t := range r.corpus.Terms.Row(b) {
				if held[t] == a+1 && a != b {
					weights[n] += 1 / math.Sqrt(float64(len(own)*len(r.corpus.Terms.Row(b))))
				}
			}
		}
		for _, n := range sparse.Top(weights, edgesPerNode) {
			if pair := [2]int32{min(a, nodes[n]), max(a, nodes[n])}; weights[n] > 0 && !linked[pair] {
				linked[pair] = true
				edges = append(edges, Edge{r.id(r.placeOf(pair[0])), r.id(r.placeOf(pair[1])), round(weights[n])})
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(b.Weight, a.Weight) })
	return edges
}
