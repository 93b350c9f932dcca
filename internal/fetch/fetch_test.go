package fetch

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	limit = 1 << 20
	story = "The ferry sails."
)

func newSite(t *testing.T) (site *httptest.Server, requests *atomic.Int32) {
	t.Helper()
	mux := http.NewServeMux()
	say := func(path string, text func(*http.Request) string) {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, text(r)) })
	}
	say("/page", func(*http.Request) string { return story })
	say("/large", func(*http.Request) string { return strings.Repeat("a", limit) })
	say("/agent", (*http.Request).UserAgent)
	say("/query", func(r *http.Request) string { return r.URL.RawQuery })
	say("/html", func(r *http.Request) string { return "<html>" + r.FormValue("markup") })
	say("/password", func(r *http.Request) string { _, password, _ := r.BasicAuth(); return password })
	say("/refresh/", func(r *http.Request) string { return "<html>" + meta("0;url="+r.URL.Path+"x") })
	mux.HandleFunc("/to", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.FormValue("url"), http.StatusFound)
	})
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.HandleFunc("/forbidden", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/cut", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") })
	mux.HandleFunc("/tagged", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(story))
	})
	mux.HandleFunc("/packed", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, strings.Repeat("a", 2*limit))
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

func meta(content string) string {
	return fmt.Sprintf(`<META HTTP-EQUIV=Refresh content="%s">`, content)
}
func pageOf(markup string) string { return "/html?markup=" + url.QueryEscape(markup) }
func redirectTo(to string) string { return "/to?url=" + url.QueryEscape(to) }

// loopback returns a client that may reach 127.0.0.1, and no proxy.
func loopback(t *testing.T) *Client {
	client := New(Config{Fetch: true, Guard: true, Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, UserAgent: "Verbatim/test"})
	t.Cleanup(client.Close)
	return client
}

func wantBody(t *testing.T, client *Client, link, want string) {
	t.Helper()
	got, err := client.Get(t.Context(), Request{URL: link, MaxBytes: limit})
	if err != nil {
		t.Fatal(err)
	}
	if string(got.Body) != want || got.URL.User != nil {
		t.Errorf("got %q from %v, want %q", got.Body, got.URL, want)
	}
}

func wantCause(t *testing.T, client *Client, link, cause string) {
	t.Helper()
	_, err := client.Get(t.Context(), Request{URL: link, MaxBytes: limit})
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") {
		t.Errorf("error = %v, want one that says %q and no password", err, cause)
	}
}

func TestGet(t *testing.T) {
	site, _ := newSite(t)
	for name, test := range map[string]struct{ path, want string }{
		"a page":                   {"/page", story},
		"a redirect":               {redirectTo("/page"), story},
		"the user agent":           {"/agent", "Verbatim/test"},
		"a password":               {"/password", "secret"},
		"a query as it is typed":   {`/query?q=café "quay"&a=%20`, "q=caf%C3%A9%20%22quay%22&a=%20"},
		"a space after a redirect": {redirectTo("/query?q=a b"), "q=a%20b"},
	} {
		t.Run(name, func(t *testing.T) {
			wantBody(t, loopback(t), strings.Replace(site.URL, "//", "//me:secret@", 1)+test.path, test.want)
		})
	}
}

func TestMetaRefresh(t *testing.T) {
	site, _ := newSite(t)
	for name, test := range map[string]struct{ markup, want string }{
		"at once":                  {meta("0; url=/page"), story},
		"quoted, after a moment":   {meta("3,URL='page'") + "<p>We have moved.", story},
		"for want of scripts":      {"<noscript>" + meta("0;/page") + "</noscript>", story},
		"beside an article":        {markup: "<noscript>" + meta("0;/page") + "</noscript><p>The pier is shut."},
		"when the news has aged":   {markup: meta("300; url=/page")},
		"only to load itself anew": {markup: meta("5")},
		"in a comment":             {markup: "<!--" + meta("0; url=/page") + "-->"},
	} {
		t.Run(name, func(t *testing.T) {
			wantBody(t, loopback(t), site.URL+pageOf(test.markup), cmp.Or(test.want, "<html>"+test.markup))
		})
	}
}

func TestFailuresAreNamed(t *testing.T) {
	site, _ := newSite(t)
	base := strings.Replace(site.URL, "//", "//me:secret@", 1)
	ftp := strings.Replace(base, "http", "ftp", 1)
	for name, test := range map[string]struct{ link, cause string }{
		"a dead link":                   {base + "/gone", "404 Not Found"},
		"a refusal":                     {base + "/forbidden", "403 Forbidden"},
		"endless redirects":             {base + "/loop", "more than 10 times"},
		"endless refreshes":             {base + "/refresh/", "more than 10 times"},
		"another scheme":                {ftp, "only http and https"},
		"a redirect to another scheme":  {base + redirectTo(ftp), "only http and https"},
		"a refresh to another scheme":   {base + pageOf(meta("0;"+ftp)), "only http and https"},
		"HTTPS where there is none":     {strings.Replace(base, "http", "https", 1), "does not speak HTTPS"},
		"a body that is cut off":        {base + "/cut", "connection broke"},
		"a body too large once decoded": {base + "/packed", "limit of 1 MiB"},
		"not a link":                    {"http://me:secret@a b/", "not a valid link"},
	} {
		t.Run(name, func(t *testing.T) { wantCause(t, loopback(t), test.link, test.cause) })
	}
}

func TestSiteThatNeverAnswers(t *testing.T) {
	site, _ := newSite(t)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := loopback(t).Get(ctx, Request{URL: site.URL + "/slow"}); !strings.Contains(fmt.Sprint(err), "in time") {
		t.Errorf("error = %v", err)
	}
}

func TestConditionalRequest(t *testing.T) {
	site, _ := newSite(t)
	_, err := loopback(t).Get(t.Context(), Request{URL: site.URL + "/tagged", Header: http.Header{"If-None-Match": {`"1"`}}})
	if status, ok := errors.AsType[*StatusError](err); !ok || status.Code != http.StatusNotModified || status.Header.Get("ETag") != `"1"` {
		t.Errorf("error = %#v, want a 304 with its headers", err)
	}
}

func TestBytesAreReservedAsTheyArrive(t *testing.T) {
	site, _ := newSite(t)
	errFull := errors.New("full")
	for room, want := range map[int64]error{limit: nil, limit / 2: errFull} {
		_, err := loopback(t).Get(t.Context(), Request{URL: site.URL + "/large", MaxBytes: limit, Reserve: func(_ context.Context, bytes int64) error {
			if bytes > room {
				return errFull
			}
			room -= bytes
			return nil
		}})
		if !errors.Is(err, want) || room != 0 {
			t.Errorf("error = %v with %d bytes unused, want %v", err, room, want)
		}
	}
}

func TestHTTPS(t *testing.T) {
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Proto) }))
	site.EnableHTTP2, site.Config.ErrorLog = true, slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	site.StartTLS()
	defer site.Close()
	wantCause(t, loopback(t), site.URL, "certificate is not trusted")

	trusting := loopback(t)
	trusting.transport.TLSClientConfig = site.Client().Transport.(*http.Transport).TLSClientConfig
	plain, _ := newSite(t)
	wantBody(t, trusting, site.URL, "HTTP/2.0")
	wantBody(t, trusting, plain.URL+redirectTo(site.URL), "HTTP/2.0")
}

func TestNameThatDoesNotResolve(t *testing.T) {
	client := loopback(t)
	client.dialer.Resolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("this test has no name server")
	}}
	wantCause(t, client, "https://me:secret@courier.invalid/", "name was not found")
}

func TestRefusedLinksAreNeverRequested(t *testing.T) {
	site, requests := newSite(t)
	for name, test := range map[string]struct {
		config      Config
		link, cause string
	}{
		"fetching off":            {Config{}, site.URL, "turned off"},
		"loopback by its address": {Config{Fetch: true, Guard: true}, site.URL, "private or local"},
		"loopback by its name":    {Config{Fetch: true, Guard: true}, strings.Replace(site.URL, "127.0.0.1", "localhost", 1), "private or local"},
	} {
		t.Run(name, func(t *testing.T) {
			wantCause(t, New(test.config), test.link+"/page", test.cause)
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
	site, _ := newSite(t)
	wantCause(t, loopback(t), site.URL+redirectTo(inner.URL), "private or local")
	wantCause(t, loopback(t), site.URL+pageOf(meta("0;url="+inner.URL)), "private or local")
}

func TestARedirectTellsAnotherSiteNoSecret(t *testing.T) {
	site, _ := newSite(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Referer()+r.Header.Get("Authorization"))
	}))
	defer other.Close()
	base := strings.Replace(site.URL, "//", "//me:secret@", 1)
	for _, leadTo := range []func(string) string{redirectTo, func(to string) string { return pageOf(meta("0;url=" + to)) }} {
		wantBody(t, loopback(t), base+leadTo(other.URL)+"&token=secret", "")
		wantBody(t, loopback(t), base+leadTo(site.URL+"/password"), "secret")
	}
}

func TestALoginStaysOnItsSite(t *testing.T) {
	for _, test := range []struct {
		from, to string
		passed   bool
	}{
		{"http://a:b@coast.example/", "https://WWW.coast.example:443/feed", true},
		{"https://a:b@coast.example/", "http://coast.example/", false},
		{"https://a:b@coast.example/", "https://coast.example:8443/", false},
		{"https://a:b@coast.example/", "https://blogs.coast.example/", false},
	} {
		from, _ := url.Parse(test.from)
		to, _ := url.Parse(test.to)
		if PassLogin(from, to); (to.User != nil) != test.passed {
			t.Errorf("%s leads to %s", from, to)
		}
	}
}

func TestWithoutLogin(t *testing.T) {
	for link, want := range map[string]string{
		"http://bob:pw@coast.example/a?b=c@d": "http://coast.example/a?b=c@d",
		"http://token@coast.example":          "http://coast.example",
		"http://bob:p@w@coast.example/":       "http://coast.example/",
		"http://bob:p/w#?@coast.example/":     "http://coast.example/",
		"http://bob:/pw@coast.example/":       "http://coast.example/",
		"http://bob:100%@coast.example/a":     "http://coast.example/a",
		"bob:pw@coast.example/a":              "coast.example/a",
		"https://coast.example/@ann/é b":      "https://coast.example/@ann/é b",
		"coast.example/@ann":                  "coast.example/@ann",
	} {
		if got := WithoutLogin(link); got != want {
			t.Errorf("%s gives %s, want %s", link, got, want)
		}
	}
}
