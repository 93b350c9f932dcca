// Package feedtest gives tests a news site to watch, a database and a clock.
package feedtest

import (
	"crypto/sha256"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// OnBoth runs a test on an empty database of each kind.
func OnBoth(t *testing.T, test func(t *testing.T, database string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "feeds.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, pgtest.Database(t)) })
}

// Open returns a store that closes after the test.
func Open(t testing.TB, database string) *store.Store {
	t.Helper()
	db, err := store.New(store.Config{Database: database})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	return db
}

// Loopback lets a guarded fetcher reach a Site.
func Loopback() fetch.Config {
	return fetch.Config{Fetch: true, Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("::1/128")}}
}

// Site is a web server on loopback. It is safe for concurrent use.
type Site struct {
	URL string

	mutex    sync.Mutex
	handlers map[string]http.HandlerFunc
	requests map[string][]http.Header
}

// NewSite returns a site with no pages, which closes after the test.
func NewSite(t testing.TB) *Site { return newSite(t, httptest.NewServer) }

// NewSecureSite is NewSite over HTTPS, with httptest's certificate.
func NewSecureSite(t testing.TB) *Site { return newSite(t, httptest.NewTLSServer) }

func newSite(t testing.TB, start func(http.Handler) *httptest.Server) *Site {
	s := &Site{handlers: map[string]http.HandlerFunc{}, requests: map[string][]http.Header{}}
	server := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		handler := s.handlers[r.URL.Path]
		s.requests[r.URL.Path] = append(s.requests[r.URL.Path], r.Header)
		s.mutex.Unlock()
		if handler == nil {
			handler = http.NotFound
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Handle sets what a path answers, and returns its address.
func (s *Site) Handle(path string, handler http.HandlerFunc) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.handlers[path] = handler
	return s.URL + path
}

// Serve has a path answer with a Body, and returns its address.
func (s *Site) Serve(path, body string) string { return s.Handle(path, Body(body)) }

// Fail has a path answer with a status and any Retry-After, and returns its address.
func (s *Site) Fail(path string, status int, retryAfter string) string {
	return s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		if retryAfter != "" {
			w.Header().Set("Retry-After", retryAfter)
		}
		w.WriteHeader(status)
	})
}

// Requests returns the headers of each request for a path.
func (s *Site) Requests(path string) []http.Header {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests[path]
}

// Body answers with a text, or with 304 to a client that has it.
func Body(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(body))))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

// Item is an entry of a feed. Each field may be empty.
type Item struct {
	ID, Link, Title, Text string
	Date                  time.Time
}

// RSS returns a feed of the items.
func RSS(title string, items ...Item) string {
	var feed strings.Builder
	element := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&feed, "<%s>%s</%[1]s>", name, html.EscapeString(value))
		}
	}
	element("title", title)
	for _, item := range items {
		feed.WriteString("\n<item>")
		element("guid", item.ID)
		element("link", item.Link)
		element("title", item.Title)
		element("description", item.Text)
		if !item.Date.IsZero() {
			element("pubDate", item.Date.Format(time.RFC1123Z))
		}
		feed.WriteString("</item>")
	}
	return `<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>` + feed.String() + "</channel></rss>"
}

// Page returns an article's page.
func Page(title, text string) string {
	return "<!DOCTYPE html><html><head><title>" + title + "</title></head><body><nav><a href='/'>Home</a></nav><article><p>" +
		strings.ReplaceAll(text, "\n", "</p><p>") + "</p></article></body></html>"
}

// Clock stands still until it is advanced. Its zero value shows 06:00 UTC on
// Monday 4 March 2024.
type Clock struct{ passed atomic.Int64 }

// Now returns the time that the clock shows.
func (c *Clock) Now() time.Time {
	return time.Date(2024, time.March, 4, 6, 0, 0, 0, time.UTC).Add(time.Duration(c.passed.Load()))
}

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) { c.passed.Add(int64(by)) }
