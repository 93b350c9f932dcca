// Package story groups articles by the event that they report, and finds a
// group's headline.
//
// Each article becomes a vector of its key terms (profile.go). Articles that
// share some are linked (link.go). Groups are joined two at a time (join.go) while
// a fitted model gives good odds that both tell one story (model.go).
package story

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// Likely is the logarithm of the odds from which two groups of any pile are one
// story: four to one, since merging two events hides one, and splitting hides nothing.
const Likely = 1.4

// Pile is some articles of a corpus, in groups.
type Pile struct {
	// Watch, if set, is shown each join before it is made, with an article of
	// either group.
	Watch func(a, b int32, features Vector)

	articles []int32
	profiles *profiles
	// groups has an entry for each article that is not known. Those come first.
	groups []group
	scale  float32 // the logarithm of their number
	slot   []int32 // scratch: a group's place among the edges being summed, plus one
}

// New puts each article in a group of its own, or with those that have the same
// label. The known articles wait for [Pile.Stories].
func New(ctx context.Context, c *corpus.Corpus, articles, known []int32) *Pile {
	n := len(articles)
	p := &Pile{
		articles: append(articles[:n:n], known...),
		groups:   make([]group, n), scale: fitted.Log(float32(n)), slot: make([]int32, n),
	}
	p.profiles = profile(ctx, c, p.articles)
	if ctx.Err() != nil {
		return &Pile{}
	}
	for i := range int32(n) {
		p.groups[i] = p.single(i)
	}
	p.link(ctx)
	labelled := map[string]int32{}
	for i := range int32(n) {
		if first, ok := labelled[p.groups[i].label]; ok {
			p.merge(p.root(first), i)
		} else if label := p.groups[i].label; label != "" {
			labelled[label] = i
		}
	}
	return p
}

// Groups returns the articles of each group, without the known ones, in the
// order of each group's first article.
func (p *Pile) Groups() [][]int32 {
	groups, _ := p.list()
	return groups
}

// Stories is like Groups, but adds each known article to the group that it most
// likely belongs to, if any.
func (p *Pile) Stories(ctx context.Context) [][]int32 {
	groups, place := p.list()
	for i, root := range p.attach(ctx) {
		if root >= 0 {
			groups[place[root]-1] = append(groups[place[root]-1], p.articles[len(p.groups)+i])
		}
	}
	return groups
}

// list also returns, by root, its group's place plus one.
func (p *Pile) list() (groups [][]int32, place []int) {
	place = make([]int, len(p.groups))
	for i := range int32(len(p.groups)) {
		root := p.root(i)
		if place[root] == 0 {
			groups = append(groups, make([]int32, 0, int(p.groups[root].size)))
			place[root] = len(groups)
		}
		groups[place[root]-1] = append(groups[place[root]-1], p.articles[i])
	}
	return groups, place
}
