// Package textrank ranks sentences by TextRank (Mihalcea and Tarau, 2004) in
// time linear in the number of words.
package textrank

import (
	"context"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// Graph describes a sentence graph without listing its edges. The edge between
// two sentences weighs the number of terms they share, divided by the square
// roots of their numbers of terms.
type Graph struct {
	// Terms lists each sentence's distinct terms, all below Size.
	Terms *sparse.Rows[int32]
	Size  int
	// Groups lists the sentences that are nodes, in ascending order, a row for each source.
	Groups sparse.Rows[int32]
	// Within scales the edges inside a group, from 0 to 1.
	Within float64
	// Teleport is each sentence's share of the random jumps, in any unit.
	Teleport []float64
	// Damping is the chance of following an edge rather than jumping.
	Damping float64
	// Tolerance ends the iteration once the ranks move less than this in sum.
	Tolerance float64
}

const maxIterations = 100

// Rank returns the stationary distribution of the walk, by sentence. It is
// zero for sentences that are not nodes. A node without edges always jumps.
// byEdges is the part of each rank that came along edges.
func Rank(ctx context.Context, g *Graph) (rank, byEdges []float64, err error) {
	// With X the sentence-by-term matrix of unit rows, the weights are
	// W = X·Xᵀ less its diagonal, so W·v = X·(Xᵀ·v) − v: two passes over the
	// words. Edges within a group are scaled by subtracting that group's own
	// product.
	n, nodes := g.Terms.Len(), g.Groups.Items
	w := walk{Graph: g, all: make([]float64, g.Size), own: make([]float64, g.Size)}
	rank, byEdges = make([]float64, n), make([]float64, n)
	// share is the part of a node's rank that flows along each unit of its edges.
	share, total := make([]float64, n), 0.0
	for _, i := range nodes {
		total += g.Teleport[i]
		rank[i], share[i] = 1, 1
	}
	w.multiply(byEdges, rank, share)
	for _, i := range nodes {
		rank[i], share[i] = g.Teleport[i]/total, 0
		if degree := byEdges[i]; degree > 1e-9 { // anything less is rounding error
			share[i] = g.Damping / degree
		}
	}
	for range maxIterations {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		jumping := 1.0
		for _, i := range nodes {
			if share[i] > 0 {
				jumping -= g.Damping * rank[i]
			}
		}
		w.multiply(byEdges, rank, share)
		moved := 0.0
		for _, i := range nodes {
			next := byEdges[i] + jumping*g.Teleport[i]/total
			moved += math.Abs(next - rank[i])
			rank[i] = next
		}
		if moved < g.Tolerance {
			break
		}
	}
	return rank, byEdges, nil
}

type walk struct {
	*Graph
	all, own []float64 // by term, Xᵀ·v over all nodes and over one group
}

// multiply sets out to W·v, where v is each rank times its share.
func (w *walk) multiply(out, rank, share []float64) {
	all, own := w.all, w.own
	clear(all)
	for g := range int32(w.Groups.Len()) {
		group := w.Groups.Row(g)
		for _, i := range group {
			row := w.Terms.Row(i)
			x := rank[i] * share[i] * norm(row)
			for _, t := range row {
				all[t], own[t] = all[t]+x, own[t]+x
			}
		}
		for _, i := range group {
			out[i] = -(1 - w.Within) * sum(own, w.Terms.Row(i))
		}
		for _, i := range group {
			for _, t := range w.Terms.Row(i) {
				own[t] = 0
			}
		}
	}
	for _, i := range w.Groups.Items {
		if row := w.Terms.Row(i); len(row) > 0 {
			out[i] = max((out[i]+sum(all, row))*norm(row)-w.Within*rank[i]*share[i], 0)
		}
	}
}

// norm is the factor that makes a row a unit.
func norm(row []int32) float64 { return 1 / math.Sqrt(float64(max(len(row), 1))) }

func sum(values []float64, at []int32) (total float64) {
	for _, i := range at {
		total += values[i]
	}
	return total
}
