package summarize

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

func (r *Result) warn(code, format string, args ...any) {
	r.Warnings = append(r.Warnings, Warning{code, fmt.Sprintf(format, args...)})
}

// warn says where the summary is not what was asked for.
func (r *report) warn(chosen []int32) {
	r.warnLength(chosen)
	r.warnLanguages()
	if strings.TrimSpace(r.options.Query) != "" && r.stages.Ranking.Focus == nil {
		r.result.warn(WarnQueryUnmatched, "No sentence matches the focus, so this is the general summary.")
	}
	if r.options.Outline && !r.outlines() {
		r.result.warn(WarnNoSections, "No article has sections, so there is no outline.")
	}
	if r.corpus.OnlyClutter {
		r.result.warn(WarnNoStoryText, "No story text was found, only headings or other clutter, so the summary is drawn from that.")
	}
	if at := slices.IndexFunc(r.corpus.Articles, func(a corpus.Article) bool { return a.Doc.Unpunctuated && !a.Known }); at >= 0 {
		r.result.warn(WarnNoPunctuation, "Article %d has no sentence punctuation, so it was cut into passages that may not be whole sentences.", r.numbers[at]+1)
	}
}

func (r *report) warnLength(chosen []int32) {
	goal := r.goal
	count, words := len(r.result.Summary), goal.Spent
	for _, i := range chosen {
		words += int(r.corpus.Sentences[i].Words)
	}
	pinned := len(goal.Pin)+len(r.pinnedApart) > 0
	switch {
	case r.nothingNew:
		r.result.warn(WarnNothingNew, "These articles add nothing to those already read. The summary shows only their main point.")
	case count == 0:
		r.result.warn(WarnFewerSentences, "Every sentence is excluded, so the summary is empty.")
	case count < goal.Sentences:
		r.result.warn(WarnFewerSentences, "Asked for %d sentences, but the text gives only %d to choose from.", goal.Sentences, count)
	case goal.Sentences > 0 && count > goal.Sentences:
		r.result.warn(WarnOverLength, "%d sentences are pinned, which is more than the %d asked for.", count, goal.Sentences)
	case goal.Words > 0 && words > goal.Words && pinned:
		r.result.warn(WarnOverLength, "The pinned sentences have %d words, which is over the limit of %d.", words, goal.Words)
	case goal.Words > 0 && words > goal.Words:
		r.result.warn(WarnOverLength, "No sentence fits the word limit of %d, so this is the best one, with %d.", goal.Words, words)
	}
}

// languagesOf lists the languages of the story text, the most used first.
func languagesOf(c *corpus.Corpus) []string {
	words := map[string]int{}
	for i := range c.Articles {
		if a := &c.Articles[i]; a.Counts() {
			words[a.Doc.Language.Code] += a.Words
		}
	}
	return slices.SortedFunc(maps.Keys(words), func(a, b string) int { return cmp.Or(words[b]-words[a], cmp.Compare(a, b)) })
}

func (r *report) warnLanguages() {
	codes := r.languages
	if len(codes) > 1 {
		r.result.warn(WarnMixedLanguages, "The articles are in several languages (%s). A fact told in two of them is not seen as one.", strings.Join(codes, ", "))
	}
	for _, code := range codes {
		switch {
		case code == lang.Unknown:
			r.result.warn(WarnUnsupportedLanguage, "The language of some text could not be told, so its words are compared without stemming.")
		case !lang.Get(code).Stemmed():
			r.result.warn(WarnUnsupportedLanguage, "There is no stemmer for the language %q, so its words are compared as written.", code)
		}
	}
}
