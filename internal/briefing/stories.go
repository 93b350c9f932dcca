package briefing

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

const (
	sentencesForStory = 3
	// newForStory and knownForStory bound the reports that one story is told from.
	newForStory   = 20
	knownForStory = 100
	// Reading is most of the work, so past wholeKnownBytes of the newest, a known
	// report finds its story by its opening alone. It is read whole when that is told.
	wholeKnownBytes = 6 << 20
	openingBytes    = 600
)

// group is a story before it is told. Its reports are newest first.
type group struct {
	fresh, copies, known []report
	// sites and feeds count where fresh came from.
	sites, feeds int
}

// group finds the leading stories that are new, match the query and are not muted.
func (b *Briefer) group(ctx context.Context, briefing *Briefing, pile []report) ([]group, error) {
	// Some will be muted, and some will prove to be one site's alone.
	candidates := 3*briefing.Top + 5*len(briefing.Muted)
	request := api.Request{
		Articles: make([]api.Article, len(pile)), Sentences: new(1), Query: briefing.Query, Briefing: true, Top: &candidates,
	}
	knownBytes := 0
	for i, r := range pile {
		if r.known {
			if knownBytes += len(r.Text); knownBytes > wholeKnownBytes {
				r.Text = r.opening()
			}
		}
		request.Articles[i] = r.article()
	}
	reply, err := b.service.Stories(ctx, request)
	if err != nil {
		if api.AsProblem(err).Code == "no_text" {
			return nil, nil
		}
		return nil, err
	}
	var groups []group
	muted := 0
	for _, story := range reply.Stories {
		switch g := groupOf(story, reply.Articles, pile); {
		case len(story.Summary) == 0:
		case isMuted(story, g, briefing.Muted):
			muted++
		default:
			groups = append(groups, g)
		}
	}
	if muted > 0 {
		briefing.warn("stories_muted", "Muted words leave out %s.", stories(muted))
	}
	return groups, nil
}

func stories(count int) string {
	if count == 1 {
		return "1 story"
	}
	return strconv.Itoa(count) + " stories"
}

func groupOf(story api.Story, sources []api.Source, pile []report) group {
	var g group
	var again []report // second reports from one feed
	sites, feeds := map[string]bool{}, map[string]bool{}
	for _, i := range story.Articles {
		r := pile[i]
		switch original := sources[i].CopyOf; {
		case r.known:
			g.known = append(g.known, r)
			continue
		case original != nil && !pile[*original].known:
			g.copies = append(g.copies, r)
			continue
		case feeds[r.FeedID]:
			again = append(again, r)
		default:
			g.fresh = append(g.fresh, r)
		}
		sites[cmp.Or(feed.Site(r.URL), r.FeedID)], feeds[r.FeedID] = true, true
	}
	g.fresh, g.sites, g.feeds = append(g.fresh, again...), len(sites), len(feeds)
	return g
}

// rank returns the top groups. The library has ranked them by their reports and
// how recent those are, but it does not know whose the reports are.
func rank(groups []group, top int) []group {
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Or(b.sites-a.sites, b.feeds-a.feeds) })
	return groups[:min(len(groups), top)]
}

// tell summarizes the groups in a request of their own, so that the reply
// numbers only the articles that the briefing is made of.
func (b *Briefer) tell(ctx context.Context, briefing *Briefing, groups []group) error {
	request := api.Request{Sentences: new(sentencesForStory), Query: briefing.Query, Detail: true}
	origins := make([]Story, len(groups))
	var groupAt []int
	for n, g := range groups {
		fresh := slices.Concat(g.fresh, g.copies)
		origins[n].Reports, origins[n].Outlets = len(g.fresh), max(g.sites, g.feeds)
		for _, r := range slices.Concat(fresh[:min(len(fresh), newForStory)], g.known[:min(len(g.known), knownForStory)]) {
			if !slices.Contains(origins[n].feeds, r.FeedID) {
				origins[n].feeds = append(origins[n].feeds, r.FeedID)
			}
			article := r.article()
			article.Story = strconv.Itoa(n)
			if r.known {
				request.Known, origins[n].Known = append(request.Known, article), append(origins[n].Known, r.ID)
			} else {
				request.Articles, origins[n].Items = append(request.Articles, article), append(origins[n].Items, r.ID)
				groupAt = append(groupAt, n)
			}
		}
	}
	reply, err := b.service.Stories(ctx, request)
	if err != nil {
		return err
	}
	slices.SortFunc(reply.Stories, func(a, b api.Story) int { return a.Articles[0] - b.Articles[0] })
	for _, story := range reply.Stories {
		if slices.ContainsFunc(story.Warnings, func(w api.Warning) bool { return w.Code == summarize.WarnNothingNew }) {
			continue // the rest of a known report has told it
		}
		// Nobody asked for a number of sentences.
		story.Warnings = slices.DeleteFunc(story.Warnings, func(w api.Warning) bool { return w.Code == summarize.WarnFewerSentences })
		briefing.Reply.Stories = append(briefing.Reply.Stories, story)
		briefing.Stories = append(briefing.Stories, origins[groupAt[story.Articles[0]]])
	}
	for i, article := range request.Articles {
		reply.Articles[i].Text = article.Text // what the offsets refer to
		briefing.bytes += int64(len(article.Text))
	}
	briefing.Request, briefing.Reply.Articles = api.Request{Articles: request.Articles, Detail: true}, reply.Articles
	return nil
}
