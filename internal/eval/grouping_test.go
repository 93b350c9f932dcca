package eval

import (
	"slices"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestTwoEarthquakesAreTwoStories(t *testing.T) {
	for _, name := range []string{"multiling-en", "multiling-fr"} {
		clusters := sharedClusters(t, name)
		chile, haiti := clusters[5].Articles[:4], clusters[6].Articles[:4]
		stories, err := summarize.New().Stories(t.Context(), slices.Concat(chile, haiti), summarize.Options{Sentences: 1})
		if err != nil || len(stories) != 2 || !slices.Equal(stories[0].Articles, []int{0, 1, 2, 3}) {
			t.Errorf("%s: %d stories, error %v", name, len(stories), err)
		}
	}
}

func TestStraysStayOutAndOwnArticlesIn(t *testing.T) {
	clusters := sharedClusters(t, "duc2003")
	if quoted, err := StraysQuoted(t.Context(), clusters, 1); err != nil || quoted > Piles*5/100 {
		t.Errorf("%d of %d summaries quote the stray, error %v", quoted, Piles, err)
	}
	if own, articles, err := OwnLeftOut(t.Context(), clusters); err != nil || own*100 >= articles*3 {
		t.Errorf("%d of %d own articles are left out, error %v", own, articles, err)
	}
}

func TestTheRankingKeepsStraysOut(t *testing.T) {
	// Outside English, more strays pass for part of the story, and only the ranking keeps them out.
	for _, set := range []string{"duc2003", "multiling-fr"} {
		const seeds, most = 3, 20
		clusters, sum := sharedClusters(t, set), 0
		for seed := range uint64(seeds) {
			quoted, err := StraysQuoted(t.Context(), clusters, seed+1)
			if err != nil {
				t.Fatal(err)
			}
			sum += quoted
		}
		if sum > most {
			t.Errorf("%s: %d of %d summaries quote the stray", set, sum, seeds*Piles)
		}
	}
}
