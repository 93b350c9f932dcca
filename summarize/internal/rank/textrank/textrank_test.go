package textrank

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// randomGraph has 40 sentences in 4 groups. The last sentence shares no term,
// and the one before has none.
func randomGraph(seed uint64, within float64) *Graph {
	const sentences, terms = 40, 60
	random := rand.New(rand.NewPCG(seed, 0))
	rows, groups := sparse.New[int32](0, 0), sparse.New[int32](0, 0)
	for i := range int32(sentences) {
		switch i {
		case sentences - 1:
			rows.Items = append(rows.Items, terms)
		case sentences - 2:
		default:
			for _, t := range random.Perm(terms)[:1+random.IntN(9)] {
				rows.Items = append(rows.Items, int32(t))
			}
		}
		rows.EndRow()
		if groups.Items = append(groups.Items, i); i%10 == 9 {
			groups.EndRow()
		}
	}
	return &Graph{
		Terms: &rows, Size: terms + 1, Groups: groups, Within: within,
		Teleport: slices.Repeat([]float64{1}, sentences), Damping: 0.7, Tolerance: 1e-10,
	}
}

func edgeWeight(g *Graph, i, j int32) (weight float64) {
	a, b := g.Terms.Row(i), g.Terms.Row(j)
	for _, t := range a {
		if i != j && slices.Contains(b, t) {
			weight += 1 / math.Sqrt(float64(len(a)*len(b)))
		}
	}
	if i/10 == j/10 {
		weight *= g.Within
	}
	return weight
}

func TestRankEqualsPageRankOfTheExplicitGraph(t *testing.T) {
	for name, within := range map[string]float64{"all edges": 1, "own edges scaled": 0.3, "no own edges": 0} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(5) {
				g, explicit := randomGraph(seed, within), simple.NewWeightedDirectedGraph(0, 0)
				n := int32(g.Terms.Len())
				for i := range n {
					explicit.AddNode(simple.Node(i))
				}
				for i := range n {
					for j := range n {
						if w := edgeWeight(g, i, j); w > 0 {
							explicit.SetWeightedEdge(explicit.NewWeightedEdge(simple.Node(i), simple.Node(j), w))
						}
					}
				}
				got, _, err := Rank(t.Context(), g)
				if err != nil {
					t.Fatal(err)
				}
				for id, want := range network.PageRank(explicit, g.Damping, 1e-12) {
					if math.Abs(got[id]-want) > 1e-7 {
						t.Errorf("seed %d: sentence %d has %g, want %g", seed, id, got[id], want)
					}
				}
			}
		})
	}
}

// gonum's PageRank jumps evenly, so uneven jumps are checked against the
// equation that defines the ranks.
func TestUnevenJumpsAreStationary(t *testing.T) {
	g, total := randomGraph(9, 0.3), 0.0
	for i := range g.Teleport {
		g.Teleport[i] = 1 / float64(1+i%10)
		total += g.Teleport[i]
	}
	rank, _, err := Rank(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	next := make([]float64, len(rank))
	for i := range int32(len(rank)) {
		degree := 0.0
		for j := range int32(len(rank)) {
			degree += edgeWeight(g, i, j)
		}
		for j := range int32(len(rank)) {
			step := g.Teleport[j] / total
			if degree > 0 {
				step = (1-g.Damping)*step + g.Damping*edgeWeight(g, i, j)/degree
			}
			next[j] += rank[i] * step
		}
	}
	for i := range rank {
		if rank[i] <= 0 || math.Abs(next[i]-rank[i]) > 1e-7 {
			t.Errorf("sentence %d moves from %g to %g", i, rank[i], next[i])
		}
	}
}
