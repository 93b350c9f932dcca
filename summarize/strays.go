package summarize

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

// The values of Source.Excluded.
const (
	stray    = "stray"
	noStory  = "no_story"
	offQuery = "off_query"
)

// leaveOut sets aside the articles that do not belong with the others, and
// returns the warnings that say so. Some article with story text always stays.
func (j *job) leaveOut(ctx context.Context) ([]Warning, error) {
	c, sources := j.corpus, j.independent()
	var apart []int32
	var unrelated bool
	reason := stray
	if matches := story.Match(c, j.options.Query); matches != nil {
		apart, unrelated = story.OffQuery(ctx, c, sources, matches)
		reason = offQuery
	} else {
		// Languages share no words, whatever the event.
		sources = slices.DeleteFunc(sources, func(i int32) bool { return c.Articles[i].Doc.Language.Code != j.languages[0] })
		apart, unrelated = story.Strays(ctx, c, sources)
	}
	bySource := make([]bool, len(c.Articles))
	for _, i := range apart {
		bySource[c.Articles[i].Source] = true
	}
	reasons := map[int32]string{}
	for i := range int32(len(c.Articles)) {
		switch a := &c.Articles[i]; {
		case a.Keep || a.Known:
		case aboutNothing(a):
			reasons[i] = noStory
		case bySource[a.Source]:
			reasons[i] = reason
		}
	}
	if len(reasons) > 0 {
		c.LeaveOut(reasons)
		j.languages = languagesOf(c)
	}
	warnings := warnLeftOut(c)
	if unrelated {
		warnings = append(warnings, Warning{WarnUnrelatedArticles, "These articles seem to be about different events. Split them into stories for a summary of each."})
	}
	return warnings, ctx.Err()
}

// aboutNothing reports whether an article has text, and all of it is clutter.
func aboutNothing(a *corpus.Article) bool { return a.Words == 0 && len(a.Doc.Spans) > 0 }

// independent lists the articles that have story text and are not known. Of an
// article and its reprints it lists the first.
func (j *job) independent() []int32 {
	var articles []int32
	listed := make([]bool, len(j.corpus.Articles))
	for i := range j.corpus.Articles {
		if a := &j.corpus.Articles[i]; a.Words > 0 && !a.Known && !listed[a.Source] {
			articles, listed[a.Source] = append(articles, int32(i)), true
		}
	}
	return articles
}

// warnLeftOut names the articles that are left out, in one warning for each reason.
func warnLeftOut(c *corpus.Corpus) (warnings []Warning) {
	for _, why := range []struct{ reason, one, several string }{
		{stray, "it seems to be about another event than the others", "they seem to be about other events than the rest"},
		{noStory, "it holds no story, only notices or other clutter", "they hold no story, only notices or other clutter"},
		{offQuery, "it does not match the focus", "they do not match the focus"},
	} {
		var numbers []string
		for i := range c.Articles {
			if c.Articles[i].LeftOut == why.reason {
				numbers = append(numbers, strconv.Itoa(i+1))
			}
		}
		const mostNamed = 20
		if more := len(numbers) - mostNamed; more > 1 {
			numbers = append(numbers[:mostNamed], strconv.Itoa(more)+" more")
		}
		switch last := len(numbers) - 1; {
		case last == 0:
			warnings = append(warnings, Warning{WarnArticleLeftOut, "Article " + numbers[0] + " was left out: " + why.one + "."})
		case last > 0:
			list := strings.Join(numbers[:last], ", ") + " and " + numbers[last]
			warnings = append(warnings, Warning{WarnArticleLeftOut, "Articles " + list + " were left out: " + why.several + "."})
		}
	}
	return warnings
}
