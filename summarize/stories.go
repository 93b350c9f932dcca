package summarize

import (
	"context"
	"errors"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

// Stories groups the articles by event and summarizes each group at the length
// asked for, the largest group first. Every article that holds a word is in one
// story, except that known articles make no story by themselves. The errors
// are those of [Summarizer.Summarize].
func (s *Summarizer) Stories(ctx context.Context, articles []Article, options Options) ([]Story, error) {
	whole, err := s.read(ctx, articles, options)
	if err != nil {
		return nil, err
	}
	if _, _, err := whole.marked(); err != nil {
		return nil, err
	}
	groups, err := whole.groups(ctx)
	if err != nil {
		return nil, err
	}
	stories := make([]Story, 0, len(groups))
	for _, numbers := range groups {
		members := make([]Article, len(numbers))
		for at, number := range numbers {
			members[at] = articles[number]
		}
		j, err := s.read(ctx, members, options.within(numbers))
		if errors.Is(err, ErrNoText) {
			continue
		}
		if err != nil {
			return nil, err
		}
		j.numbers = numbers
		if err := j.summarize(ctx); err != nil {
			return nil, err
		}
		stories = append(stories, Story{Title: j.title(), Articles: numbers, Result: j.result})
	}
	return stories, nil
}

// groups returns the articles of each story, the largest first. A reprint
// goes with its source, and an article that is all clutter stands alone, last.
func (j *job) groups(ctx context.Context) ([][]int, error) {
	clusters, err := story.Group(ctx, j.corpus, j.independent(true))
	if err != nil {
		return nil, err
	}
	home := make([]int, len(j.corpus.Articles))
	for n, cluster := range clusters {
		for _, article := range cluster {
			home[article] = n
		}
	}
	groups, unread := make([][]int, len(clusters)), make([]int, len(clusters))
	for i := range j.corpus.Articles {
		if a := &j.corpus.Articles[i]; a.Words > 0 {
			home[i] = home[a.Source]
			groups[home[i]] = append(groups[home[i]], i)
			if !a.Known {
				unread[home[i]]++
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(g []int) bool { return unread[home[g[0]]] == 0 })
	slices.SortStableFunc(groups, func(a, b []int) int { return unread[home[b[0]]] - unread[home[a[0]]] })
	for i := range j.corpus.Articles {
		if a := &j.corpus.Articles[i]; a.Words == 0 && !a.Known {
			groups = append(groups, []int{i})
		}
	}
	return groups, nil
}

// within keeps the pins and exclusions that name one of the given articles.
func (o Options) within(numbers []int) Options {
	elsewhere := func(id string) bool {
		article, _, _ := parseID(id)
		_, found := slices.BinarySearch(numbers, article)
		return !found
	}
	o.Pin = slices.DeleteFunc(slices.Clone(o.Pin), elsewhere)
	o.Exclude = slices.DeleteFunc(slices.Clone(o.Exclude), elsewhere)
	return o
}

// title returns the title whose article opens with the best-ranked sentence,
// or the summary's opening if no article has a title.
func (j *job) title() string {
	title, best := "", -1.0
	for i := range j.corpus.Articles {
		a := &j.corpus.Articles[i]
		if own := j.corpus.Title(int32(i)); own != "" && !a.Known && a.Words > 0 && j.plan.Rank[a.First] > best {
			title, best = own, j.plan.Rank[a.First]
		}
	}
	if title == "" && len(j.result.Summary) > 0 {
		return j.result.Summary[0].Text
	}
	return title
}
