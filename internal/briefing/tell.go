package briefing

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

const (
	sentencesForStory = 3
	// newForStory and knownForStory bound the reports that one story is told from.
	newForStory   = 20
	knownForStory = 100
)

// choose returns the groups to tell, and lists each of the others with its reason.
func (b *Briefer) choose(ctx context.Context, briefing *Briefing, ranked []group) (chosen []group, err error) {
	for _, g := range ranked {
		story := g.story()
		if len(briefing.Muted) > 0 {
			story.MutedBy = subjectOf(g.own()).mutedBy(briefing.Muted)
		}
		wanted, stale := story.MutedBy == "" && len(chosen) < briefing.Top, false
		if wanted && len(g.known) > 0 {
			reply, err := b.ask(ctx, requestFor(g))
			if err != nil {
				return nil, err
			}
			stale = slices.ContainsFunc(reply.Stories, addsNothing)
		}
		switch {
		case story.MutedBy != "":
			briefing.Silenced = append(briefing.Silenced, story)
		case stale:
			briefing.Stale = append(briefing.Stale, story)
		case wanted:
			chosen = append(chosen, g)
		default:
			briefing.More = append(briefing.More, story)
		}
	}
	return chosen, nil
}

func addsNothing(story api.Story) bool {
	return slices.ContainsFunc(story.Warnings, func(w api.Warning) bool { return w.Code == summarize.WarnNothingNew })
}

func (g group) story() Story {
	sites, feeds := origins(g.fresh)
	story := Story{ID: g.id, Title: g.title, Outlets: max(sites, feeds), Update: len(g.known) > 0}
	for _, r := range g.fresh {
		story.Reports = append(story.Reports, Report{ID: r.ID, Headline: r.headline(), Source: r.source, URL: r.URL})
		story.Latest, story.Edited = max(story.Latest, r.ID), max(story.Edited, r.Edited.Unix())
	}
	for _, r := range slices.Concat(g.fresh, g.known) {
		if !slices.Contains(story.feeds, r.FeedID) {
			story.feeds = append(story.feeds, r.FeedID)
		}
	}
	return story
}

// foremost puts first the reports that a story is told from: one of each feed,
// then the others, and reprints last.
func foremost(reports []report) []report {
	var first, again, reprints []report
	for _, r := range reports {
		switch {
		case r.reprint:
			reprints = append(reprints, r)
		case slices.ContainsFunc(first, func(other report) bool { return other.FeedID == r.FeedID }):
			again = append(again, r)
		default:
			first = append(first, r)
		}
	}
	return slices.Concat(first, again, reprints)
}

// requestFor asks for the groups alone, so that the reply numbers only their articles.
func requestFor(groups ...group) api.Request {
	request := api.Request{Sentences: new(sentencesForStory)}
	for _, g := range groups {
		for _, r := range slices.Concat(foremost(g.fresh)[:min(len(g.fresh), newForStory)], g.known[:min(len(g.known), knownForStory)]) {
			article := r.article()
			if article.Story = g.id; r.known {
				request.Known = append(request.Known, article)
			} else {
				request.Articles = append(request.Articles, article)
			}
		}
	}
	return request
}

// tell summarizes the groups. A story lists all its fresh reports, also those that
// it is not told from.
func (b *Briefer) tell(ctx context.Context, briefing *Briefing, groups ...group) error {
	request := requestFor(groups...)
	request.Detail = true
	reply, err := b.ask(ctx, request)
	if err != nil || len(reply.Stories) == 0 {
		return err
	}
	for i, article := range request.Articles {
		reply.Articles[i].Text = cmp.Or(reply.Articles[i].Text, article.Text) // what the offsets refer to
		briefing.bytes += int64(len(article.Text))
	}
	briefing.Request, briefing.Reply.Articles = api.Request{Articles: request.Articles, Detail: true}, reply.Articles
	for _, told := range slices.SortedFunc(slices.Values(reply.Stories), func(a, b api.Story) int { return a.Articles[0] - b.Articles[0] }) {
		g := groups[slices.IndexFunc(groups, func(g group) bool { return g.id == request.Articles[told.Articles[0]].Story })]
		g.fresh, g.title = foremost(g.fresh), told.Title
		for _, r := range g.fresh[len(told.Articles):] {
			told.Articles = append(told.Articles, briefing.list(r))
		}
		// Nobody asked for a number of sentences.
		told.Warnings = slices.DeleteFunc(told.Warnings, func(w api.Warning) bool { return w.Code == summarize.WarnFewerSentences })
		story := g.story()
		for i, article := range told.Articles {
			story.Reports[i].Number = article + 1
		}
		briefing.Reply.Stories, briefing.Stories = append(briefing.Reply.Stories, told), append(briefing.Stories, story)
	}
	return nil
}

// list adds a source that nothing is quoted from, and returns its index.
func (b *Briefing) list(r report) int {
	b.Request.Articles = append(b.Request.Articles, api.Article{})
	b.Reply.Articles = append(b.Reply.Articles, api.Source{Title: r.Title, Source: r.source, URL: r.URL, Published: r.Published, Known: r.known})
	return len(b.Reply.Articles) - 1
}

// named counts stories, and gives the headlines of the first few.
func named(stories []Story) string {
	const mostNamed = 3
	var headlines []string
	for _, story := range stories[:min(len(stories), mostNamed)] {
		headlines = append(headlines, "“"+story.Title+"”")
	}
	switch list := strings.Join(headlines, ", "); {
	case len(stories) == 1:
		return "1 story: " + list
	case len(stories) <= mostNamed:
		return strconv.Itoa(len(stories)) + " stories: " + list
	default:
		return strconv.Itoa(len(stories)) + " stories, among them " + list
	}
}
