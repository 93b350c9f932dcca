package eval

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func near(a, b Score) bool {
	return math.Abs(a.Recall-b.Recall)+math.Abs(a.Precision-b.Precision)+math.Abs(a.F1-b.F1) < 0.02
}

func TestScore(t *testing.T) {
	for name, c := range map[string]struct {
		summary    string
		references []string
		language   string
		cut        int
		measure    int
		want       Score
	}{
		"words are clipped":     {"the the the ship", []string{"The ship sank."}, "en", 0, 0, Score{66.67, 50, 57.14}},
		"pairs of stems":        {"ships sailed north", []string{"a ship sails south"}, "en", 0, 1, Score{33.33, 50, 40}},
		"irregular forms":       {"she said", []string{"she says"}, "en", 0, 1, Score{100, 100, 100}},
		"references are pooled": {"red boat", []string{"red boat", "a blue boat sank"}, "en", 0, 0, Score{50, 75, 60}},
		"longest subsequence":   {"a x b y c", []string{"c a b c"}, "en", 0, 2, Score{75, 60, 66.67}},
		"both sides are cut":    {"a b c d", []string{"a d c b"}, "en", 2, 0, Score{50, 50, 50}},
		"Cyrillic stems":        {"Новые мосты", []string{"новый мост"}, "ru", 0, 1, Score{100, 100, 100}},
		"decomposed accents":    {"e\u0301te\u0301", []string{"été"}, "fr", 0, 0, Score{100, 100, 100}},
		"Chinese characters":    {"港口关闭", []string{"港口开放"}, "zh", 0, 1, Score{33.33, 33.33, 33.33}},
		"empty summary":         {"", []string{"a b"}, "en", 0, 1, Score{}},
	} {
		scorer := Scorer{Cut: c.cut > 0}
		if got := scorer.Score(c.summary, c.references, c.language, c.cut)[c.measure]; !near(got, c.want) {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestBaselines(t *testing.T) {
	m := material{language: "en", words: 8, articles: [][]string{
		{"Gulls circled.", "The ferry hit the pier."}, {"Rain fell.", "The pier is closed.", "The ferry is late."},
	}}
	for name, c := range map[string][2]string{
		"lead":      {m.lead(), "Gulls circled. Rain fell. The ferry hit the"},
		"last lead": {m.lastLead(), "Rain fell. The pier is closed. The ferry"},
		"TextRank":  {m.textRank(&Scorer{}), "The ferry hit the pier. The pier is"},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %q, want %q", name, c[0], c[1])
		}
	}
}

func TestIntervalIsAboutTwoStandardErrors(t *testing.T) {
	values := make([]float64, 100)
	for i := range 50 {
		values[i] = 20
	}
	if e := estimate(values); e.Mean != 10 || math.Abs(e.Low-8) > 0.3 || math.Abs(e.High-12) > 0.3 {
		t.Errorf("estimate = %v", e)
	}
}

func TestBCubed(t *testing.T) {
	if got := bCubed([]int{0, 0, 0, 1}, []int{0, 0, 1, 1}); !near(got, Score{66.67, 75, 70.59}) {
		t.Errorf("score = %+v", got)
	}
}

func TestReplaceSection(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(path, []byte("<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := ReplaceSection(path, "a", "new\n"); err != nil || ReplaceSection(path, "c", "") == nil {
		t.Errorf("error = %v, or a missing section is no error", err)
	}
	if page, _ := os.ReadFile(path); string(page) != "<!-- a -->\n\nnew\n\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n" {
		t.Errorf("page = %q", page)
	}
}

const shared = "../../../shared/eval/"

func sharedClusters(t *testing.T, name string) []Cluster {
	t.Helper()
	clusters, err := ReadClusters(shared + name + ".jsonl")
	if os.IsNotExist(err) {
		t.Skip("the evaluation sets are not in ../shared")
	}
	if err != nil {
		t.Fatal(err)
	}
	return clusters
}

func TestScoresAgreeWithTheReferenceImplementation(t *testing.T) {
	clusters := sharedClusters(t, "duc2003")
	given, err := ReadGiven(shared + "duc2003-calibration.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	systems, err := RunGiven(clusters, given, &Scorer{Cut: true})
	if err != nil || len(systems) != 2 {
		t.Fatalf("%d systems, error %v", len(systems), err)
	}
	for _, system := range systems {
		row, want := NewRow("", system), map[string][2]float64{"lead": {29.64, 5.55}, "coverage": {36.19, 9.46}}[system.Name]
		if math.Abs(row.Rouge1.Recall.Mean-want[0]) > 0.3 || math.Abs(row.Rouge2.Recall.Mean-want[1]) > 0.15 {
			t.Errorf("%s: %v and %v, want %v", system.Name, row.Rouge1.Recall, row.Rouge2.Recall, want)
		}
	}
}

func TestSummariesKeepTheirQuality(t *testing.T) {
	systems, err := Run(t.Context(), sharedClusters(t, "duc2003"), &Scorer{Cut: true})
	if err != nil {
		t.Fatal(err)
	}
	for n, least := range []float64{8.2, 8.7} { // at the word limit, and by default
		if row := NewRow("", systems[n]); row.Rouge2.Recall.Mean < least {
			t.Errorf("%s has ROUGE-2 %v", row.System, row.Rouge2.Recall)
		}
	}
}

func TestStoriesKeepTheirQuality(t *testing.T) {
	for name, least := range map[string]float64{"duc2003": 95, "multinews": 85} {
		if score, err := Grouping(t.Context(), sharedClusters(t, name)); err != nil || score.F1 < least {
			t.Errorf("%s: B-cubed %+v, error %v", name, score, err)
		}
	}
}

func TestBadRecordsAreNamed(t *testing.T) {
	const good = `{"articles": [{"text": "A."}], "references": ["A."]}` + "\n"
	for name, c := range map[string][2]string{
		"no references": {good + `{"articles": [{"text": "A."}]}`, `record 2: "references"`},
		"malformed":     {good + good + "{", "record 3"},
		"wrong type":    {`{"words": "100"}`, `"words" cannot be this string`},
		"bad date":      {`{"articles": [{"published": "10/05/2011"}], "references": ["A."]}`, `"10/05/2011"`},
		"not UTF-8":     {`{"references": ["caf` + "\xe9" + `"]}`, "UTF-8"},
		"empty":         {"\n", "is empty"},
	} {
		path := filepath.Join(t.TempDir(), "set.jsonl")
		if err := os.WriteFile(path, []byte(c[0]), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadClusters(path); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: error = %v, want %q in it", name, err, c[1])
		}
	}
}
