package web

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

var bridgeItem = feedtest.Item{
	Link: "https://coast.example/bridge", Title: "Bridge reopens",
	Text: "The harbour bridge reopened on Monday after eight months of repairs. Cyclists get a lane of their own.",
}

func withFeeds(t *testing.T, config Config) Config {
	config.Store = newAPIStore(t, "")
	config.Feeds = feed.New(feed.Config{Store: config.Store, Fetch: feedtest.Loopback()})
	t.Cleanup(config.Feeds.Close)
	config.Briefer = briefing.New(config.Store, time.Now)
	return withAPIService(t, config)
}

// visit sends a form, or a GET if there is none. Headers are names and values in turn.
func visit(app http.Handler, path string, form url.Values, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "http://localhost:8080"+path, nil)
	if form != nil {
		request = httptest.NewRequest(http.MethodPost, "http://localhost:8080"+path, strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	reply := httptest.NewRecorder()
	app.ServeHTTP(reply, request)
	return reply
}

func wantReply(t *testing.T, reply *httptest.ResponseRecorder, status int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if reply.Code != status || !strings.Contains(reply.Body.String(), text) {
			t.Fatalf("want %d with %q, got %d: %s", status, text, reply.Code, reply.Body)
		}
	}
}

func TestFeedsByTheAPI(t *testing.T) {
	rig, site := newAPIRig(t, withFeeds(t, Config{Loopback: true})), feedtest.NewSite(t)
	var made api.StoriesReply
	rig.call(t, http.MethodGet, "/api/v1/briefing", "").want(t, 200, "")
	rig.call(t, http.MethodPost, "/api/v1/feeds", `{"url": "`+site.URL+`"}`).want(t, 422, "unreadable")
	rig.call(t, http.MethodPost, "/api/v1/feeds", `{"link": ""}`).want(t, 400, "malformed_json")

	teaser := bridgeItem
	teaser.Link, teaser.Text = site.Serve("/bridge", feedtest.Page(bridgeItem.Title, bridgeItem.Text)), "The harbour…"
	var added feed.Feed
	rig.call(t, http.MethodPost, "/api/v1/feeds", `{"url": "`+site.Serve("/feed", feedtest.RSS("Coast", teaser))+`"}`).want(t, 201, "").decode(t, &added)
	if listed := rig.call(t, http.MethodGet, "/api/v1/feeds", "").want(t, 200, ""); added.Items != 1 || !strings.Contains(listed.body, added.ID) {
		t.Errorf("added %+v, and listed %s", added, listed.body)
	}
	rig.call(t, http.MethodGet, "/api/v1/briefing?since=2d&top=3&query=bridges", "").want(t, 200, "").decode(t, &made)
	if len(made.Stories) != 1 || made.Articles[0].Text != bridgeItem.Text {
		t.Errorf("got %+v", made)
	}
	paused := rig.call(t, http.MethodPost, "/api/v1/feeds", `{"url": "`+site.Fail("/busy", 503, "3600")+`"}`).want(t, 201, "")
	if !strings.Contains(paused.body, `"pauses":[{"host"`) {
		t.Errorf("got %s", paused.body)
	}
	rig.call(t, http.MethodGet, "/api/v1/briefing?top=0", "").want(t, 422, "invalid_value")
	rig.call(t, http.MethodPost, "/api/v1/feeds/refresh", "").want(t, 202, "")
	rig.call(t, http.MethodDelete, "/api/v1/feeds/"+added.ID, "").want(t, 204, "")
	rig.call(t, http.MethodDelete, "/api/v1/feeds/"+added.ID, "").want(t, 404, "not_found")

	newAPIRig(t, Config{}).call(t, http.MethodGet, "/api/v1/feeds", "").want(t, 503, "storage_unavailable")
}

func TestChangingFeedsIsGuarded(t *testing.T) {
	address := feedtest.NewSite(t).Serve("/feed", feedtest.RSS("Coast", bridgeItem))
	keys := []string{"first", "second"}
	for name, test := range map[string]struct {
		config  Config
		key     string
		headers []string
		refusal int
	}{
		"on loopback":               {config: Config{Loopback: true}},
		"beyond loopback":           {key: "any", refusal: 403},
		"through a proxy":           {config: Config{Loopback: true}, headers: []string{"X-Forwarded-For", "203.0.113.7"}, refusal: 403},
		"with only X-Real-IP":       {config: Config{Loopback: true}, headers: []string{"X-Real-IP", "203.0.113.7"}, refusal: 403},
		"with only the first host":  {config: Config{Loopback: true}, headers: []string{"X-Forwarded-Host", "news.example"}, refusal: 403},
		"with only Via":             {config: Config{Loopback: true}, headers: []string{"Via", "1.1 proxy"}, refusal: 403},
		"under another name":        {config: Config{Loopback: true, Hosts: []string{"news.example"}}, headers: []string{"Host", "news.example"}, refusal: 403},
		"from another site":         {config: Config{Loopback: true}, headers: []string{"Sec-Fetch-Site", "cross-site"}, refusal: 403},
		"with no key":               {config: Config{Loopback: true, APIKeys: keys}, refusal: 401},
		"with a wrong key":          {config: Config{APIKeys: keys}, key: "third", refusal: 401},
		"with a key for the cookie": {config: Config{APIKeys: keys}, headers: []string{"Cookie", passCookie + "=first"}, refusal: 401},
		"with a key":                {config: Config{APIKeys: keys}, key: "second"},
	} {
		t.Run(name, func(t *testing.T) {
			config := withFeeds(t, test.config)
			app := New(config)
			for path, form := range map[string]url.Values{"/feeds": {"url": {address}, "no_pages": {"on"}}, "/briefing": {"mute": {"sport"}}} {
				form.Set("key", test.key)
				wantReply(t, visit(app, path, form, test.headers...), cmp.Or(test.refusal, 303))
			}
			if test.refusal != 0 {
				wantReply(t, visit(app, "/briefing", url.Values{"move": {"1"}, "key": {test.key}}, test.headers...), test.refusal)
			}
			wantReply(t, visit(app, "/feeds", nil, test.headers...), 200)
			headers := append(test.headers, "Authorization", "Bearer "+test.key)
			wantReply(t, visit(app, "/api/v1/feeds/refresh", url.Values{}, headers...), cmp.Or(test.refusal, 202))
			if test.refusal != 0 {
				wantReply(t, visit(app, "/api/v1/feeds", url.Values{}, headers...), test.refusal)
			}
			if feeds, err := config.Feeds.List(t.Context()); err != nil || (len(feeds) == 0) != (test.refusal != 0) {
				t.Errorf("got %+v, %v", feeds, err)
			}
		})
	}
}

func TestAKeyIsAskedForOnce(t *testing.T) {
	app := New(withFeeds(t, Config{APIKeys: []string{"secret"}}))
	wantReply(t, visit(app, "/briefing", nil), 401, `name="key"`)
	cookie, _, _ := strings.Cut(visit(app, "/feeds", url.Values{"do": {"unlock"}, "key": {"secret"}}).Header().Get("Set-Cookie"), ";")
	if page := visit(app, "/feeds", nil, "Cookie", cookie).Body.String(); strings.Contains(cookie, "secret") || strings.Contains(page, `name="key"`) {
		t.Errorf("with %q got %s", cookie, page)
	}
	wantReply(t, visit(app, "/feeds", url.Values{"do": {"refresh"}}, "Cookie", cookie), 303)
	wantReply(t, visit(app, "/api/v1/feeds", nil, "Cookie", cookie), 401)
}

func TestWhatFeedsSayNeedsTheKey(t *testing.T) {
	app, site := New(withFeeds(t, Config{Loopback: true, APIKeys: []string{"secret"}})), feedtest.NewSite(t)
	wantReply(t, visit(app, "/feeds", url.Values{"url": {site.Serve("/private", feedtest.RSS("Coast", bridgeItem))}, "key": {"secret"}, "no_pages": {"on"}}), 303)
	const story, text = "/briefing/story?id=1", "eight months"
	unlocked := visit(app, story, url.Values{"key": {"secret"}})
	cookie, _, _ := strings.Cut(unlocked.Header().Get("Set-Cookie"), ";")
	if got := unlocked.Header().Get("Location"); got != story {
		t.Errorf("the key leads to %q", got)
	}
	atom := regexp.MustCompile(`/briefing.atom[^"]*`).FindString(visit(app, "/briefing", nil, "Cookie", cookie).Body.String())
	_, readersKey, _ := strings.Cut(atom, "key=")
	for _, path := range []string{"/briefing", "/briefing.atom", "/stories.atom", story} {
		wantReply(t, visit(app, path, nil, "Cookie", cookie), 200, text)
		wantReply(t, visit(app, path, nil, "Authorization", "Bearer secret"), 200, text)
		wantReply(t, visit(app, path, nil), 401)
		wantReply(t, visit(app, path, nil, "Authorization", "Bearer "+readersKey), 401)
	}
	if reply := visit(app, "/briefing", url.Values{"mute": {""}, "key": {"wrong"}}); reply.Code != 401 || strings.Contains(reply.Body.String(), text) {
		t.Errorf("a wrong key got %d: %s", reply.Code, reply.Body)
	}
	if page := visit(app, "/feeds", nil).Body.String(); !strings.Contains(page, "Coast") || strings.Contains(page, "/private") || strings.Contains(atom, "secret") {
		t.Errorf("got %s and %s", atom, page)
	}
	// A proxy's own sign-in takes the Authorization header.
	basic := func(password string) string {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte("ann:"+password))
	}
	wantReply(t, visit(app, atom, nil, "Authorization", basic("the proxy's")), 200, text)
	for _, path := range []string{"/briefing.atom", "/stories.atom"} {
		wantReply(t, visit(app, path+"?key="+readersKey, nil), 200, text)
		wantReply(t, visit(app, path, nil, "Authorization", basic("secret")), 200, text)
		wantReply(t, visit(app, path+"?key=wrong", nil, "Authorization", basic("wrong")), 401)
	}
	day := regexp.MustCompile(`/briefing\?day=[^"]*`).FindString(visit(app, atom, nil).Body.String())
	wantReply(t, visit(app, day, nil, "Cookie", cookie), 200, "Briefing of", text)
	wantReply(t, visit(app, day, nil), 401)
	wantReply(t, visit(app, "/feeds", nil, "Cookie", cookie), 200, "/stories.atom?key="+readersKey)
}

func TestAFeedsMarkupIsTextAndItsPasswordHidden(t *testing.T) {
	app, site := New(withFeeds(t, Config{Loopback: true})), feedtest.NewSite(t)
	site.Serve("/feed", `{"version": "https://jsonfeed.org/version/1.1", "title": "<img src=x>", "items": [{"url": "javascript:alert(1)",
		"title": "<img src=x> tags banned", "content_text": "The council has banned the <img src=x> tag from all of its pages."}]}`)
	login := strings.Replace(site.URL, "://", "://ann:hunter2@", 1)
	refused := visit(app, "/feeds", url.Values{"url": {login + "/typo"}})
	wantReply(t, refused, 422, "404", `value="`+site.URL+`/typo"`)
	wantReply(t, visit(app, "/feeds", url.Values{"url": {login + "/feed"}}), 303)

	link := regexp.MustCompile(`/briefing/story[^"]*`).FindString(visit(app, "/briefing", nil).Body.String())
	pages := []string{refused.Body.String()}
	for _, path := range []string{"/feeds", "/feeds.opml", "/briefing", "/briefing.atom", "/stories.atom", html.UnescapeString(link)} {
		reply := visit(app, path, nil)
		wantReply(t, reply, 200, "lt;img src=x")
		if pages = append(pages, reply.Body.String()); strings.HasSuffix(path, ".atom") {
			// A title is plain text to a reader, and the content is markup.
			pages = append(pages, html.UnescapeString(regexp.MustCompile(`(?s)<content.*</content>`).FindString(reply.Body.String())))
		}
	}
	for _, page := range pages {
		if found := regexp.MustCompile(`<img src=x|javascript:|hunter2`).FindString(page); found != "" {
			t.Errorf("%q is in %s", found, page)
		}
	}
	wantReply(t, visit(app, "/briefing.atom", nil, "If-None-Match", visit(app, "/briefing.atom", nil).Header().Get("ETag")), 304)
	wantReply(t, visit(app, "/briefing/story?id=99", nil), 404, "expired")
}

func TestOPMLIsUploaded(t *testing.T) {
	app, site := New(withFeeds(t, Config{Loopback: true})), feedtest.NewSite(t)
	upload := func(file string) *httptest.ResponseRecorder {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		part, _ := form.CreateFormFile("opml", "mine.opml")
		_, _ = part.Write([]byte(file))
		_ = form.WriteField("no_pages", "on")
		_ = form.Close()
		request, reply := httptest.NewRequest(http.MethodPost, "http://localhost/feeds", &body), httptest.NewRecorder()
		request.Header.Set("Content-Type", form.FormDataContentType())
		app.ServeHTTP(reply, request)
		return reply
	}
	opml := func(addresses ...string) string {
		return `<opml><body><outline xmlUrl="` + strings.Join(addresses, `"/><outline xmlUrl="`) + `"/></body></opml>`
	}
	const page = `<!DOCTYPE html><link rel="alternate" type="application/rss+xml" href="/feed">`
	site.Serve("/feed", feedtest.RSS("Coast", bridgeItem))
	wantReply(t, upload("notes"), 422, "not an OPML file")
	wantReply(t, upload(opml(site.Serve("/", page))), 303)
	wantReply(t, visit(app, "/briefing", nil), 200, "eight months")
	wantReply(t, upload(opml(site.URL+"/", "ftp://hill.example/")), 422, "1 feed was added, but", site.URL+"/feed")
	wantReply(t, upload(opml(site.Serve("/about", page))), 303)
	wantReply(t, visit(app, "/feeds", nil), 200, "2 feeds", "watched already")
}

func TestABadAddressOfTheBriefingKeepsItsPage(t *testing.T) {
	app := New(withFeeds(t, Config{Loopback: true}))
	wantReply(t, visit(app, "/feeds", url.Values{"url": {feedtest.NewSite(t).Serve("/", feedtest.RSS("Coast", bridgeItem))}, "no_pages": {"on"}}), 303)
	wantReply(t, visit(app, "/briefing?since=soon&query=bridge", nil), 422, "Since must be", `value="bridge"`, "eight months")
	wantReply(t, visit(app, "/briefing?since=soon&top=0", nil), 422, "eight months")
	wantReply(t, visit(app, "/briefing?day=soon", nil), 422, "Day must be")
	wantReply(t, visit(app, "/briefing?day=2020-01-02", nil), 404, "No briefing of 2 January 2020")
	wantReply(t, visit(app, "/briefing", url.Values{"move": {"1"}, "to": {"\x00"}}), 404, "expired")
}
