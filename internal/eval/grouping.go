package eval

import (
	"context"
	"math/rand/v2"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// Grouping shuffles the articles of all clusters together, splits them into
// stories, and scores the result against the clusters by B-cubed (Bagga and
// Baldwin, 1998). An article that is in no story counts as a story of its own.
func Grouping(ctx context.Context, clusters []Cluster) (Score, error) {
	var pile Pile
	for n, c := range clusters {
		for _, a := range c.Articles {
			pile.Articles, pile.Truth = append(pile.Articles, a), append(pile.Truth, n)
		}
	}
	pile.shuffle(rand.New(rand.NewPCG(1, 2)))
	stories, err := summarize.New().Stories(ctx, pile.Articles, summarize.Options{GroupOnly: true})
	if err != nil {
		return Score{}, err
	}
	found := make([]int, len(pile.Articles))
	for i := range found {
		found[i] = len(stories) + i
	}
	for n, story := range stories {
		for _, i := range story.Articles {
			found[i] = n
		}
	}
	return bCubed(pile.Truth, found), nil
}

// bCubed compares two labellings of the same items.
func bCubed(truth, found []int) Score {
	inTruth, inFound, inBoth := map[int]float64{}, map[int]float64{}, map[[2]int]float64{}
	for i := range truth {
		inTruth[truth[i]]++
		inFound[found[i]]++
		inBoth[[2]int{truth[i], found[i]}]++
	}
	var r, p float64
	for i := range truth {
		both := 100 * inBoth[[2]int{truth[i], found[i]}] / float64(len(truth))
		r, p = r+both/inTruth[truth[i]], p+both/inFound[found[i]]
	}
	return newScore(r, p)
}
