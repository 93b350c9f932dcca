package store

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

func TestProcessesCreateOneFileTogether(t *testing.T) {
	for range 20 {
		database := filepath.Join(t.TempDir(), "feeds.db")
		var all sync.WaitGroup
		for i := range 3 {
			s := open(t, Config{Database: database})
			all.Go(func() {
				if _, ok, err := s.AddFeed(t.Context(), Feed{Location: fmt.Sprint("https://coast.example/", i)}, 10); !ok {
					t.Error(err)
				}
			})
		}
		all.Wait()
	}
}

func TestAFeedIsRemovedOnAFullDisk(t *testing.T) {
	folder := onDisk(t, "rw")
	if folder == "" {
		return
	}
	s := open(t, Config{Database: filepath.Join(folder, "feeds.db")})
	feed, _, err := s.AddFeed(t.Context(), Feed{Location: "https://coast.example/"}, 1)
	wantError(t, err, nil)
	lease, err := s.LeaseFeed(t.Context(), feed.ID, Polling, time.Now(), time.Now())
	wantError(t, err, nil)
	listing := &Listing{Most: 1000, Changed: []Item{{Text: noise(64 << 10), EarlierText: noise(64 << 10)}}}
	for range 300 {
		listing.Changed = append(listing.Changed, Item{Text: noise(5000)})
	}
	wantError(t, lease.Record(t.Context(), listing), nil)
	for day := range 50 {
		wantError(t, s.AddEdition(t.Context(), Edition{Day: fmt.Sprint(day), ID: NewKey(), Parts: []Part{{[]string{feed.ID}, noise(10_000)}}}), nil)
	}
	s.Close()
	fill(t, folder)
	wantError(t, s.RemoveFeed(t.Context(), feed.ID), nil)
	var left int
	err = s.conn.db.QueryRow(`SELECT (SELECT count(*) FROM feeds) + (SELECT count(*) FROM items) + (SELECT count(*) FROM edition_parts)`).Scan(&left)
	if err != nil || left != 0 {
		t.Errorf("%d rows are left, error %v", left, err)
	}
}

// atVersion makes a database as the release with that schema left it.
func atVersion(t *testing.T, database string, version int64, rows string) {
	driver, dialect, dir := "pgx", goose.DialectPostgres, "migrations/postgres"
	if !strings.Contains(database, "://") {
		driver, dialect, dir = "sqlite", goose.DialectSQLite3, "migrations/sqlite"
		wantError(t, os.MkdirAll(filepath.Dir(database), 0o700), nil)
	}
	db, err := sql.Open(driver, database)
	wantError(t, err, nil)
	defer db.Close()
	files, err := fs.Sub(migrations, dir)
	wantError(t, err, nil)
	schema, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	wantError(t, err, nil)
	_, err = schema.UpTo(t.Context(), version)
	wantError(t, err, nil)
	_, err = db.ExecContext(t.Context(), rows)
	wantError(t, err, nil)
}

func TestFeedsOfFormat2OpenWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		atVersion(t, database, 10, `
			INSERT INTO feeds (id, location, login, allowed, pages, title) VALUES
				('A', 'https://a.example/?k=1', 'ann:pw', '', true, 'Coast'), ('B', 'https://b.example/', '', '', false, 'Hill');
			INSERT INTO items (feed_id, marks, listed, stored_at, arrived_at, edited_at, page_tries, size, published, url, title, headings, captions, text, earlier_text)
				VALUES ('A', 'm', true, 1, 1, 0, 0, 9, '', '', 'Ferry', '', '', 'It sailed.', '');
			INSERT INTO editions (day, id, made_at, html) VALUES ('2024-03-04', 'E', 60, '<p>It sailed.</p>')`)
		s := open(t, Config{Database: database})
		feeds, err := s.Feeds(t.Context())
		if want := (Feed{ID: "A", Location: "https://a.example/?k=1", Login: "ann:pw", Pages: true, Title: "Coast"}); err != nil || len(feeds) != 2 || feeds[0] != want {
			t.Errorf("got %+v, %v", feeds, err)
		}
		if items, err := s.Items(t.Context(), []int64{1}); err != nil || len(items) != 1 || items[0].Text != "It sailed." {
			t.Errorf("got %+v, %v", items, err)
		}
		want := []Edition{{"2024-03-04", "E", time.Unix(60, 0).UTC(), []Part{{[]string{"A", "B"}, "<p>It sailed.</p>"}}}}
		if editions, err := s.Editions(t.Context(), "2024-03-04", 14); err != nil || !reflect.DeepEqual(editions, want) {
			t.Errorf("got %+v, %v", editions, err)
		}
	})
}
