package story

import (
	"context"
	"math"
	"slices"
)

// edge leads to an article, with the sum of the cosines along it.
type edge struct {
	to  int32
	sum float32
}

// graph lists each article's edges.
type graph [][]edge

// cluster returns, for each article, an article that stands for its group. It
// is average-link clustering by the nearest-neighbour chain (Murtagh, 1983):
// follow nearest neighbours until two groups are each other's, and merge them.
func cluster(ctx context.Context, g graph) []int32 {
	n := len(g)
	f := forest{graph: g, parent: make([]int32, n), size: make([]float32, n), inner: make([]float32, n), scale: make([]float32, n), slot: make([]int32, n)}
	for i := range n {
		f.parent[i], f.size[i], f.inner[i], f.scale[i] = int32(i), 1, 1, 1
	}
	closed := make([]bool, n)
	for start := range int32(n) {
		for !closed[f.root(start)] && ctx.Err() == nil {
			for chain := []int32{f.root(start)}; len(chain) > 0; {
				top := len(chain) - 1
				previous := chain[max(top-1, 0)]
				switch next := f.nearest(chain[top], previous); {
				case next < 0 || closed[next]:
					closed[chain[top]], chain = true, chain[:top]
				case slices.Contains(chain, next):
					f.merge(chain[top], next)
					chain = chain[:slices.Index(chain, next)]
				default:
					chain = append(chain, next)
				}
			}
		}
	}
	for i := range int32(n) {
		f.parent[i] = f.root(i)
	}
	return f.parent
}

type forest struct {
	graph
	parent []int32
	size   []float32
	inner  []float32 // the sum of the cosines within a group, each article with itself included
	scale  []float32 // what a group's sum of cosines with another is divided by
	slot   []int32   // scratch: a group's place among the edges being merged, plus one
}

func (f *forest) root(i int32) int32 {
	for f.parent[i] != i {
		f.parent[i] = f.parent[f.parent[i]]
		i = f.parent[i]
	}
	return i
}

func (f *forest) merge(a, b int32) {
	if len(f.graph[a]) < len(f.graph[b]) {
		a, b = b, a
	}
	for _, e := range f.graph[b] {
		if f.root(e.to) == a {
			f.inner[a] += 2 * e.sum
		}
	}
	f.parent[b] = a
	f.inner[a] += f.inner[b]
	f.size[a] += f.size[b]
	f.scale[a] = f.size[a] * float32(math.Pow(float64(f.inner[a]/(f.size[a]*f.size[a])), leniency))
	f.graph[a], f.graph[b] = append(f.graph[a], f.graph[b]...), nil
}

// nearest returns the group with the highest likeness to group a, if that
// reaches the cut, or else -1. A tie goes to preferred. On the way it joins
// a's edges that now lead to one group.
func (f *forest) nearest(a, preferred int32) int32 {
	edges := f.graph[a][:0]
	for _, e := range f.graph[a] {
		switch to := f.root(e.to); {
		case to == a:
		case f.slot[to] > 0:
			edges[f.slot[to]-1].sum += e.sum
		default:
			edges = append(edges, edge{to, e.sum})
			f.slot[to] = int32(len(edges))
		}
	}
	f.graph[a] = edges
	best, highest := int32(-1), float32(cut)
	for _, e := range edges {
		f.slot[e.to] = 0
		if mean := f.likeness(a, e); mean > highest || mean == highest && e.to == preferred {
			best, highest = e.to, mean
		}
	}
	return best
}

// likeness is about the mean cosine of group a and the one that e leads to. An
// article or two beside a big story is more likely its sidebar than a story.
func (f *forest) likeness(a int32, e edge) float32 {
	const sidebar, big, sidebarGain = 2, 6, 1.45
	mean := e.sum / (f.scale[a] * f.scale[e.to])
	if min(f.size[a], f.size[e.to]) <= sidebar && max(f.size[a], f.size[e.to]) >= big {
		return mean * sidebarGain
	}
	return mean
}
