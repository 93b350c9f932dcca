package ingest_test

import (
	"os"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

func newReader(t testing.TB) *ingest.Reader {
	t.Helper()
	reader := ingest.NewReader()
	t.Cleanup(func() {
		if err := reader.Close(); err != nil {
			t.Error(err)
		}
	})
	return reader
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustRead(t *testing.T, reader *ingest.Reader, name string, data []byte) ingest.Document {
	t.Helper()
	doc, err := reader.File(t.Context(), name, data)
	if err != nil {
		t.Fatalf("%s could not be read: %v", name, err)
	}
	return doc
}

func wantCause(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("error = %v, want one that says %q", err, cause)
	}
}
