package summarize_test

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestADifferentTollShowsAndTakesTheTickAway(t *testing.T) {
	const rest = " Crews searched the ruins through the night. The cause is not yet known. The building dated from 1910."
	r := run(t, summarize.Options{Sentences: 1, Pin: []string{"a1s1"}},
		"A fire swept through a Danish care home on Sunday, killing 14 people."+rest,
		"A fire swept through a Danish care home on Sunday and killed 14 people. The queen sent her sympathy.",
		"A fire swept through a care home in Denmark's third city on Sunday, killing 17 people."+rest)
	if s := r.Summary[0]; s.Sources != 1 || len(s.Related) != 1 || len(s.DisputedBy) != 1 || s.DisputedBy[0].ID != "a3s1" {
		t.Errorf("%d sources, related %v, disputed by %v", s.Sources, s.Related, s.DisputedBy)
	}
}

func TestNotesInventNothing(t *testing.T) {
	const earlier = "The county began its review of the pier on Friday. Four firms have bid for the work."
	for name, c := range map[string]struct {
		articles []summarize.Article
		pins     []string
		never    string
	}{
		"a bystander's name": {articlesOf(
			"A new ferry sailed from Orley on Monday. Brandt said that the ferry would halve the crossing.",
			"The new Orley ferry drew crowds on Monday. It seats 200. Greta Brandt, a passenger, liked the new ferry."), []string{"a1s2"}, "Greta"},
		"a name with a nickname": {articlesOf(
			"Skipper Nils \"Cod\" Brandt launched a new ferry at Orley. Brandt said that the ferry would halve the crossing.",
			"Greta Brandt, a passenger, liked the new Orley ferry. Brandt said the seats were soft."), []string{"a1s2"}, "Greta"},
		"a name just given": {reportsOn(map[int]string{
			2: "The Orley ferry inquiry opened under Nils Brandt on Friday. It will sit for a month.",
			9: "Judge Nils Arne Brandt closed the Orley ferry inquiry. Lawyers filled the hall. Brandt promised a report on the ferry by June.",
		}), []string{"a1s1", "a2s3"}, "Arne"},
		"a past expectation": {reportsOn(map[int]string{2: earlier, 10: "A ruling on the pier was expected Thursday but the county gave none."}), []string{"a2s1"}, "15 May"},
		"a past passive":     {reportsOn(map[int]string{2: earlier, 13: "A diver at the pier collapsed and had to be revived on Sunday."}), []string{"a2s1"}, "18 May"},
		"a present perfect":  {reportsOn(map[int]string{2: earlier, 15: "The pier's builders have been called to the county hall on Monday."}), []string{"a2s1"}, "12 May"},
		"an anniversary":     {reportsOn(map[int]string{2: earlier, 13: "The county ordered repairs for the pier's anniversary on March 20."}), []string{"a2s1"}, "2025"},
		"a date of birth": {articlesOf(
			"Arne Toft\nBorn 2 June 1940\n\nThe pier's builder Arne Toft died on Tuesday in Orley. He was a county engineer.", earlier), []string{"a1s3"}, "May"},
	} {
		t.Run(name, func(t *testing.T) {
			for n := range c.articles {
				c.articles[n].Keep = true
			}
			for _, s := range runOn(t, summarize.Options{Sentences: len(c.pins), Pin: c.pins}, c.articles).Summary {
				for _, note := range s.Notes {
					if strings.Contains(note.Text+note.Value, c.never) {
						t.Errorf("note %+v in %q", note, s.Display)
					}
				}
			}
		})
	}
}
