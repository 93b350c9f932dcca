package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

var bridgeItem = feedtest.Item{
	Title: "Bridge reopens", Date: time.Date(2024, 3, 4, 9, 0, 0, 0, time.FixedZone("", 3600)),
	Text: "The harbour bridge reopened on Monday after eight months of repairs. Cyclists get a lane of their own.",
}

func TestFromNothingToABriefing(t *testing.T) {
	folder, site := t.TempDir(), feedtest.NewSite(t)
	database, opml := filepath.Join(folder, "feeds.db"), filepath.Join(folder, "mine.opml")
	want := func(code int, command string, says ...string) string {
		t.Helper()
		got, stdout, stderr := runCommand(t, "", append(strings.Fields(command), "--database", database)...)
		for _, words := range append(says, "") {
			if got != code || !strings.Contains(stdout+stderr, words) || strings.Contains(stdout+stderr, "hunter2") {
				t.Fatalf("%s: want exit %d with %q, got %d: %s%s", command, code, words, got, stdout, stderr)
			}
		}
		return stdout
	}
	want(exitOK, "briefing", "verbatim feeds add")
	want(exitOK, "feeds items --format json", "[]")
	if _, err := os.Stat(database); err == nil {
		t.Error("a database was made for nothing")
	}

	teaser := bridgeItem
	teaser.Link, teaser.Text = site.Serve("/bridge", feedtest.Page(bridgeItem.Title, bridgeItem.Text)), "The harbour…"
	address := site.Serve("/feed", feedtest.RSS("Coast Wire", teaser))
	login := strings.Replace(site.URL, "://", "://ann:hunter2@", 1)
	want(exitFailure, "feeds add "+login+"/gone "+login+"/feed", "Coast Wire (1 item)", "/gone could not be read: the site answered 404")
	var items []map[string]string
	must(t, json.Unmarshal([]byte(want(exitOK, "feeds items --format json")), &items))
	if len(items) != 1 || items[0]["feed"] != address || items[0]["url"] != teaser.Link || items[0]["published"] != "2024-03-04T08:00:00Z" {
		t.Errorf("got %v", items)
	}
	want(exitOK, "briefing", "no items in this period")
	for _, format := range []string{"text", "markdown", "html", "json"} {
		want(exitOK, "briefing --since 2024-03-01 --format "+format, "Bridge reopens", "eight months of repairs", teaser.Link)
	}
	want(exitUsage, "briefing --since soon", "--since must be")

	_, exported, _ := runCommand(t, "", "feeds", "export", "--database", database)
	must(t, os.WriteFile(opml, []byte(exported), 0o600))
	want(exitOK, "feeds remove "+address)
	want(exitFailure, "feeds remove "+login+"/feed", "no such feed")
	want(exitOK, "feeds add --no-pages "+opml, "Coast Wire (1 item)")
	site.Fail("/feed", http.StatusGone, "")
	want(exitOK, "feeds refresh", "warning:", "410")
	want(exitOK, "feeds list", "failing: the site answered 410")
	if got := len(site.Requests("/bridge")); got != 1 {
		t.Errorf("the page was fetched %d times", got)
	}
}

func TestAFeedCannotTurnTheTerminalsText(t *testing.T) {
	database, item := filepath.Join(t.TempDir(), "feeds.db"), bridgeItem
	item.Title = "Bridge \u202Ereopens"
	address := feedtest.NewSite(t).Serve("/feed", feedtest.RSS("Coast \u202EWire\u2067", item))
	for _, command := range []string{
		"feeds add " + address, "feeds list", "feeds list --format json", "feeds export", "feeds items", "feeds items --format json",
		"briefing --since 2024-03-01", "briefing --since 2024-03-01 --format json",
	} {
		_, stdout, _ := runCommand(t, "", append(strings.Fields(command), "--database", database)...)
		if strings.ContainsAny(stdout, "\u202E\u2067") || !strings.Contains(stdout, "Wire") && !strings.Contains(stdout, "reopens") {
			t.Errorf("%s: %q", command, stdout)
		}
	}
}

func TestAPlainRefreshKeepsItemsAsLongAsTheServer(t *testing.T) {
	database := filepath.Join(t.TempDir(), "feeds.db")
	launchServer(t, "serve", "--database", database, "--keep-items", "365d")
	db := feedtest.Open(t, database)
	remembered := func() bool { keep, _ := db.KeepItems(t.Context()); return keep == 365*24*time.Hour }
	eventually(t, "the setting is stored", remembered)
	if code, _, stderr := runCommand(t, "", "feeds", "refresh", "--database", database); code != exitOK || !remembered() {
		t.Errorf("exit %d: %s", code, stderr)
	}
}

func TestServePollsInTheBackground(t *testing.T) {
	database, site := filepath.Join(t.TempDir(), "feeds.db"), feedtest.NewSite(t)
	server := launchServer(t, "serve", "--database", database, "--poll", "1s", "--fetch-allow", "127.0.0.1")
	server.want(http.StatusCreated, http.MethodPost, "/api/v1/feeds", `{"url": "`+site.Serve("/feed", feedtest.RSS("Coast Wire"))+`"}`)
	site.Serve("/feed", feedtest.RSS("Coast Wire", bridgeItem))
	eventually(t, "the new item to be told", func() bool {
		return strings.Contains(server.want(http.StatusOK, http.MethodGet, "/api/v1/briefing?since=2024-03-01", ""), "Bridge reopens")
	})
}
