package desk

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// The graph is a ring of sentences in source order, so that no two nodes can
// overlap however many sources there are. Lengths are in units of its view box.
const (
	mostNodes    = 36
	edgesPerNode = 2
	nodeRing     = components.GraphSize/2 - 46
	arcRing      = components.GraphSize/2 - 28
	numberRing   = components.GraphSize/2 - 13
	// sourceGap is the space between two sources, in steps from node to node.
	sourceGap = 0.45
)

// graphNodes picks the chosen sentences, then the ends of the strongest edges.
func graphNodes(reply *api.Reply) map[string]bool {
	nodes := map[string]bool{}
	for _, choice := range reply.Summary[:min(len(reply.Summary), mostNodes*2/3)] {
		nodes[choice.ID] = true
	}
	for _, edge := range reply.Edges {
		if len(nodes)+2 <= mostNodes {
			nodes[edge.From], nodes[edge.To] = true, true
		}
	}
	return nodes
}

// graph lays the sentence graph out, or returns nil if it has no edge.
func (v *view) graph(edges []api.Edge) *components.Graph {
	if len(edges) == 0 {
		return nil
	}
	var groups [][]place
	for _, id := range slices.SortedFunc(maps.Keys(v.nodes), v.inSourceOrder) {
		if at := v.places[id]; len(groups) > 0 && groups[len(groups)-1][0].article == at.article {
			groups[len(groups)-1] = append(groups[len(groups)-1], at)
		} else {
			groups = append(groups, []place{at})
		}
	}
	graph := &components.Graph{}
	angles := map[string]float64{}
	step := 2 * math.Pi / (float64(len(v.nodes)) + sourceGap*float64(len(groups)))
	angle := step * (1 + sourceGap) / 2
	for _, group := range groups {
		first := angle
		for _, at := range group {
			angles[v.sentence(at).ID] = angle
			graph.Nodes = append(graph.Nodes, v.node(at, angle))
			angle += step
		}
		graph.Arcs = append(graph.Arcs, arc(v.labels[group[0].article], first-step*0.4, angle-step*0.6))
		angle += step * sourceGap
	}
	graph.Edges = v.edges(edges, angles)
	return graph
}

func (v *view) inSourceOrder(a, b string) int {
	return cmp.Or(v.places[a].article-v.places[b].article, v.places[a].sentence-v.places[b].sentence)
}

func (v *view) node(at place, angle float64) components.Node {
	const captionLength = 160
	sentence := v.sentence(at)
	x, y := polar(nodeRing, angle)
	return components.Node{
		ID: sentence.ID, Text: shorten(sentence.Text, captionLength), Source: v.labels[at.article],
		X: x, Y: y, Radius: 3 + 6*sentence.Score, Chosen: v.chosen(sentence.ID),
	}
}

func arc(source components.Label, from, to float64) components.Arc {
	x1, y1 := polar(arcRing, from)
	x2, y2 := polar(arcRing, to)
	long := 0
	if to-from > math.Pi {
		long = 1
	}
	x, y := polar(numberRing, (from+to)/2)
	path := fmt.Sprintf("M%.1f %.1fA%d %d 0 %d 1 %.1f %.1f", x1, y1, arcRing, arcRing, long, x2, y2)
	return components.Arc{Source: source, Path: path, X: x, Y: y}
}

// edges keeps each node's strongest edges, given all of them strongest first.
func (v *view) edges(edges []api.Edge, angles map[string]float64) []components.Edge {
	var drawn []components.Edge
	degree := map[string]int{}
	for _, edge := range edges {
		if !v.nodes[edge.From] || !v.nodes[edge.To] || min(degree[edge.From], degree[edge.To]) >= edgesPerNode {
			continue
		}
		degree[edge.From]++
		degree[edge.To]++
		x1, y1 := polar(nodeRing, angles[edge.From])
		x2, y2 := polar(nodeRing, angles[edge.To])
		const bend = 0.22 // Towards the centre: 0 would pass through it, and 0.5 is straight.
		drawn = append(drawn, components.Edge{
			From: edge.From, To: edge.To, Width: 0.4 + 2.2*edge.Weight/edges[0].Weight,
			Path:   fmt.Sprintf("M%.1f %.1fQ%.1f %.1f %.1f %.1f", x1, y1, (x1+x2)*bend, (y1+y2)*bend, x2, y2),
			Chosen: v.chosen(edge.From) || v.chosen(edge.To),
		})
	}
	return drawn
}

// polar places an angle clockwise from the top.
func polar(radius, angle float64) (x, y float64) {
	return radius * math.Sin(angle), -radius * math.Cos(angle)
}
