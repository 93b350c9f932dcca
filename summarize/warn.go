package summarize

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/story"
)

func (j *job) warning(code, format string, args ...any) {
	j.result.Warnings = append(j.result.Warnings, Warning{code, fmt.Sprintf(format, args...)})
}

// warn says where the summary is not what was asked for.
func (j *job) warn(goal choose.Goal, chosen []int32) {
	j.warnLength(goal, chosen)
	j.warnLanguages()
	if goal.Query != "" && j.plan.Query == nil {
		j.warning("query_unmatched", "No sentence matches the focus, so this is the general summary.")
	}
	if j.corpus.OnlyClutter {
		j.warning("no_story_text", "No story text was found, only headings or other clutter, so the summary is drawn from that.")
	}
	if at := slices.IndexFunc(j.corpus.Articles, func(a corpus.Article) bool { return a.Doc.Unpunctuated && !a.Known }); at >= 0 {
		j.warning("no_punctuation", "Article %d has no sentence punctuation, so it was cut into passages that may not be whole sentences.", j.numbers[at]+1)
	}
}

func (j *job) warnLength(goal choose.Goal, chosen []int32) {
	count, words := len(j.result.Summary), goal.Spent
	for _, i := range chosen {
		words += int(j.corpus.Sentences[i].Words)
	}
	pinned := len(goal.Pin)+len(j.pinnedApart) > 0
	switch {
	case j.plan.NothingNew:
		j.warning("nothing_new", "These articles add nothing to those already read. The summary shows only their main point.")
	case count == 0:
		j.warning("fewer_sentences", "Every sentence is excluded, so the summary is empty.")
	case count < goal.Sentences:
		j.warning("fewer_sentences", "Asked for %d sentences, but the text gives only %d to choose from.", goal.Sentences, count)
	case goal.Sentences > 0 && count > goal.Sentences:
		j.warning("over_length", "%d sentences are pinned, which is more than the %d asked for.", count, goal.Sentences)
	case goal.Words > 0 && words > goal.Words && pinned:
		j.warning("over_length", "The pinned sentences have %d words, which is over the limit of %d.", words, goal.Words)
	case goal.Words > 0 && words > goal.Words:
		j.warning("over_length", "No sentence fits the word limit of %d, so this is the best one, with %d.", goal.Words, words)
	}
}

// languagesOf lists the languages of the story text, the most used first.
func languagesOf(c *corpus.Corpus) []string {
	words := map[string]int{}
	for i := range c.Articles {
		if a := &c.Articles[i]; a.Words > 0 && !a.Known {
			words[a.Doc.Language.Code] += a.Words
		}
	}
	return slices.SortedFunc(maps.Keys(words), func(a, b string) int { return cmp.Or(words[b]-words[a], cmp.Compare(a, b)) })
}

func (j *job) warnLanguages() {
	codes := j.languages
	if len(codes) > 1 {
		j.warning("mixed_languages", "The articles are in several languages (%s). A fact told in two of them is not seen as one.", strings.Join(codes, ", "))
	}
	for _, code := range codes {
		switch {
		case code == "und":
			j.warning("unsupported_language", "The language of some text could not be told, so its words are compared without stemming.")
		case !lang.Get(code).Stemmed():
			j.warning("unsupported_language", "There is no stemmer for the language %q, so its words are compared as written.", code)
		}
	}
}

// sampledSources is how many articles, evenly spread, show whether all are
// about one event.
const sampledSources = 24

// warnUnrelated warns when Stories would split the articles.
func (j *job) warnUnrelated(ctx context.Context) error {
	sources := j.independent(false)
	if len(sources) < 2 || len(j.languages) > 1 { // languages share no words, whatever the event
		return nil
	}
	sample := make([]int32, min(len(sources), sampledSources))
	for n := range sample {
		sample[n] = sources[n*len(sources)/len(sample)]
	}
	groups, err := story.Group(ctx, j.corpus, sample)
	if len(groups) > 1 {
		j.warning("unrelated_articles", "These articles seem to be about different events. Split them into stories for a summary of each.")
	}
	return err
}

// independent lists the articles that have story text and are not reprints.
func (j *job) independent(withKnown bool) []int32 {
	var articles []int32
	for i := range j.corpus.Articles {
		if a := &j.corpus.Articles[i]; int(a.Source) == i && a.Words > 0 && (withKnown || !a.Known) {
			articles = append(articles, int32(i))
		}
	}
	return articles
}
