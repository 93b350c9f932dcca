package summarize

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

// Digest is many articles as stories.
type Digest struct {
	Stories []Story
	// Articles has one entry for each input article, in a story or not. Only those
	// that are left out have Source.Sentences here: a story has its own.
	Articles []Source
	// Warnings name the articles that are left out for holding no story.
	Warnings []Warning
}

// Stories returns the stories of [Summarizer.Digest].
func (s *Summarizer) Stories(ctx context.Context, articles []Article, options Options) ([]Story, error) {
	digest, err := s.Digest(ctx, articles, options)
	if err != nil {
		return nil, err
	}
	return digest.Stories, nil
}

// Digest groups the articles by event and summarizes each group at the length
// asked for, the largest group first. Unless Options.Top or Options.Briefing drop
// it, every article with story text is in one story, except that known articles
// make no story by themselves. The errors are those of [Summarizer.Summarize].
func (s *Summarizer) Digest(ctx context.Context, articles []Article, options Options) (*Digest, error) {
	whole, err := s.read(ctx, articles, options)
	if err != nil {
		return nil, err
	}
	pins, _, _, err := whole.marked()
	if err != nil {
		return nil, err
	}
	groups := whole.groups(ctx, pins)
	digest := &Digest{Stories: []Story{}, Articles: whole.describe(ctx), Warnings: warnLeftOut(whole.corpus)}
	if options.Briefing {
		groups = whole.newsworthy(groups)
	}
	wanted := len(groups)
	if options.Top > 0 {
		wanted = options.Top
	}
	for len(groups) > 0 && len(digest.Stories) < wanted {
		n := min(wanted-len(digest.Stories), len(groups))
		stories, err := whole.tellAll(ctx, groups[:n])
		if err != nil {
			return nil, err
		}
		digest.Stories, groups = append(digest.Stories, stories...), groups[n:]
	}
	return digest, ctx.Err()
}

// describe returns the articles of a [Digest].
func (j *job) describe(ctx context.Context) []Source {
	r := report{job: &job{corpus: j.corpus, numbers: j.numbers}}
	sources := r.sources(ctx)
	for i := range sources {
		if a := &j.corpus.Articles[i]; a.LeftOut != "" && j.options.Detail {
			for span := range a.Doc.Spans {
				sources[i].Sentences = append(sources[i].Sentences, r.sentence(place{int32(i), int32(span)}))
			}
		}
	}
	return sources
}

// tellAll summarizes the groups, on all cores if they are worth it. It passes
// over those that have nothing to tell.
func (j *job) tellAll(ctx context.Context, groups [][]int32) ([]Story, error) {
	const sentencesPerWorker = 1000
	stories := make([]Story, len(groups))
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), 1+len(j.corpus.Sentences)/sentencesPerWorker))
	for n, group := range groups {
		workers.Go(func() (err error) {
			stories[n], err = j.tell(ctx, group)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(stories, func(s Story) bool { return s.Result == nil }), nil
}

// tell summarizes a group. It returns the zero Story if there is nothing to tell.
func (j *job) tell(ctx context.Context, group []int32) (Story, error) {
	numbers := make([]int, len(group))
	for n, i := range group {
		numbers[n] = int(i)
	}
	part, err := j.corpus.Subset(ctx, numbers)
	if err != nil || part.Sources == 0 {
		return Story{}, err
	}
	if j.options.GroupOnly {
		return Story{Title: story.Headline(part, ""), Articles: numbers, Result: &Result{}}, nil
	}
	own, err := newJob(part, numbers, j.options.within(numbers))
	if err != nil {
		return Story{}, err
	}
	result, err := own.summarize(ctx)
	if err != nil || j.options.Briefing && slices.ContainsFunc(result.Warnings, func(w Warning) bool { return w.Code == WarnNothingNew }) {
		return Story{}, err
	}
	var told strings.Builder
	for _, choice := range result.Summary {
		told.WriteString(choice.Text + "\n")
	}
	return Story{Title: story.Headline(part, told.String()), Articles: numbers, Result: result}, nil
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
	o.ExcludeWording = slices.DeleteFunc(slices.Clone(o.ExcludeWording), elsewhere)
	return o
}
