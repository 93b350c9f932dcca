package summarize

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

// groups returns the articles of each story in input order, the story with most
// unread articles first. It leaves out the articles about nothing, but one that
// is kept, pinned or labelled stays: with its label, or else alone.
func (j *job) groups(ctx context.Context, pins []place) [][]int32 {
	c := j.corpus
	// leader is the article that stands for each in the pile. A reprint goes with
	// its source, unless it has a label of its own.
	leader := make([]int32, len(c.Articles))
	for i := range leader {
		leader[i] = int32(i)
	}
	for _, i := range j.independent() {
		leader[c.Articles[i].Source] = i
	}
	sourceLeader := slices.Clone(leader)
	var unread, known []int32
	reasons := map[int32]string{}
	for i := range int32(len(c.Articles)) {
		a := &c.Articles[i]
		if leader[i] = sourceLeader[a.Source]; a.Story != "" {
			leader[i] = i
		}
		pinned := slices.ContainsFunc(pins, func(p place) bool { return p.article == i })
		switch {
		case leader[i] != i || len(a.Doc.Spans) == 0:
		case a.Known:
			known = append(known, i)
		case aboutNothing(a) && !a.Keep && !pinned && a.Story == "":
			reasons[i] = noStory
		default:
			unread = append(unread, i)
		}
	}
	c.LeaveOut(reasons)

	pile := story.New(ctx, c, unread, known)
	pile.Join(ctx, story.Likely)
	home := make([]int, len(c.Articles)) // by leader: its group, plus one
	found := pile.Stories(ctx)
	for n, group := range found {
		for _, i := range group {
			home[i] = n + 1
		}
	}
	groups, sizes := make([][]int32, len(found)), make([]float64, len(found))
	for i := range int32(len(c.Articles)) {
		if n := home[leader[i]] - 1; n >= 0 {
			groups[n] = append(groups[n], i)
			if a := &c.Articles[i]; !a.Known && a.Words > 0 {
				sizes[n]++
			}
		}
	}
	return highestFirst(groups, sizes)
}

// newsworthy keeps the groups that match the query, if there is one, and orders
// them by their independent unread sources, each counting for less with its age.
func (j *job) newsworthy(groups [][]int32) [][]int32 {
	const halfLife = 24 * time.Hour
	c := j.corpus
	if j.options.Query != "" {
		matches := story.Match(c, j.options.Query)
		groups = slices.DeleteFunc(groups, func(g []int32) bool { return matches == nil || !matches.Story(g) })
	}
	var newest time.Time
	for i := range c.Articles {
		if a := &c.Articles[i]; !a.Known && a.Published.After(newest) {
			newest = a.Published
		}
	}
	scores, counted := make([]float64, len(groups)), make([]bool, len(c.Articles))
	for n, group := range groups {
		for _, i := range group {
			if a := &c.Articles[i]; !a.Known && !counted[a.Source] {
				counted[a.Source] = true
				age := halfLife
				if !a.Published.IsZero() {
					age = newest.Sub(a.Published)
				}
				// Half of a source's score does not fade, so that one wrong date cannot decide.
				scores[n] += 1 + math.Exp2(-float64(age)/float64(halfLife))
			}
		}
	}
	return highestFirst(groups, scores)
}

// highestFirst orders groups by their scores. Ties keep their order.
func highestFirst(groups [][]int32, scores []float64) [][]int32 {
	order := make([]int, len(groups))
	for n := range order {
		order[n] = n
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	sorted := make([][]int32, len(groups))
	for n, at := range order {
		sorted[n] = groups[at]
	}
	return sorted
}
