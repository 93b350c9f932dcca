package api

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestAnArticlesIDIsEchoed(t *testing.T) {
	service := New(ServerLimits(), fetch.Config{})
	defer service.Close()
	request, err := service.Limits().Decode(strings.NewReader(`{"articles": [
		{"id": "wire/17", "text": "The ferry sailed at dawn on 4 March 2024."},
		{"text": "The choir won first prize."},
		{"id": "page", "html": "<p>The ferry reached the pier at noon.</p>"},
		{"id": "empty", "text": " "}]}`))
	if err != nil {
		t.Fatal(err)
	}
	summary, summaryErr := service.Summarize(t.Context(), request)
	stories, storiesErr := service.Stories(t.Context(), request)
	timeline, timelineErr := service.Timeline(t.Context(), request)
	if err := errors.Join(summaryErr, storiesErr, timelineErr); err != nil {
		t.Fatal(err)
	}
	for name, sources := range map[string][]Source{"summary": summary.Articles, "stories": stories.Articles, "timeline": timeline.Articles} {
		if got := strings.Join(convert(sources, func(s Source) string { return s.ID }), ","); got != "wire/17,,page,empty" {
			t.Errorf("the ids in the %s are %q", name, got)
		}
	}
}

func TestRelatedCountsCodePointsAndLeavesKnownArticlesOut(t *testing.T) {
	request := Request{Articles: []Article{{Text: "It shut."}, {Text: "Café. It may shut."}}, Known: []Article{{Text: "It will shut."}}}
	c := newCall(request, request.inputs(), summarize.Options{})
	for want, related := range map[string][]summarize.Sentence{
		`"related":[]`: nil,
		`"related":[{"id":"a2s2","article":1,"start":6,"end":18,"text":"It may shut."}]`: {
			{ID: "a2s2", Article: 1, Start: 7, End: 19, Text: "It may shut."}, {ID: "a3s1", Article: 2, End: 13},
		},
	} {
		if got, err := json.Marshal(c.choice(summarize.Choice{Related: related})); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("no %s in %s (%v)", want, got, err)
		}
	}
}
