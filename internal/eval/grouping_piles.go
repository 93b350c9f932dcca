package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// Pile is articles of several clusters, shuffled.
type Pile struct {
	Articles []summarize.Article
	// Truth numbers each article's cluster from 0, in the order of drawing.
	Truth []int
}

// Draw takes a cluster at random for each size, and at most so many of its articles.
func Draw(random *rand.Rand, clusters []Cluster, sizes ...int) Pile {
	var p Pile
	for n, at := range random.Perm(len(clusters))[:min(len(sizes), len(clusters))] {
		articles := clusters[at].Articles
		for _, i := range random.Perm(len(articles))[:min(sizes[n], len(articles))] {
			a := articles[i]
			a.Known = false
			p.Articles, p.Truth = append(p.Articles, a), append(p.Truth, n)
		}
	}
	p.shuffle(random)
	return p
}

func (p *Pile) shuffle(random *rand.Rand) {
	random.Shuffle(len(p.Articles), func(i, j int) {
		p.Articles[i], p.Articles[j], p.Truth[i], p.Truth[j] = p.Articles[j], p.Articles[i], p.Truth[j], p.Truth[i]
	})
}

// Piles is how many piles a measure draws.
const Piles = 120

// SmallPiles splits piles of three clusters, four articles of each, into stories.
// It counts the piles whose stories are exactly the clusters, and those with a
// story that mixes clusters.
func SmallPiles(ctx context.Context, clusters []Cluster, seed uint64) (exact, mixed int, err error) {
	random, s := rand.New(rand.NewPCG(seed, 0)), summarize.New()
	for range Piles {
		pile := Draw(random, clusters, 4, 4, 4)
		stories, err := s.Stories(ctx, pile.Articles, summarize.Options{GroupOnly: true})
		if err != nil {
			return 0, 0, err
		}
		mixes := slices.ContainsFunc(stories, func(story summarize.Story) bool {
			return slices.ContainsFunc(story.Articles, func(i int) bool { return pile.Truth[i] != pile.Truth[story.Articles[0]] })
		})
		if mixes {
			mixed++
		} else if len(stories) == slices.Max(pile.Truth)+1 {
			exact++
		}
	}
	return exact, mixed, nil
}

// StraysQuoted summarizes piles of three articles of one cluster and one of
// another, and counts the summaries that quote the stray.
func StraysQuoted(ctx context.Context, clusters []Cluster, seed uint64) (quoted int, err error) {
	random, s := rand.New(rand.NewPCG(seed, 1)), summarize.New()
	clusters = slices.DeleteFunc(slices.Clone(clusters), func(c Cluster) bool { return len(c.Articles) < 3 })
	for range Piles {
		pile := Draw(random, clusters, 3, 1)
		result, err := s.Summarize(ctx, pile.Articles, summarize.Options{})
		if err != nil {
			return 0, err
		}
		if slices.ContainsFunc(result.Summary, func(c summarize.Choice) bool { return pile.Truth[c.Article] == 1 }) {
			quoted++
		}
	}
	return quoted, nil
}

// OwnLeftOut summarizes each cluster, and counts its articles and those of them
// that are left out as strays.
func OwnLeftOut(ctx context.Context, clusters []Cluster) (strays, articles int, err error) {
	s := summarize.New()
	for _, c := range clusters {
		result, err := s.Summarize(ctx, c.Articles, summarize.Options{Sentences: 1})
		if err != nil {
			return 0, 0, err
		}
		for i, source := range result.Articles {
			if !c.Articles[i].Known {
				articles++
			}
			if source.Excluded == "stray" {
				strays++
			}
		}
	}
	return strays, articles, nil
}
