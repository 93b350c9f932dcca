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
		from[s.Article] = true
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
	for _, fact := range []string{"Peter Crouch", "Europa League next", "35 years"} {
		matched := 0
		for _, s := range r.Summary {
			if strings.Contains(s.Text, fact) && s.Sources == 2 && strings.Contains(s.Also[0].Text, fact) {
				matched++
			}
		}
		if matched != 2 {
			t.Errorf("%q is matched from %d reports", fact, matched)
		}
	}
}
