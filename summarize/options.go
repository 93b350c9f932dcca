package summarize

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

const defaultSentences = 5

var languageTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*$`)
})

// check validates what can be validated before reading. It returns the
// primary tag of the language.
func (o *Options) check() (language string, err error) {
	switch {
	case o.Sentences < 0:
		return "", &OptionError{"sentences", "must be at least 1"}
	case o.Words < 0:
		return "", &OptionError{"words", "must be at least 1"}
	case !(o.Percent >= 0 && o.Percent <= 100): // also refuses NaN
		return "", &OptionError{"percent", "must be above 0 and at most 100"}
	case o.Top < 0:
		return "", &OptionError{"top", "must be at least 1"}
	case o.Words > 0 && o.Sentences > 0:
		return "", &OptionError{"words", "cannot be set together with sentences: give one length"}
	case o.Percent > 0 && (o.Words > 0 || o.Sentences > 0):
		return "", &OptionError{"percent", "cannot be set together with sentences or words: give one length"}
	case o.Language == "":
		return "", nil
	}
	parts := languageTag().FindStringSubmatch(strings.ToLower(o.Language))
	if parts == nil {
		return "", &OptionError{"language", fmt.Sprintf(`must be a tag such as "en" or "pt-BR", not %.40q`, o.Language)}
	}
	return parts[1], nil
}

// goal turns the options into sentence numbers and a budget.
func (j *job) goal() (choose.Goal, error) {
	o, c := &j.options, j.corpus
	goal := choose.Goal{Sentences: o.Sentences, Words: o.Words}
	switch {
	case o.Percent > 0:
		words := 0
		for i := range c.Sentences {
			if c.Sentences[i].Ranked() {
				words += int(c.Sentences[i].Words)
			}
		}
		goal.Words = max(int(float64(words)*o.Percent/100), 1)
	case o.Sentences == 0 && o.Words == 0:
		goal.Sentences = defaultSentences
	}
	pins, excluded, wordings, err := j.marked()
	if err != nil {
		return goal, err
	}
	goal.Exclude, goal.ExcludeWording = j.sentencesAt(excluded), j.sentencesAt(wordings)
	for _, p := range pins {
		if i := c.SentenceAt(p.article, p.span); i >= 0 {
			goal.Pin = append(goal.Pin, i)
			continue
		}
		j.pinnedApart = append(j.pinnedApart, p)
		goal.Spent += j.cost(goal, p)
	}
	return goal, nil
}

// cost is what a span takes of the goal's budget.
func (j *job) cost(goal choose.Goal, p place) int {
	if goal.Sentences > 0 {
		return 1
	}
	return term.Count(j.text(p))
}

// sentencesAt returns the story sentences among some spans.
func (j *job) sentencesAt(places []place) (sentences []int32) {
	for _, p := range places {
		if i := j.corpus.SentenceAt(p.article, p.span); i >= 0 {
			sentences = append(sentences, i)
		}
	}
	return sentences
}

// marked returns the spans that are pinned, and those that each kind of exclusion names.
func (j *job) marked() (pins, excluded, wordings []place, err error) {
	if pins, err = j.places("pin", j.options.Pin); err != nil {
		return nil, nil, nil, err
	}
	slices.SortFunc(pins, place.compare)
	pins = slices.Compact(pins)
	unpinned := func(option string, ids []string) ([]place, error) {
		places, err := j.places(option, ids)
		for _, p := range places {
			if _, both := slices.BinarySearchFunc(pins, p, place.compare); both {
				return nil, &OptionError{"pin", fmt.Sprintf("names %s, which %s names too", j.id(p), option)}
			}
		}
		return places, err
	}
	if excluded, err = unpinned("exclude", j.options.Exclude); err == nil {
		wordings, err = unpinned("exclude_wording", j.options.ExcludeWording)
	}
	return pins, excluded, wordings, err
}

// places resolves ids to spans.
func (j *job) places(option string, ids []string) ([]place, error) {
	places := make([]place, 0, len(ids))
	for _, id := range ids {
		number, span, ok := parseID(id)
		if !ok {
			return nil, &OptionError{option, fmt.Sprintf(`must hold sentence ids such as "a1s3", not %.40q`, id)}
		}
		article, found := slices.BinarySearch(j.numbers, number)
		if !found || span >= len(j.corpus.Articles[article].Doc.Spans) {
			return nil, &OptionError{option, fmt.Sprintf("names %s, but there is no such sentence", id)}
		}
		places = append(places, place{int32(article), int32(span)})
	}
	return places, nil
}

func (p place) compare(q place) int {
	if p.article != q.article {
		return int(p.article - q.article)
	}
	return int(p.span - q.span)
}

func (j *job) id(p place) string {
	return "a" + strconv.Itoa(j.numbers[p.article]+1) + "s" + strconv.Itoa(int(p.span)+1)
}

// parseID returns the indexes, from 0, that an id names.
func parseID(id string) (article, span int, ok bool) {
	rest, ok := strings.CutPrefix(id, "a")
	left, right, _ := strings.Cut(rest, "s")
	a, errA := strconv.ParseUint(left, 10, 31)
	s, errS := strconv.ParseUint(right, 10, 31)
	return int(a) - 1, int(s) - 1, ok && errA == nil && errS == nil && a > 0 && s > 0
}
