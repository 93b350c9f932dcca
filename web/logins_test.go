package web

import (
	"net/url"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

func TestASaveThatHoldsAPasswordDoesNotShowIt(t *testing.T) {
	const link = "http://bob:hunter2@coast.example/a"
	config := withFeeds(t, Config{})
	saved, err := config.Service.ToSave(t.Context(), api.Request{Articles: []api.Article{{Text: bridgeItem.Text}}})
	if err != nil {
		t.Fatal(err)
	}
	saved.Request.Articles[0].URL, saved.Reply.Articles[0].URL = link, link
	saved.Reply.Warnings = []api.Warning{{Code: "cut_short", Message: link + " is cut short."}}
	key, _, err := config.Store.Save(t.Context(), saved)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/s/KEY", "/s/KEY/edit", "/s/KEY/export?format=markdown", "/api/v1/saved/KEY"} {
		reply := visit(New(config), strings.Replace(path, "KEY", key, 1), nil)
		if wantReply(t, reply, 200, "http://coast.example/a"); strings.Contains(reply.Body.String(), "hunter2") {
			t.Errorf("%s shows the password", path)
		}
	}
}

func TestTheDeskNamesAFailedLinkWithoutItsPassword(t *testing.T) {
	link := feedtest.NewSite(t).URL + "/missing"
	page := visit(New(withAPIService(t, Config{})), "/summary", url.Values{"links": {strings.Replace(link, "://", "://bob:hunter2@", 1)}}).Body.String()
	if !strings.Contains(page, link+" could not be read") || strings.Contains(page, "hunter2@"+link[len("http://"):]+" could") {
		t.Errorf("got %s", page)
	}
}
