package summarize_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestArticlesLeftOut(t *testing.T) {
	const french = "La crue de la rivière a coupé la route entre les deux villages. Les pompiers ont évacué les habitants dans la nuit."
	for name, test := range map[string]struct {
		texts   []string
		query   string
		reasons []string
		warning string
	}{
		"a stray":                 {[]string{quarryWire, orchestra, quarryLocal}, "", []string{"", "stray", ""}, "Article 2 was left out"},
		"a stray and its reprint": {[]string{orchestra, quarryWire, orchestra, quarryLocal}, "", []string{"stray", "", "stray", ""}, "Articles 1 and 3 were left out"},
		"no majority":             {[]string{quarryWire, orchestra}, "", []string{"", ""}, ""},
		"another language":        {[]string{quarryWire, quarryLocal, french}, "", []string{"", "", ""}, ""},
		"a page about nothing":    {[]string{onlyClutter, orchestra, " "}, "", []string{"no_story", "", ""}, "no story"},
		"nothing but such pages":  {[]string{onlyClutter}, "", []string{""}, ""},
		"a query for the stray":   {[]string{quarryWire, orchestra, quarryLocal}, "conductor", []string{"off_query", "", "off_query"}, "focus"},
		"a word of a longer query": {
			[]string{quarryLocal, orchestra}, "orchestra concerts conductor", []string{"off_query", ""}, "Article 1 was left out",
		},
		"a query without a match": {[]string{quarryWire, orchestra, quarryLocal}, "volcano", []string{"", "stray", ""}, "another event"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, summarize.Options{Sentences: 20, Query: test.query}, test.texts...)
			var reasons []string
			for _, a := range r.Articles {
				reasons = append(reasons, a.Excluded)
			}
			want(t, "reasons", reasons, test.reasons...)
			if slices.ContainsFunc(r.Summary, func(c summarize.Choice) bool { return reasons[c.Article] != "" }) {
				t.Errorf("the summary quotes what is left out: %v", ids(r))
			}
			at := slices.Index(codes(r), summarize.WarnArticleLeftOut)
			if at >= 0 != (test.warning != "") || at >= 0 && !strings.Contains(r.Warnings[at].Message, test.warning) {
				t.Errorf("warnings %v", r.Warnings)
			}
		})
	}
}

func TestAStrayCanBeKeptOrPinned(t *testing.T) {
	articles := articlesOf(quarryWire, quarryLocal, orchestra)
	if r := runOn(t, summarize.Options{Pin: []string{"a3s1"}}, articles); !slices.Contains(ids(r), "a3s1") || len(r.Summary) != 5 {
		t.Errorf("pinned: %v", ids(r))
	}
	articles[2].Keep = true
	if r := runOn(t, summarize.Options{Sentences: 20}, articles); r.Articles[2].Excluded != "" || !slices.Contains(ids(r), "a3s1") {
		t.Errorf("kept: reason %q, summary %v", r.Articles[2].Excluded, ids(r))
	}
}
