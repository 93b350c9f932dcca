package briefing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	// Reading is most of the work, so past wholeKnownBytes of the newest, a known
	// report finds its story by its opening alone. It is read whole when that is told.
	wholeKnownBytes = 2 << 20
	openingBytes    = 600
	// An earlier story is recognized by so many of its newest reports.
	reportsCompared = 6
)

// group is a story before it is told. Its reports are newest first.
type group struct {
	id, title string
	// fresh holds the reports to tell. Known holds the story's earlier ones, and
	// then those of other stories that are like it, whose facts are no news either.
	fresh, known []report
}

// group sorts the period's reports into stories, and stores the story of each that
// had none. The others stay in theirs.
func (b *Briefer) group(ctx context.Context, pile []report) ([]group, error) {
	pile, older := sample(pile)
	request := api.Request{Articles: make([]api.Article, len(pile)), GroupOnly: true}
	knownBytes := 0
	for i, r := range pile {
		if r.known {
			if knownBytes += len(r.Text); knownBytes > wholeKnownBytes {
				r.Text = r.opening()
			}
		}
		if request.Articles[i] = r.article(); !r.known {
			request.Articles[i].Story = r.Story
		}
	}
	reply, err := b.ask(ctx, request)
	if err != nil {
		return nil, err
	}
	ids, filed := file(reply.Stories, pile)
	// A full disk must not keep the news from being read.
	if err := b.store.File(ctx, filed); err != nil && !errors.Is(err, store.ErrUnwritable) {
		return nil, err
	}
	earlier := map[string][]report{}
	for _, part := range [][]report{pile, older} {
		for _, r := range part {
			if r.known {
				earlier[r.Story] = append(earlier[r.Story], r)
			}
		}
	}
	groups := make([]group, len(ids))
	for n, story := range reply.Stories {
		g := group{id: ids[n], title: story.Title, known: earlier[ids[n]]}
		for _, i := range story.Articles {
			r, original := pile[i], reply.Articles[i].CopyOf
			if r.reprint = original != nil && !pile[*original].known; !r.known {
				g.fresh = append(g.fresh, r)
			} else if r.Story != g.id {
				g.known = append(g.known, r)
			}
		}
		groups[n] = g
	}
	return groups, nil
}

// sample sets aside the known reports that grouping can do without. It reuses the pile.
func sample(pile []report) (compared, older []report) {
	seen := map[string]int{}
	compared = slices.DeleteFunc(pile, func(r report) bool {
		if !r.known || r.Story == "" {
			return false
		}
		if seen[r.Story]++; seen[r.Story] > reportsCompared {
			older = append(older, r)
		}
		return seen[r.Story] > reportsCompared
	})
	return compared, older
}

// ask answers reports that have no text with no stories.
func (b *Briefer) ask(ctx context.Context, request api.Request) (*api.StoriesReply, error) {
	reply, err := b.service.Stories(ctx, request)
	if err != nil && api.AsProblem(err).Code == "no_text" {
		return &api.StoriesReply{}, nil
	}
	return reply, err
}

// file gives each story its ID, and gives that to those of its reports in the pile
// that have none, whose items it returns. A story with no filed report in the period
// continues an earlier one if it is like half of its reports in the pile. Or else it takes
// the number of its first item, so that replicas agree.
func file(stories []api.Story, pile []report) (ids []string, filed map[string][]int64) {
	sizes, running := map[string]int{}, map[string]bool{"": true}
	for _, r := range pile {
		sizes[r.Story]++
		running[r.Story] = running[r.Story] || !r.known
	}
	storyOf := map[int64]string{}
	for _, story := range stories {
		var own, continued string
		votes, first := map[string]int{}, pile[story.Articles[0]].ID
		for _, i := range story.Articles {
			if r := pile[i]; !r.known {
				own, first = cmp.Or(own, r.Story), min(first, r.ID)
			} else if !running[r.Story] {
				if votes[r.Story]++; 2*votes[r.Story] >= sizes[r.Story] && votes[r.Story] > votes[continued] {
					continued = r.Story
				}
			}
		}
		unused := strconv.FormatInt(first, 10)
		for sizes[unused] > 0 { // the item has left the story that it started
			unused += "a"
		}
		id := cmp.Or(own, continued, unused)
		ids, running[id] = append(ids, id), true
		for _, i := range story.Articles {
			// An edited item is in the pile twice, and its new version decides.
			if r := pile[i]; !r.superseded {
				storyOf[r.ID] = id
			}
		}
	}
	filed = map[string][]int64{}
	for i, r := range pile {
		if id := storyOf[r.ID]; r.Story == "" && id != "" {
			pile[i].Story, filed[id] = id, append(filed[id], r.ID)
		}
	}
	return ids, filed
}

// own lists the story's reports, of the period and then before it.
func (g group) own() []report {
	return slices.Concat(g.fresh, slices.DeleteFunc(slices.Clone(g.known), func(r report) bool { return r.Story != g.id || r.superseded }))
}

// origins counts the sites and the feeds that some reports came from.
func origins(reports []report) (sites, feeds int) {
	bySite, byFeed := map[string]bool{}, map[string]bool{}
	for _, r := range reports {
		bySite[cmp.Or(feed.Site(r.URL), r.FeedID)], byFeed[r.FeedID] = true, true
	}
	return len(bySite), len(byFeed)
}

// rank keeps the groups that match a query, if there is one. The best match comes
// first, and then the most sites, feeds and reports, reprints apart, and the newest.
func rank(groups []group, query string) []group {
	scores := map[string][]int64{}
	groups = slices.DeleteFunc(groups, func(g group) bool {
		match := 1
		if query != "" {
			match = subjectOf(g.own()).match(query)
		}
		independent := slices.DeleteFunc(slices.Clone(g.fresh), func(r report) bool { return r.reprint })
		sites, feeds := origins(independent)
		scores[g.id] = []int64{int64(match), int64(sites), int64(feeds), int64(len(independent)), g.fresh[0].Arrived.Unix()}
		return match == 0
	})
	slices.SortStableFunc(groups, func(a, b group) int { return slices.Compare(scores[b.id], scores[a.id]) })
	return groups
}

// Move puts a report in a story for good, or in one of its own if story is empty.
// Its refusal is an *api.Problem.
func (b *Briefer) Move(ctx context.Context, item int64, story string) error {
	found, err := b.store.Items(ctx, []int64{item})
	if err == nil && len(found) > 0 && story != "" {
		found, err = b.store.ItemsOf(ctx, story, 1)
	}
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return notFound("that report or story has expired, or its feed was removed")
	}
	return b.store.Move(ctx, item, cmp.Or(story, store.NewKey()))
}
