package ingest_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestSampleDocuments compares words and leaves figures out, because the
// references keep page numbers and footnote marks.
func TestSampleDocuments(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(sharedDir(t, "documents"), "*.pdf"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no documents: %v", err)
	}
	words := regexp.MustCompile(`\pL+`)
	reader := newReader(t)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			reference := string(readFile(t, strings.TrimSuffix(path, ".pdf")+".ref.txt"))
			want := words.FindAllString(strings.ReplaceAll(reference, "-\n", ""), -1)
			got := words.FindAllString(mustRead(t, reader, path, readFile(t, path)).Text, -1)
			if !slices.Equal(got, want) {
				same := 0
				for same < min(len(got), len(want)) && got[same] == want[same] {
					same++
				}
				t.Errorf("from word %d: %.60q, want %.60q", same, strings.Join(got[same:], " "), strings.Join(want[same:], " "))
			}
		})
	}
}
