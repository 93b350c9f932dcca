package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTableCountsInnerBoundaries(t *testing.T) {
	dir := t.TempDir()
	// The first text has one right boundary; the second, one that no mark shows.
	set := `{"lang": "en", "text": "The pier shut. Boats left.", "sentences": ["The pier shut.", "Boats left."]}
{"lang": "en", "text": "Storm news Boats left.", "sentences": ["Storm news", "Boats left."]}
`
	if err := os.WriteFile(filepath.Join(dir, "small.jsonl"), []byte(set), 0o600); err != nil {
		t.Fatal(err)
	}
	var table, faults strings.Builder
	if err := run(dir, &table, &faults); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(strings.Fields(table.String()), " "); !strings.HasSuffix(got, "small 1.000 0.500 0.667 1 of 2") {
		t.Errorf("table: %s", got)
	}
	if want := "en missed: Storm news¦ Boats left.\n"; faults.String() != want {
		t.Errorf("faults: %q, want %q", faults.String(), want)
	}
}
