package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

// onBoth runs a test on an empty database of each kind.
func onBoth(t *testing.T, test func(t *testing.T, database string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "new folder #1 100%", "saved.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, pgtest.Database(t)) })
}

func open(t *testing.T, config Config) *Store {
	t.Helper()
	s, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func recordOf(text string) Record {
	return Record{Request: api.Request{Articles: []api.Article{{Text: text}}}, Reply: &api.Reply{Language: "en"}}
}

func save(t *testing.T, s *Store, text string) (key, token string) {
	t.Helper()
	key, token, err := s.Save(t.Context(), recordOf(text))
	if err != nil {
		t.Fatal(err)
	}
	return key, token
}

func execute(t *testing.T, s *Store, statement string, args ...any) {
	t.Helper()
	if _, err := s.conn.db.ExecContext(t.Context(), statement, args...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func loadError(t *testing.T, s *Store, key string) error {
	_, err := load(t, s, key)
	return err
}

func load(t *testing.T, s *Store, key string) (Record, error) {
	packed, err := s.Load(t.Context(), key)
	if err != nil {
		return Record{}, err
	}
	return packed.Open()
}

func TestRecordOpensAfterRestart(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		const text = "NUL \x00, quotes '); DROP TABLE saved; -- and 𝔘nicode\r\n"
		first := open(t, Config{Database: database})
		key, _ := save(t, first, text)
		first.Close()

		got, err := load(t, open(t, Config{Database: database}), key)
		if err != nil || !reflect.DeepEqual(got, recordOf(text)) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestUnknownKeysAreNotFound(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database})
		save(t, s, "text")
		for name, key := range map[string]string{"unused": NewKey(), "empty": "", "NUL": "A\x00A", "not UTF-8": "A\xffA"} {
			t.Run(name, func(t *testing.T) { wantError(t, loadError(t, s, key), ErrNotFound) })
		}
	})
}

func TestOnlyItsTokenDeletesARecord(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database})
		key, token := save(t, s, "mine")
		otherKey, otherToken := save(t, s, "theirs")
		for _, wrong := range []string{"", key, otherToken} {
			wantError(t, s.Delete(t.Context(), key, wrong), ErrWrongToken)
		}
		wantError(t, s.Delete(t.Context(), key, token), nil)
		wantError(t, loadError(t, s, key), ErrNotFound)
		wantError(t, s.Delete(t.Context(), key, token), ErrNotFound)
		wantError(t, loadError(t, s, otherKey), nil)
	})
}

func sizeOf(t *testing.T, text string) int64 {
	t.Helper()
	body, err := encode(recordOf(text))
	if err != nil {
		t.Fatal(err)
	}
	return int64(len(body))
}

func TestExpiryHidesARecordAndSweepFreesItsSpace(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database, Retention: time.Hour, MaxBytes: 2 * sizeOf(t, "text")})
		now := time.Now()
		s.now = func() time.Time { return now }
		old, _ := save(t, s, "text")
		now = now.Add(59 * time.Minute)
		young, _ := save(t, s, "text")
		wantError(t, loadError(t, s, old), nil)

		now = now.Add(2 * time.Minute)
		wantError(t, loadError(t, s, old), ErrNotFound)
		wantError(t, s.Sweep(t.Context()), nil)
		wantError(t, loadError(t, s, young), nil)
		save(t, s, "text")
		_, _, err := s.Save(t.Context(), recordOf("text"))
		wantError(t, err, ErrFull)
	})
}

func TestCapIsExactUnderConcurrentSaves(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		const room = 10
		config := Config{Database: database, MaxBytes: room * sizeOf(t, "text")}
		replicas := []*Store{open(t, config), open(t, config)}
		key, token := save(t, replicas[0], "text")
		errs := make([]error, 3*room)
		var group sync.WaitGroup
		for i := range errs {
			group.Go(func() { _, _, errs[i] = replicas[i%2].Save(t.Context(), recordOf("text")) })
		}
		group.Wait()
		saved := 1
		for _, err := range errs {
			if err == nil {
				saved++
			} else {
				wantError(t, err, ErrFull)
			}
		}
		if saved != room {
			t.Errorf("%d saves succeeded, want %d", saved, room)
		}
		wantError(t, replicas[1].Delete(t.Context(), key, token), nil)
		save(t, replicas[0], "text")
	})
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		running := open(t, Config{Database: database})
		save(t, running, "text")
		execute(t, running, `INSERT INTO verbatim_schema (version_id, is_applied) VALUES (999, true)`)
		for name, s := range map[string]*Store{"running": running, "starting": open(t, Config{Database: database})} {
			if err := s.Check(t.Context()); !errors.Is(err, ErrNewer) || !strings.Contains(err.Error(), "version 999") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
}

func TestNewerRecordIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := open(t, Config{Database: database})
		key, _ := save(t, s, "text")
		execute(t, s, `UPDATE saved SET format = 999`)
		if err := loadError(t, s, key); !errors.Is(err, ErrNewer) {
			t.Errorf("got %v", err)
		}
	})
}

func TestReplicasMigrateTogether(t *testing.T) {
	database := pgtest.Database(t)
	var group sync.WaitGroup
	for range 3 {
		s := open(t, Config{Database: database})
		group.Go(func() {
			if err := s.Check(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestSQLiteFileIsMadeByTheFirstSave(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "data")
	s := open(t, Config{Database: filepath.Join(folder, "saved.db"), Retention: time.Hour})
	wantError(t, errors.Join(s.Check(t.Context()), s.Sweep(t.Context())), nil)
	wantError(t, loadError(t, s, NewKey()), ErrNotFound)
	if !missing(folder) {
		t.Fatal("the folder was made before any save")
	}
	save(t, s, "text")
	info, err := os.Stat(s.config.Database)
	if err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v, want the owner's alone", info.Mode())
	}
}

func TestSavingRecoversWhenTheDatabaseDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved.db")
	if err := os.WriteFile(path, []byte("This is some other kind of file."), 0o600); err != nil {
		t.Fatal(err)
	}
	s := open(t, Config{Database: path})
	_, _, err := s.Save(t.Context(), recordOf("text"))
	wantError(t, err, ErrUnavailable)
	if !strings.Contains(err.Error(), path) {
		t.Errorf("%q does not name the file", err)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	save(t, s, "text")
}

func TestUnusableDatabaseNames(t *testing.T) {
	for name, database := range map[string]string{
		"empty":        "",
		"other scheme": "mysql://user:hunter2@localhost/news",
		"bad option":   "postgres://user:hunter2@localhost/news?sslmode=maybe",
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := New(Config{Database: database}); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v, want an error without the password", err)
			}
		})
	}
}
