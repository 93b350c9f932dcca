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
	// confirming it, as disputing it, and for comparing.
	citedForSentence = 2
	// wordsForName is the longest title by which a feed is cited.
	wordsForName = 4
)

// Write writes the briefing as text, Markdown, or an HTML page that is fit to mail.
func (b *Briefing) Write(w io.Writer, format export.Format) error {
	return b.write(w, b.whole(format), b.Reply.Stories...)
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

func (b *Briefing) write(w io.Writer, opts export.Options, stories ...api.Story) error {
	short := &api.StoriesReply{}
	for _, story := range stories {
		short.Stories = append(short.Stories, withFewCitations(story))
	}
	for _, source := range b.Reply.Articles {
		// Many a feed's title is a slogan.
		if len(strings.Fields(source.Source)) > wordsForName && source.URL != "" {
			source.Source = feed.Site(source.URL)
		}
		short.Articles = append(short.Articles, api.Source{Title: source.Title, Source: source.Source, URL: source.URL})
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
	case b.Items == 0 && b.Unread > 0:
		return "The feeds have yet to be read."
	case b.Items == 0:
		return "The feeds have no items in this period."
	case b.Query != "":
		return "No new story matches the query."
	}
	return "There is nothing new to tell."
}

// withFewCitations keeps a sentence that many report from being mostly numbers.
func withFewCitations(story api.Story) api.Story {
	story.Summary = slices.Clone(story.Summary)
	for i := range story.Summary {
		choice := &story.Summary[i]
		for _, spans := range []*[]api.Span{&choice.Also, &choice.DisputedBy, &choice.Related} {
			*spans = (*spans)[:min(len(*spans), citedForSentence)]
		}
	}
	return story
}
