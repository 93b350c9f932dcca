package story

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// cosines compare articles by all their key terms, and by their names alone.
// Those of two groups are the sums over their pairs of articles.
type cosines struct{ terms, names float32 }

func (c *cosines) add(d cosines) { c.terms, c.names = c.terms+d.terms, c.names+d.names }

func (c cosines) times(d cosines) cosines { return cosines{c.terms * d.terms, c.names * d.names} }

// edge leads to a group.
type edge struct {
	to int32
	cosines
}

// index lists, for each term, the groups that have it as a key, with its weights there.
type index struct {
	uses       []edge
	first, end []int32 // by term
	// reach bounds the groups that a term is followed to, and the edges found for
	// an article. Up to a thousand articles it changes nothing; beyond, it keeps
	// the work and the memory linear.
	reach int

	// Scratch, for one article.
	overlaps  []overlap // by group
	met       []int32
	found     []edge
	strengths []float64
}

// overlap is what an article has in common with a group.
type overlap struct {
	cosines
	keys int32
}

// newIndex returns an empty index with room for the articles that are not known.
func (p *Pile) newIndex() *index {
	n, size := len(p.groups), len(p.profiles.usage)
	keys := p.profiles.keys.Span(0, int32(n))
	x := &index{
		uses: make([]edge, len(keys)), first: make([]int32, size), end: make([]int32, size),
		reach: min(max(1e6/max(n, 1), 50), 1000), overlaps: make([]overlap, n), met: make([]int32, n+1), found: make([]edge, n),
	}
	for _, k := range keys {
		x.end[k.term]++
	}
	at := int32(0)
	for t, count := range x.end {
		x.first[t], x.end[t], at = at, at, at+count
	}
	return x
}

// add gives an article's keys to a group. A group's articles must come together.
func (x *index) add(to int32, keys []key) {
	for _, k := range keys {
		if end := x.end[k.term]; end > x.first[k.term] && x.uses[end-1].to == to {
			x.uses[end-1].add(k.cosines)
		} else {
			x.uses[end] = edge{to, k.cosines}
			x.end[k.term]++
		}
	}
}

// near returns an article's edges to the groups that share three keys with it, or a
// name and another: between short texts, one chance word makes a high cosine. The
// result is valid until the next call.
func (x *index) near(keys []key) []edge {
	overlaps, met, n := x.overlaps, x.met, 0
	for _, k := range keys {
		end := x.end[k.term]
		for _, use := range x.uses[max(x.first[k.term], end-int32(x.reach)):end] {
			o := &overlaps[use.to]
			met[n] = use.to
			n += corpus.Bit(o.keys == 0)
			o.add(k.times(use.cosines))
			o.keys++
		}
	}
	kept := 0
	for _, to := range met[:n] {
		o := &overlaps[to]
		x.found[kept] = edge{to, o.cosines}
		kept += corpus.Bit(int(o.keys)+corpus.Bit(o.names > 0) > 2)
		*o = overlap{}
	}
	return x.found[:kept]
}

// link gives each article its edges.
func (p *Pile) link(ctx context.Context) {
	x := p.newIndex()
	if n := len(p.groups); n <= 64 { // nearly all are linked
		room := make([]edge, n*n)
		for i := range p.groups {
			p.groups[i].edges = room[i*n : i*n : (i+1)*n]
		}
	}
	for i := range int32(len(p.groups)) {
		if ctx.Err() != nil {
			return
		}
		keys := p.profiles.keys.Row(i)
		for _, e := range x.strongest(x.near(keys), x.reach/4) {
			p.groups[i].edges = append(p.groups[i].edges, e)
			p.groups[e.to].edges = append(p.groups[e.to].edges, edge{i, e.cosines})
		}
		x.add(i, keys)
	}
}

// strongest keeps at most n of the edges.
func (x *index) strongest(edges []edge, n int) []edge {
	if len(edges) <= n {
		return edges
	}
	x.strengths = x.strengths[:0]
	for _, e := range edges {
		x.strengths = append(x.strengths, float64(e.terms))
	}
	for i, at := range sparse.Top(x.strengths, n) {
		edges[i] = edges[at]
	}
	return edges[:n]
}

// attach returns, for each known article, the root of its group, or -1. Known
// articles are compared with whole groups, and never with each other.
func (p *Pile) attach(ctx context.Context) []int32 {
	n := int32(len(p.groups))
	homes := make([]int32, len(p.articles)-int(n))
	if len(homes) == 0 {
		return nil
	}
	x, members, labelled := p.newIndex(), make([][]int32, n), map[string]int32{}
	for i := range n {
		members[p.root(i)] = append(members[p.root(i)], i)
	}
	for root := range n {
		for _, i := range members[root] {
			x.add(root, p.profiles.keys.Row(i))
			labelled[p.groups[root].label] = root + 1
		}
	}
	for k := range homes {
		if corpus.Cancelled(ctx, k) {
			return nil
		}
		known := p.single(n + int32(k))
		if homes[k] = labelled[known.label] - 1; homes[k] < 0 || known.label == "" {
			known.edges = x.near(p.profiles.keys.Row(known.parent))
			homes[k] = p.likeliest(&known, -1, Likely).to
		}
	}
	return homes
}
