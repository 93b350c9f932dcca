package summarize_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

const onlyClutter = "Advertisement\n\nSign up for our newsletter\n\nCopyright 2030 Dunmarrow Press. All rights reserved."

func digest(t *testing.T, options summarize.Options, articles []summarize.Article) *summarize.Digest {
	t.Helper()
	d, err := summarize.New().Digest(t.Context(), articles, options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func members(d *summarize.Digest) string {
	var all [][]int
	for _, story := range d.Stories {
		all = append(all, story.Articles)
	}
	return fmt.Sprint(all)
}

func TestStoriesReferToTheWholeInput(t *testing.T) {
	articles := articlesOf(orchestra, quarryLocal, "", quarryWire, quarryLocal)
	d := digest(t, summarize.Options{Sentences: 2, Pin: []string{"a4s8"}}, articles)
	if got := members(d); got != "[[1 3 4] [0]]" || d.Warnings != nil {
		t.Fatalf("stories %s, warnings %v", got, d.Warnings)
	}
	want(t, "titles", []string{d.Stories[0].Title, d.Stories[1].Title},
		"Rockfall closes valley railway", "The Brightwater Philharmonic named the violinist Anouk Ferreira as its chief conductor")
	if r := d.Stories[0].Result; !slices.Contains(ids(r), "a4s8") || r.Articles[2].CopyOf != 1 {
		t.Errorf("ids do not refer to the whole input: %+v", r)
	}
	for _, story := range d.Stories {
		for _, s := range story.Result.Summary {
			if articles[s.Article].Text[s.Start:s.End] != s.Text {
				t.Errorf("%s does not give its text", s.ID)
			}
		}
	}
}

func TestWhichStoriesAreTold(t *testing.T) {
	type article = summarize.Article
	noon := time.Date(2030, 3, 7, 12, 0, 0, 0, time.UTC)
	briefing := summarize.Options{Briefing: true}
	for name, test := range map[string]struct {
		articles []article
		options  summarize.Options
		want     string
	}{
		"top":                    {articlesOf(orchestra, quarryLocal, quarryWire), summarize.Options{Top: 1}, "[[1 2]]"},
		"clutter that is kept":   {[]article{{Text: onlyClutter, Keep: true}, {Text: orchestra}}, summarize.Options{}, "[[1] [0]]"},
		"clutter that is pinned": {articlesOf(onlyClutter, orchestra), summarize.Options{Pin: []string{"a1s1"}}, "[[1] [0]]"},
		"a reprint's own label":  {[]article{{Text: orchestra, Story: "x"}, {Text: orchestra, Story: "y"}, {Text: orchestra}}, summarize.Options{}, "[[0 2] [1]]"},
		"a known source":         {[]article{{Text: orchestra, Known: true}, {Text: quarryWire, Known: true}, {Text: orchestra}}, summarize.Options{}, "[[0 2]]"},
		"reprints count once":    {articlesOf(orchestra, orchestra, orchestra, quarryLocal, quarryWire), briefing, "[[3 4] [0 1 2]]"},
		"the later first":        {[]article{{Text: orchestra, Published: noon}, {Text: quarryWire, Published: noon.Add(time.Hour)}}, briefing, "[[1] [0]]"},
		"only what matches":      {articlesOf(orchestra, quarryLocal, quarryWire), summarize.Options{Briefing: true, Query: "violinist"}, "[[0]]"},
		"nothing matches":        {articlesOf(orchestra, quarryWire), summarize.Options{Briefing: true, Query: "volcano"}, "[]"},
		"unchanged takes no place": {
			[]article{{Text: quarryWire}, {Text: orchestra}, {Text: quarryWire, Known: true}}, summarize.Options{Briefing: true, Top: 1}, "[[1]]",
		},
		"an edited report is news": {
			[]article{{Text: quarryWire + "\nPolice arrested the site foreman on suspicion of forging permits."}, {Text: quarryWire, Known: true}}, briefing, "[[0 1]]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := members(digest(t, test.options, test.articles)); got != test.want {
				t.Errorf("stories %s, want %s", got, test.want)
			}
		})
	}
}

func TestClutterMakesNoStoryAndIsNamed(t *testing.T) {
	d := digest(t, summarize.Options{Detail: true}, articlesOf(orchestra, onlyClutter))
	if a := d.Articles[1]; members(d) != "[[0]]" || a.Excluded != "no_story" || len(a.Sentences) == 0 {
		t.Errorf("stories %s, article %+v", members(d), a)
	}
	if len(d.Warnings) != 1 || !strings.HasPrefix(d.Warnings[0].Message, "Article 2 ") {
		t.Errorf("warnings %v", d.Warnings)
	}
}

// BenchmarkBriefing tells the top ten stories of 2,000 new articles against 14,000
// known ones. Each article has random lines of a real cluster, of which there are
// far fewer than a week's news has stories.
func BenchmarkBriefing(b *testing.B) {
	var events [][]string
	for _, name := range []string{"duc2003", "duc2006-query", "duc2007-update", "multinews"} {
		for _, cluster := range sharedSet(b, name) {
			var lines []string
			for _, a := range cluster.Articles {
				lines = append(lines, strings.Split(a.Text, "\n")...)
			}
			events = append(events, lines)
		}
	}
	articles, random := make([]summarize.Article, 16000), rand.New(rand.NewPCG(1, 2))
	for i := range articles {
		var text strings.Builder
		for lines := events[random.IntN(len(events))]; text.Len() < 3000; {
			text.WriteString(lines[random.IntN(len(lines))] + "\n")
		}
		articles[i] = summarize.Article{Text: text.String(), Known: i >= 2000}
	}
	b.ReportAllocs()
	for s := summarize.New(); b.Loop(); {
		if stories, err := s.Stories(b.Context(), articles, summarize.Options{Briefing: true, Top: 10, Sentences: 3}); err != nil || len(stories) == 0 {
			b.Fatalf("%d stories, error %v", len(stories), err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
}
