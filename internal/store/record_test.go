package store

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

// testdata/format1.db is a database as the first release wrote it, and
// format1.json is its one record, with every field set. Neither may ever change.
const (
	fixtureKey   = "EAZQ5IDO4NOFE45NTJYEB3NHBN"
	fixtureToken = "D4Z5ATL6QHCCV7IYFRPP2K3NMW"
)

func readFixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func openFixture(t *testing.T) *Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.db")
	if err := os.WriteFile(path, readFixture(t, "format1.db"), 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, Config{Database: path})
}

func parseJSON(t *testing.T, data []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func wantFixtureRecord(t *testing.T, s *Store, key string) {
	t.Helper()
	record, err := load(t, s, key)
	if err != nil {
		t.Fatal(err)
	}
	got, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(parseJSON(t, got), parseJSON(t, readFixture(t, "format1.json"))) {
		t.Errorf("a format 1 record no longer reads as it was saved; see summaryFormat. Got:\n%s", got)
	}
}

func TestFormat1DatabaseOpens(t *testing.T) {
	s := openFixture(t)
	wantFixtureRecord(t, s, fixtureKey)
	wantError(t, s.Delete(t.Context(), fixtureKey, fixtureToken), nil)
}

func TestFormat1RecordOpens(t *testing.T) {
	var body []byte
	if _, err := openFixture(t).find(t.Context(), fixtureKey, "body", &body); err != nil {
		t.Fatal(err)
	}
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database})
		key, _ := save(t, s, "to be replaced")
		execute(t, s, `UPDATE saved SET format = 1, body = $1`, body)
		wantFixtureRecord(t, s, key)
	})
}

// testdata/timeline.json is a timeline's record. It may never change.
func TestATimelineRecordOpens(t *testing.T) {
	fixture := readFixture(t, "timeline.json")
	var record Record
	if err := json.Unmarshal(fixture, &record); err != nil {
		t.Fatal(err)
	}
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database})
		key, _, err := s.Save(t.Context(), record)
		wantError(t, err, nil)
		loaded, err := load(t, s, key)
		wantError(t, err, nil)
		if got, _ := json.Marshal(loaded); !reflect.DeepEqual(parseJSON(t, got), parseJSON(t, fixture)) {
			t.Errorf("a timeline does not read as it was saved. Got:\n%s", got)
		}
		var format int
		if _, err := s.find(t.Context(), key, "format", &format); err != nil || format == summaryFormat {
			t.Errorf("its format is %d (%v): a release that knows only summaries would open it", format, err)
		}
	})
}
