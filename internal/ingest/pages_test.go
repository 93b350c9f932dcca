package ingest_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// sharedDir returns a folder of the data that is kept beside the project.
func sharedDir(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join("..", "..", "..", "shared", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("skipped: there is no ../shared/%s beside the project", name)
	}
	return dir
}

// TestBenchmarkPages scores story text by the measure of Zyte's
// article-extraction-benchmark. Run it with -v for the figures.
func TestBenchmarkPages(t *testing.T) {
	const floor = 0.963 // just under the figure in docs/input.md
	dir := sharedDir(t, "pages")
	var truth map[string]struct{ ArticleBody string }
	if err := json.Unmarshal(readFile(t, filepath.Join(dir, "ground-truth.json")), &truth); err != nil {
		t.Fatal(err)
	}
	reader, summarizer := newReader(t), summarize.New()
	var precision, recall float64
	for _, name := range slices.Sorted(maps.Keys(truth)) {
		doc, err := reader.File(t.Context(), name+".html", gunzip(t, filepath.Join(dir, name+".html.gz")))
		if err != nil {
			t.Errorf("page %.8s: %v", name, err)
			continue
		}
		p, r := overlap(storyText(t, summarizer, doc), truth[name].ArticleBody)
		precision, recall = precision+p/float64(len(truth)), recall+r/float64(len(truth))
		if min(p, r) < 0.9 {
			t.Logf("page %.8s: precision %.3f, recall %.3f", name, p, r)
		}
	}
	f1 := 2 * precision * recall / (precision + recall)
	t.Logf("%d pages: precision %.3f, recall %.3f, F1 %.4f", len(truth), precision, recall, f1)
	if f1 < floor {
		t.Errorf("F1 = %.3f, want at least %v", f1, floor)
	}
}

func storyText(t *testing.T, summarizer *summarize.Summarizer, doc ingest.Document) string {
	t.Helper()
	article := summarize.Article{Text: doc.Text, Title: doc.Title, Headings: doc.Headings, Captions: doc.Captions}
	result, err := summarizer.Summarize(t.Context(), []summarize.Article{article}, summarize.Options{Detail: true})
	if err != nil {
		t.Fatal(err)
	}
	var story []string
	for _, sentence := range result.Articles[0].Sentences {
		if sentence.Excluded == "" {
			story = append(story, sentence.Text)
		}
	}
	return strings.Join(story, "\n")
}

// overlap compares two texts' shingles of four words.
func overlap(got, want string) (precision, recall float64) {
	gotShingles, gotTotal := shingles(got)
	wantShingles, wantTotal := shingles(want)
	common := 0
	for shingle, count := range gotShingles {
		common += min(count, wantShingles[shingle])
	}
	return float64(common) / float64(max(gotTotal, 1)), float64(common) / float64(max(wantTotal, 1))
}

func shingles(text string) (counts map[[4]string]int, total int) {
	words := regexp.MustCompile(`[\pL\pN_]+`).FindAllString(text, -1)
	counts = map[[4]string]int{}
	for ; total+4 <= len(words); total++ {
		counts[[4]string(words[total:])]++
	}
	return counts, total
}

func gunzip(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
