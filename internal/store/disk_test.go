package store

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

// noise is text that gzip cannot shrink by much.
func noise(bytes int) string {
	var text strings.Builder
	for text.Len() < bytes {
		text.WriteString(NewKey())
	}
	return text.String()
}

func TestDeleteLeavesNothingOnDisk(t *testing.T) {
	folder := t.TempDir()
	s := open(t, Config{Database: filepath.Join(folder, "saved.db")})
	key, token := save(t, s, noise(100_000))
	var body []byte
	_, err := s.find(t.Context(), key, "body", &body)
	wantError(t, err, nil)
	piecesOnDisk := func() (found int) {
		files, err := filepath.Glob(filepath.Join(folder, "*"))
		wantError(t, err, nil)
		for _, file := range files {
			data, err := os.ReadFile(file)
			wantError(t, err, nil)
			for at := 100; at+16 < len(body); at += 1000 {
				found += bytes.Count(data, body[at:at+16])
			}
		}
		return found
	}
	before := piecesOnDisk()
	wantError(t, s.Delete(t.Context(), key, token), nil)
	if after := piecesOnDisk(); before == 0 || after > 0 {
		t.Errorf("%d pieces of the record were on disk, and %d still are", before, after)
	}
}

// onDisk runs the calling test again in a process that has a 4 MiB file system of
// its own, mounted with the options. There it returns its folder, and here "".
func onDisk(t *testing.T, options string) (folder string) {
	const variable = "VERBATIM_TEST_DISK"
	if folder = os.Getenv(variable); folder != "" {
		return folder
	}
	folder = t.TempDir()
	mounted := func(command ...string) *exec.Cmd {
		const script = `mount -t tmpfs -o "size=4m,$0" tmpfs "$` + variable + `" && exec "$@"`
		cmd := exec.Command("unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", script, options}, command...)...)
		cmd.Env = append(os.Environ(), variable+"="+folder)
		return cmd
	}
	if out, err := mounted("true").CombinedOutput(); err != nil {
		t.Skipf("skipped: unshare cannot mount a small disk here: %v %s", err, out)
	}
	if out, err := mounted(os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return ""
}

// fill takes what is left of a disk.
func fill(t *testing.T, folder string) (file string) {
	file = filepath.Join(folder, "filler")
	if err := os.WriteFile(file, make([]byte, 8<<20), 0o600); !unwritable(err) {
		t.Fatalf("the disk is not full: %v", err)
	}
	return file
}

func TestFullDiskIsReportedAndDeletesStillWork(t *testing.T) {
	folder := onDisk(t, "rw")
	if folder == "" {
		return
	}
	s, text := open(t, Config{Database: filepath.Join(folder, "saved.db")}), noise(900_000)
	key, token := save(t, s, text)
	kept, _ := save(t, s, "kept")
	filler := fill(t, folder)
	wantError(t, s.Check(t.Context()), ErrUnwritable)
	_, _, err := s.Save(t.Context(), recordOf(text))
	if wantError(t, err, ErrUnwritable); s.Writable() {
		t.Error("the store counts as writable")
	}
	wantError(t, s.Delete(t.Context(), key, token), nil)
	wantError(t, loadError(t, s, key), ErrNotFound)
	wantError(t, loadError(t, s, kept), nil)

	wantError(t, os.Remove(filler), nil)
	wantError(t, s.Check(t.Context()), nil)
	if save(t, s, text); !s.Writable() {
		t.Error("the store counts as unwritable")
	}
}

// The disk has room for no more than the reserve, so neither has the sweep.
func TestSweepNeedsLittleDisk(t *testing.T) {
	folder := onDisk(t, "rw")
	if folder == "" {
		return
	}
	s := open(t, Config{Database: filepath.Join(folder, "saved.db"), Retention: time.Hour})
	for i := range 300 {
		save(t, s, noise(1000+i%10*3000))
	}
	fill(t, folder)
	s.now = func() time.Time { return time.Now().Add(2 * time.Hour) }
	wantError(t, s.Sweep(t.Context()), nil)
	var left int
	if err := s.conn.db.QueryRow(`SELECT (SELECT count(*) FROM saved) + bytes FROM saved_usage`).Scan(&left); err != nil || left != 0 {
		t.Errorf("%d records and bytes are left, error %v", left, err)
	}
}

func TestReadOnlyFolderIsReportedBeforeAnySave(t *testing.T) {
	if folder := onDisk(t, "ro"); folder != "" {
		wantError(t, open(t, Config{Database: filepath.Join(folder, "data", "saved.db")}).Check(t.Context()), ErrUnwritable)
	}
}

func TestReadOnlyPostgresIsReported(t *testing.T) {
	database := pgtest.Database(t)
	s := open(t, Config{Database: database})
	key, _ := save(t, s, "text")
	address, err := url.Parse(database)
	wantError(t, err, nil)
	pgtest.Exec(t, database, "ALTER DATABASE "+address.Path[1:]+" SET default_transaction_read_only = on")
	s.conn.pool.Reset()
	wantError(t, s.Check(t.Context()), ErrUnwritable)
	wantError(t, loadError(t, s, key), nil)
}
