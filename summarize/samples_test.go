package summarize_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func sharedSamples(t *testing.T) (reports []string) {
	t.Helper()
	paths, _ := filepath.Glob("../../shared/samples/*.txt")
	if len(paths) != 2 {
		t.Skip("the sample reports are not in ../shared")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		reports = append(reports, string(data))
	}
	return reports
}

func TestSampleReportsMerge(t *testing.T) {
	reports := sharedSamples(t)
	r := run(t, summarize.Options{}, reports...)
	from := map[int]bool{}
	for _, s := range r.Summary {
		for _, cited := range slices.Concat([]summarize.Sentence{s.Sentence}, s.Also, s.Related) {
			from[cited.Article] = true
		}
	}
	if len(r.Summary) != 5 || len(from) != 2 || mentions(r, "own goal")+mentions(r, "own-goal") != 1 || r.Differences != nil || r.Warnings != nil {
		t.Errorf("summary %q, differences %v, warnings %v", texts(r), r.Differences, r.Warnings)
	}
	for _, report := range reports {
		if copied := run(t, summarize.Options{}, slices.Concat(reports, slices.Repeat([]string{report}, 5))...); !reflect.DeepEqual(copied.Summary, r.Summary) {
			t.Errorf("five copies change the summary to %v", ids(copied))
		}
	}
}

func TestSampleFactsAreMatchedBothWays(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 100}, sharedSamples(t)...)
	// One sentence has both of the last two facts, and a sentence gets one link a source.
	for fact, want := range map[string]int{"Peter Crouch": 2, "35 years": 2, "It will not be easy": 2, "Europa League next": 1} {
		matched := 0
		for _, s := range r.Summary {
			if links := slices.Concat(s.Also, s.Related); strings.Contains(s.Text, fact) && len(links) == 1 && strings.Contains(links[0].Text, fact) {
				matched++
			}
		}
		if matched != want {
			t.Errorf("%q is matched from %d reports", fact, matched)
		}
	}
}
