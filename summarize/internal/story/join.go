package story

import (
	"context"
	"slices"
)

// group is a node of a union-find forest. Only a root's fields are up to date.
type group struct {
	parent int32
	label  string
	edges  []edge
	size   float32
	// inner sums the cosines within the group, each article's with itself included.
	inner cosines
	// terms counts the key terms, names the names among them, and named the
	// articles that have any.
	terms, names, named float32
	logs                logs
}

func (p *Pile) single(i int32) group {
	a := &p.profiles.corpus.Articles[p.articles[i]]
	keys := p.profiles.keys.Row(i)
	g := group{parent: i, label: a.Story, size: 1, inner: cosines{terms: 1}, terms: float32(len(keys))}
	for _, k := range keys {
		if k.names > 0 {
			g.names, g.named, g.inner.names = g.names+1, 1, 1
		}
	}
	g.takeLogs()
	return g
}

// Join joins groups while the odds that two tell one story reach the given ones.
// It follows the nearest-neighbour chain (Murtagh, 1983): from a group to its
// nearest, until two are each other's.
func (p *Pile) Join(ctx context.Context, odds float32) {
	closed := make([]bool, len(p.groups))
	var chain []int32
	for start := range int32(len(p.groups)) {
		for !closed[p.root(start)] && ctx.Err() == nil {
			for chain = append(chain, p.root(start)); len(chain) > 0; {
				top := len(chain) - 1
				switch next := p.nearest(chain[top], chain[max(top-1, 0)], odds); {
				case next.to < 0:
					closed[chain[top]], chain = true, chain[:top]
				case closed[next.to] || slices.Contains(chain, next.to):
					if p.Watch != nil {
						p.Watch(p.articles[chain[top]], p.articles[next.to], p.features(&p.groups[chain[top]], &p.groups[next.to], next.cosines))
					}
					closed[next.to] = false
					p.merge(chain[top], next.to)
					if chain = chain[:top]; slices.Contains(chain, next.to) {
						chain = chain[:slices.Index(chain, next.to)]
					}
				default:
					chain = append(chain, next.to)
				}
			}
		}
	}
}

func (p *Pile) root(i int32) int32 {
	for g := p.groups; g[i].parent != i; i = g[i].parent {
		g[i].parent = g[g[i].parent].parent
	}
	return i
}

func (p *Pile) merge(into, from int32) {
	if len(p.groups[into].edges) < len(p.groups[from].edges) {
		into, from = from, into
	}
	a, b := &p.groups[into], &p.groups[from]
	for _, e := range b.edges {
		if p.root(e.to) == into {
			a.inner.add(cosines{2 * e.terms, 2 * e.names})
		}
	}
	b.parent, a.label = into, max(a.label, b.label)
	a.inner.add(b.inner)
	a.size, a.terms, a.names, a.named = a.size+b.size, a.terms+b.terms, a.names+b.names, a.named+b.named
	a.edges, b.edges = append(a.edges, b.edges...), nil
	a.takeLogs()
}

// nearest is [Pile.likeliest] for the group with root a. On the way it sums a's
// edges that lead to one group.
func (p *Pile) nearest(a, preferred int32, least float32) edge {
	g := &p.groups[a]
	edges := g.edges[:0]
	for _, e := range g.edges {
		switch to := p.root(e.to); {
		case to == a:
		case p.slot[to] > 0:
			edges[p.slot[to]-1].add(e.cosines)
		default:
			edges = append(edges, edge{to, e.cosines})
			p.slot[to] = int32(len(edges))
		}
	}
	g.edges = edges
	for _, e := range edges {
		p.slot[e.to] = 0
	}
	return p.likeliest(g, preferred, least)
}

// likeliest returns the edge to the group that is closest to g, if the odds that
// they tell one story reach the least, or else an edge to -1. A tie goes to preferred.
func (p *Pile) likeliest(g *group, preferred int32, least float32) edge {
	const faintest = 0.04 // the mean cosine under which the model's odds do not hold
	best, highest := edge{to: -1}, float32(0)
	for _, e := range g.edges {
		if mean := closeness(g, &p.groups[e.to], e.cosines); mean > highest || mean == highest && e.to == preferred {
			best, highest = e, mean
		}
	}
	if highest <= faintest || p.odds(g, &p.groups[best.to], best.cosines) < least {
		return edge{to: -1}
	}
	return best
}

// closeness is the mean cosine of two groups, or 0 if their labels keep them apart.
func closeness(a, b *group, between cosines) float32 {
	const nameShare = 0.15
	if a.label != "" && b.label != "" {
		return 0
	}
	return (between.terms + nameShare*between.names) / (a.size * b.size)
}
