package ingest_test

import (
	"compress/gzip"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

const fetchLimit = 1 << 20

func newSite(t *testing.T) (site *httptest.Server, requests *atomic.Int32) {
	t.Helper()
	mux := http.NewServeMux()
	serve := func(path, contentType, content string) {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, content)
		})
	}
	serve("/page", "text/html", string(fixture(t, "ferry.html")))
	serve("/ferry.md", "text/plain; charset=utf-8", string(fixture(t, "ferry.md")))
	serve("/download", "application/octet-stream", string(fixture(t, "ferry.docx")))
	serve("/cyrillic", "text/plain; charset=windows-1251", "\xCF\xE0\xF0\xEE\xEC")
	mux.HandleFunc("/agent", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.UserAgent()) })
	mux.Handle("/moved", http.RedirectHandler("/page", http.StatusFound))
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.HandleFunc("/ftp", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "ftp://"+r.Host, http.StatusFound) })
	mux.HandleFunc("/forbidden", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/cut", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") })
	mux.HandleFunc("/packed", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, strings.Repeat("a", 2*fetchLimit))
		_ = packed.Close()
	})
	requests = new(atomic.Int32)
	site = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	return site, requests
}

func TestFetch(t *testing.T) {
	site, _ := newSite(t)
	reader := newReader(t, ingest.Config{Fetch: true, UserAgent: "Verbatim/test"})
	for name, test := range map[string]struct{ path, start, source string }{
		"a page":                   {"/page", ferryTitle, "Skarholm Courier"},
		"a redirect":               {"/moved", ferryTitle, "Skarholm Courier"},
		"Markdown sent as text":    {"/ferry.md", ferryTitle, "Skarholm Courier"},
		"a Word file":              {"/download", ferryTitle, "127.0.0.1"},
		"the charset in a header":  {"/cyrillic", "Паром", "127.0.0.1"},
		"the user agent is stated": {"/agent", "Verbatim/test", "127.0.0.1"},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := reader.URL(t.Context(), site.URL+test.path, fetchLimit)
			if err != nil || !strings.HasPrefix(doc.Text, test.start) || doc.Source != test.source {
				t.Errorf("text %.50q from %q, error %v", doc.Text, doc.Source, err)
			}
		})
	}
}

func TestFetchFailuresAreNamed(t *testing.T) {
	site, _ := newSite(t)
	reader := newReader(t, ingest.Config{Fetch: true})
	for name, test := range map[string]struct{ link, cause string }{
		"a dead link":                   {site.URL + "/gone", "404 Not Found"},
		"a refusal":                     {site.URL + "/forbidden", "403 Forbidden"},
		"endless redirects":             {site.URL + "/loop", "more than 10 times"},
		"another scheme":                {strings.Replace(site.URL, "http", "ftp", 1), "only http and https"},
		"a redirect to another scheme":  {site.URL + "/ftp", "only http and https"},
		"a body that is cut off":        {site.URL + "/cut", "connection broke"},
		"a body too large once decoded": {site.URL + "/packed", "limit of 1 MiB"},
		"not a link":                    {"http://a b/", "not a valid link"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := reader.URL(t.Context(), test.link, fetchLimit)
			wantCause(t, err, test.cause)
		})
	}
	t.Run("a site that never answers", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := reader.URL(ctx, site.URL+"/slow", fetchLimit)
		wantCause(t, err, "in time")
	})
}

func TestRefusedLinksAreNeverRequested(t *testing.T) {
	site, requests := newSite(t)
	for name, test := range map[string]struct {
		config      ingest.Config
		link, cause string
	}{
		"fetching off":            {ingest.Config{}, site.URL, "turned off"},
		"loopback by its address": {ingest.Config{Fetch: true, Guard: true}, site.URL, "private or local"},
		"loopback by its name":    {ingest.Config{Fetch: true, Guard: true}, strings.Replace(site.URL, "127.0.0.1", "localhost", 1), "private or local"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := newReader(t, test.config).URL(t.Context(), test.link+"/page", fetchLimit)
			wantCause(t, err, test.cause)
			if n := requests.Load(); n != 0 {
				t.Errorf("the site got %d requests", n)
			}
		})
	}
}

func TestGuardChecksEachRedirect(t *testing.T) {
	inner := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the redirect was followed")
	}))
	_ = inner.Listener.Close()
	var err error
	if inner.Listener, err = new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.2:0"); err != nil {
		t.Skipf("skipped: this machine has one loopback address: %v", err)
	}
	inner.Start()
	defer inner.Close()
	outer := httptest.NewServer(http.RedirectHandler(inner.URL, http.StatusFound))
	defer outer.Close()
	site, _ := newSite(t)
	reader := newReader(t, ingest.Config{Fetch: true, Guard: true, Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	if _, err := reader.URL(t.Context(), site.URL+"/moved", fetchLimit); err != nil {
		t.Errorf("a redirect within the allowed range: %v", err)
	}
	_, err = reader.URL(t.Context(), outer.URL, fetchLimit)
	wantCause(t, err, "private or local")
}
