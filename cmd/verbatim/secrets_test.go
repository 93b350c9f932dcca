//go:build unix

package main

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

// A marker stands in each place where an address can hold a secret. A feed's
// owner may see the one in its path.
const (
	marker     = "MARK"
	pathMarker = "MARK7PATH"
	markedUser = "://MARK1USER:MARK2PASSWORD@"
	markedRest = "?accessKey=MARK3VALUE&MARK4BARE&z=MARK5%2FENCODED"
)

// crawl gathers all that the program lets out, by where it was found.
type crawl struct {
	t     *testing.T
	mutex sync.Mutex
	found map[string]string
}

func (c *crawl) note(where, text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.found[where] += text
}

// send notes a reply. A body that is not JSON is a form.
func (c *crawl) send(who, address, body string) string {
	method, contentType := http.MethodPost, "application/x-www-form-urlencoded"
	if body == "" {
		method = http.MethodGet
	} else if body[0] == '{' {
		contentType = "application/json"
	}
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	must(c.t, err)
	if request.Header.Set("Content-Type", contentType); who == "visitor" {
		request.Header.Set("Via", "1.1 proxy")
	}
	response, err := http.DefaultClient.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	must(c.t, err)
	c.note(who+" "+request.URL.Path, fmt.Sprint(response.Header, string(reply)))
	return string(reply)
}

// follow fetches pages, and every page of the server that those link to.
func (c *crawl) follow(who, server string, paths ...string) {
	links, seen := regexp.MustCompile(`href="(?:`+regexp.QuoteMeta(server)+`)?(/[^"#]*)`), map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		if !seen[paths[0]] {
			seen[paths[0]] = true
			for _, link := range links.FindAllStringSubmatch(c.send(who, server+paths[0], ""), -1) {
				paths = append(paths, html.UnescapeString(link[1]))
			}
		}
	}
}

func TestNoSecretOfAnAddressGetsOut(t *testing.T) {
	c, site := &crawl{t: t, found: map[string]string{}}, feedtest.NewSite(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true)
		user, password, _ := r.BasicAuth()
		c.note("another site", string(request)+user+password)
		_, _ = io.WriteString(w, map[string]string{"/feed": feedtest.RSS("Hill"), "/page": feedtest.Page("Ferry", "The ferry sailed at noon.")}[r.URL.Path])
	}))
	defer other.Close()
	marked := func(path string) string {
		return strings.Replace(site.URL, "://", markedUser, 1) + "/" + pathMarker + path + markedRest
	}
	leadOut := func(path, to string) {
		site.Handle("/"+pathMarker+path, http.RedirectHandler(other.URL+to, http.StatusFound).ServeHTTP)
	}
	leadOut("/away", "/feed")
	leadOut("/out", "/page")
	site.Fail("/"+pathMarker+"/down", http.StatusBadGateway, "")
	// The feed repeats its address wherever it can.
	site.Serve("/"+pathMarker+"/feed", strings.Replace(feedtest.RSS("Coast Wire for "+marked("/feed"),
		feedtest.Item{Link: site.URL + "/bridge" + markedRest, Title: bridgeItem.Title, Text: bridgeItem.Text + " Readers can leave at " + marked("/stop") + " today."},
		feedtest.Item{Link: "out" + markedRest, Text: "The ferry…"},
		feedtest.Item{Link: "#top", Title: "Comet found by MARK3VALUE", Text: "A pupil has discovered a comet with a telescope that she built herself."},
	), "<channel>", "<channel><link>"+html.EscapeString(marked("/home"))+"</link>", 1))
	site.Handle("/article", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "MARK2PASSWORD" {
			_, _ = io.WriteString(w, feedtest.Page(bridgeItem.Title, bridgeItem.Text))
		}
	})
	site.Handle("/moved", http.RedirectHandler(other.URL+"/page", http.StatusFound).ServeHTTP)
	login := strings.Replace(site.URL, "://", markedUser, 1)
	articles := []string{login + "/article", login + "/moved", login + "/missing", strings.Replace(login, "@", "/#@", 1)}

	database := filepath.Join(t.TempDir(), "saved.db")
	server := launchServer(t, "serve", "--database", database, "--fetch-allow", "127.0.0.1")
	for _, path := range []string{"/feed", "/away", "/down", "/missing"} {
		c.send("owner", server.url+"/api/v1/feeds", `{"url": "`+marked(path)+`#MARK6FRAGMENT"}`)
		c.send("owner", server.url+"/feeds", "url="+url.QueryEscape(marked(path)+"#MARK6FRAGMENT"))
	}
	request := `{"articles": [{"url": "` + strings.Join(articles, `"}, {"url": "`) + `"}, {"text": "Tolls stay the same.", "url": "` + login + `"}]}`
	for _, route := range []string{"summary", "stories", "timeline"} {
		c.send("visitor", server.url+"/api/v1/"+route, request)
	}
	c.send("visitor", server.url+"/summary", "links="+url.QueryEscape(articles[0]))
	key := keyOf(c.send("visitor", server.url+"/api/v1/saved", request))
	for _, who := range []string{"owner", "visitor"} {
		c.follow(who, server.url, "/briefing", "/briefing?top=1", "/stories.atom?query=comet", "/api/v1/briefing", "/api/v1/feeds", "/metrics", "/s/"+key, "/api/v1/saved/"+key, "/s/"+key+"/export?format=csv")
	}
	command := func(who, stdin string, args ...string) {
		_, stdout, stderr := runCommand(t, stdin, args...)
		c.note(who+" "+args[0], stdout+stderr)
	}
	command("visitor", request, "batch", "-")
	for _, format := range []string{"text", "markdown", "html", "json"} {
		command("visitor", "", append([]string{"summarize", "--format", format}, articles...)...)
		command("visitor", "", "briefing", "--format", format, "--database", database)
	}
	command("visitor", "", "feeds", "refresh", "--database", database, "--fetch-allow", "127.0.0.1")
	for _, args := range []string{"list", "list --format json", "items", "items --format json", "add " + marked("/missing"), "remove " + marked("/missing")} {
		command("owner", "", append(strings.Fields("feeds "+args), "--database", database)...)
	}
	c.note("the log", server.log())

	for where, want := range map[string]string{
		"another site": "GET /page", "the log": "a feed failed", "owner /feeds": "/feed?accessKey=", "visitor /feeds": "Coast Wire",
		"visitor /feeds.opml": "Coast Wire", "visitor /briefing": "comet", "visitor /briefing.atom": "ferry sailed",
		"visitor /stories.atom": "comet", "visitor /briefing/story": "Readers can leave",
		"visitor /s/" + key: "eight months", "visitor /s/" + key + "/edit": "/missing", "visitor /s/" + key + "/export": "/article",
		"visitor /summary": "eight months", "visitor batch": "eight months", "visitor summarize": "eight months", "visitor briefing": "comet", "visitor feeds": "502", "owner feeds": "/bridge",
	} {
		if !strings.Contains(c.found[where], want) {
			t.Errorf("the crawl did not find %q at %s", want, where)
		}
	}
	for where, text := range c.found {
		if strings.HasPrefix(where, "owner") && strings.Contains(where, "feeds") {
			text = strings.ReplaceAll(text, pathMarker, "")
		}
		if leak := regexp.MustCompile(`.{0,80}` + marker + `\d.{0,40}`).FindString(text); leak != "" {
			t.Errorf("%s: %s", where, leak)
		}
	}
}
