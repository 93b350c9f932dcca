package briefing

import (
	"io"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

const (
	// citedForSentence is how many sources are written beside a sentence as
	// confirming it, and how many as disputing it.
	citedForSentence = 2
	// listedForStory is how many sources a story lists, unless it cites more.
	listedForStory = 3
	// wordsForName is the longest title by which a feed is cited.
	wordsForName = 4
)

// Write writes the briefing as text, Markdown, or an HTML page that is fit to mail.
func (b *Briefing) Write(w io.Writer, format export.Format) error {
	return b.write(w, b.Reply.Stories, b.whole(format))
}

// whole gives the briefing its title and remarks.
func (b *Briefing) whole(format export.Format) export.Options {
	opts := export.Options{Format: format, Title: title(b.made)}
	if b.Empty() != "" {
		opts.Remarks = []string{b.Empty()}
	}
	for _, warning := range b.Reply.Warnings {
		opts.Remarks = append(opts.Remarks, warning.Message)
	}
	return opts
}

func (b *Briefing) write(w io.Writer, stories []api.Story, opts export.Options) error {
	short := &api.StoriesReply{}
	for _, story := range stories {
		short.Stories = append(short.Stories, withFewSources(story))
	}
	for _, source := range b.Reply.Articles {
		// Many a feed's title is a slogan.
		if len(strings.Fields(source.Source)) > wordsForName && source.URL != "" {
			source.Source = feed.Site(source.URL)
		}
		short.Articles = append(short.Articles, api.Source{Source: source.Source, URL: source.URL, CopyOf: source.CopyOf})
	}
	return export.WriteStories(w, short, opts)
}

// Empty says why there are no stories, or is "" if there are some.
func (b *Briefing) Empty() string {
	switch {
	case len(b.Stories) > 0:
		return ""
	case b.Feeds == 0:
		return "No feeds are watched yet."
	case b.Items == 0:
		return "The feeds have no items in this period."
	case b.Query != "":
		return "No new story matches the query."
	}
	return "There is nothing new to tell."
}

// withFewSources keeps a story that many report from being mostly its sources.
func withFewSources(story api.Story) api.Story {
	var listed []int
	story.Summary = slices.Clone(story.Summary)
	for i := range story.Summary {
		choice := &story.Summary[i]
		choice.Also = choice.Also[:min(len(choice.Also), citedForSentence)]
		choice.DisputedBy = choice.DisputedBy[:min(len(choice.DisputedBy), citedForSentence)]
		for _, span := range slices.Concat([]api.Span{choice.Span}, choice.Also, choice.DisputedBy) {
			listed = append(listed, span.Article)
		}
	}
	for _, difference := range story.Differences {
		listed = append(listed, difference.Sentences[0].Article, difference.Sentences[1].Article)
	}
	slices.Sort(listed)
	listed = slices.Compact(listed)
	for _, article := range story.Articles {
		if len(listed) < listedForStory && !slices.Contains(listed, article) {
			listed = append(listed, article)
		}
	}
	slices.Sort(listed)
	story.Articles = listed
	return story
}
