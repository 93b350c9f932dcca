package briefing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// fit shortens the briefing until it is told in at most limit words. Each
// kind of cut is made from the lowest story up before the next kind is tried:
// further disputes go first, then sentences, and a story's one dispute only with
// the story. Sentences go from the end, so that none loses what introduced it.
func (b *Briefing) fit(limit int) {
	all := b.Reply.Stories
	const forRemarks = 25 // on the stories that are not told
	limit -= forRemarks
	total := b.words(all...)
	for _, most := range []struct{ sentences, disputes int }{{sentencesForStory, 2}, {sentencesForStory, 1}, {2, 1}, {1, 1}} {
		for i := len(all) - 1; i >= 0 && total > limit; i-- {
			total -= b.words(all[i])
			shorten(&all[i], most.sentences, most.disputes)
			total += b.words(all[i])
		}
	}
	for kept := len(all) - 1; kept > 0 && total > limit; kept-- {
		b.Reply.Stories, b.Stories, b.More = all[:kept], b.Stories[:kept], slices.Insert(b.More, 0, b.Stories[kept])
		total = b.words(all[:kept]...)
	}
}

// shorten keeps a story's first sentences, and first of all the differences that
// bear on them, a dispute before a figure that has only been updated. It never ends
// on a known sentence, which is there only to lead in to the news.
func shorten(story *api.Story, sentences, differences int) {
	for sentences < len(story.Summary) && story.Summary[sentences-1].Known {
		sentences++
	}
	story.Summary = story.Summary[:min(len(story.Summary), sentences)]
	concerns := func(choice api.Choice) func(api.Difference) bool {
		return func(d api.Difference) bool { return d.Sentences[0].ID == choice.ID || d.Sentences[1].ID == choice.ID }
	}
	place := func(d api.Difference) (place int) {
		if d.Update {
			place += 2
		}
		if !slices.ContainsFunc(story.Summary, func(choice api.Choice) bool { return concerns(choice)(d) }) {
			place++
		}
		return place
	}
	slices.SortStableFunc(story.Differences, func(a, b api.Difference) int { return place(a) - place(b) })
	differences = min(len(story.Differences), differences)
	kept, cut := story.Differences[:differences], story.Differences[differences:]
	for i, choice := range story.Summary {
		// Without its difference, an earlier toll would read as disputing the later.
		own := slices.DeleteFunc(slices.Clone(cut), func(d api.Difference) bool { return !concerns(choice)(d) })
		if len(own) > 0 && !slices.ContainsFunc(kept, concerns(choice)) &&
			!slices.ContainsFunc(own, func(d api.Difference) bool { return !d.Update || d.Sentences[1].ID != choice.ID }) {
			story.Summary[i].Differs, story.Summary[i].DisputedBy = false, nil
		}
	}
	story.Differences = kept
}

// reportLine matches a line of a list of reports in Markdown.
var reportLine = regexp.MustCompile(`(?m)^- \\\[\d+\\\] .*$`)

// words is the length of the briefing with only the given stories, less their lists
// of reports. It counts as "wc -w" does in Markdown, the format that has the most
// signs between spaces.
func (b *Briefing) words(stories ...api.Story) int {
	var text strings.Builder
	_ = b.write(&text, b.whole(export.Markdown), stories...) // a Builder does not fail
	return len(strings.Fields(reportLine.ReplaceAllString(text.String(), "")))
}
