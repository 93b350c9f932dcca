package summarize_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

const (
	quarryWire = `Rockfall closes valley railway

A rockfall at the Dunmarrow quarry buried the valley railway on Wednesday and stranded two freight trains, the track operator said.
Engineers expect the railway to stay closed for three weeks while they clear the rubble and inspect the cliff.
Nobody was hurt, because a signalman saw the cliff give way and stopped an approaching passenger train.
The quarry's owner, Hollin Aggregates, has suspended blasting until geologists report on the cause.
"We will pay for every metre of track," said Hollin's director, Petra Voss.
She added that the firm had passed a safety inspection in the spring.
Replacement buses will run hourly between Dunmarrow and the coast.`

	quarryLocal = `Two freight trains were stranded on Wednesday when a rockfall from the Dunmarrow quarry buried the valley railway.
Hollin Aggregates, which owns the quarry, suspended blasting and called in geologists to find the cause.
Dairy farmers fear that their milk will spoil, since the tankers cannot use the narrow mountain road.
The railway will stay closed for three weeks while engineers clear rubble and inspect the cliff.
Villagers have complained for years that the blasts crack their walls.
The school at Dunmarrow has moved its winter concert to the chapel.`

	orchestra = `The Brightwater Philharmonic named the violinist Anouk Ferreira as its chief conductor on Monday.
Ferreira will lead forty concerts a season and plans a complete cycle of symphonies by living composers.
The orchestra has been without a conductor since its musicians voted to dismiss the last one.
Ticket sales for the orchestra's concerts have doubled since her debut.`
)

func articlesOf(texts ...string) []summarize.Article {
	articles := make([]summarize.Article, len(texts))
	for i, text := range texts {
		articles[i].Text = text
	}
	return articles
}

func run(t *testing.T, options summarize.Options, texts ...string) *summarize.Result {
	t.Helper()
	return runOn(t, options, articlesOf(texts...))
}

func runOn(t *testing.T, options summarize.Options, articles []summarize.Article) *summarize.Result {
	t.Helper()
	result, err := summarize.Summarize(t.Context(), articles, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func texts(r *summarize.Result) (all []string) {
	for _, s := range r.Summary {
		all = append(all, s.Text)
	}
	return all
}

func ids(r *summarize.Result) (all []string) {
	for _, s := range r.Summary {
		all = append(all, s.ID)
	}
	return all
}

func codes(r *summarize.Result) (all []string) {
	for _, w := range r.Warnings {
		all = append(all, w.Code)
	}
	return all
}

func wordCount(r *summarize.Result) int { return len(strings.Fields(strings.Join(texts(r), " "))) }

// mentions counts the summary's sentences that hold a phrase.
func mentions(r *summarize.Result, phrase string) int {
	return len(slices.DeleteFunc(texts(r), func(s string) bool { return !strings.Contains(s, phrase) }))
}

func want[T comparable](t *testing.T, what string, got []T, wanted ...T) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}
