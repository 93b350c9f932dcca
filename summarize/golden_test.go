package summarize_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

var update = flag.Bool("update", false, "rewrite the golden summaries")

// testArticles reads a folder of the top-level testdata.
func testArticles(t *testing.T, event string) (articles []summarize.Article) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("../testdata", event, "*.txt"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		published, _ := time.Parse(time.DateOnly, filepath.Base(path)[:len(time.DateOnly)]) // zero for an undated name
		articles = append(articles, summarize.Article{Text: string(text), Published: published})
	}
	return articles
}

func render(r *summarize.Result) string {
	var out strings.Builder
	for _, s := range r.Summary {
		fmt.Fprintf(&out, "%s ×%d %s\n", s.ID, s.Sources, s.Display)
	}
	for _, d := range r.Differences {
		fmt.Fprintf(&out, "differ: %s %s %s\n", d.Kind, d.Sides[0].ID, d.Sides[1].ID)
	}
	for _, w := range r.Warnings {
		fmt.Fprintf(&out, "warning: %s\n", w.Code)
	}
	return out.String()
}

func TestGoldenSummaries(t *testing.T) {
	for _, event := range []string{"flood", "takeover", "museum", "puerto"} {
		t.Run(event, func(t *testing.T) {
			articles, path := testArticles(t, event), filepath.Join("../testdata", event, "summary.golden")
			got := "# 2 sentences\n" + render(runOn(t, summarize.Options{Sentences: 2}, articles)) +
				"\n# 5 sentences\n" + render(runOn(t, summarize.Options{Sentences: 5}, articles)) +
				"\n# 70 words\n" + render(runOn(t, summarize.Options{Words: 70}, articles))
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if golden, err := os.ReadFile(path); err != nil || got != string(golden) {
				t.Errorf("got\n%s\nwant\n%s%v", got, golden, err)
			}
		})
	}
}
