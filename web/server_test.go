package web

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// serveOnce answers one request with no network, as if from a peer.
func serveOnce(handler http.Handler, peer, method, path, body string, headers ...string) apiReply {
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	request.RemoteAddr = net.JoinHostPort(peer, "4000")
	setAPIHeaders(request, headers)
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, request)
	return apiReply{status: recorder.Code, header: recorder.Header(), body: recorder.Body.String()}
}

func TestEveryReplyIsHardened(t *testing.T) {
	handler := New(withAPIService(t, Config{}))
	for name, path := range map[string]string{
		"page": "/", "missing page": "/nothing", "saved page": "/s/KEY", "saved reply": "/api/v1/saved/KEY",
	} {
		t.Run(name, func(t *testing.T) {
			header := serveOnce(handler, "127.0.0.1", http.MethodGet, path, "").header
			policy := header.Get("Content-Security-Policy")
			if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || header.Get("X-Content-Type-Options") != "nosniff" {
				t.Errorf("headers %v", header)
			}
			hidden := strings.Contains(header.Get("X-Robots-Tag"), "noindex") && header.Get("Cache-Control") == "no-store"
			if strings.HasPrefix(name, "saved") && !hidden {
				t.Errorf("it may be indexed or cached: %v", header)
			}
		})
	}
}

// Over plain HTTP a browser sends no Sec-Fetch-Site, and under no-referrer its
// origin is "null".
func TestOwnFormsWorkOverPlainHTTP(t *testing.T) {
	handler := New(withAPIService(t, Config{Store: newAPIStore(t, "")}))
	var saved apiSaved
	serveOnce(handler, "127.0.0.1", http.MethodPost, "/api/v1/saved", bridgeRequest).decode(t, &saved)
	for _, test := range []struct {
		name, page, policy, origin, action string
		status                             int
	}{
		{"desk", "/", "same-origin", "http://example.com", "/summary", 200},
		{"copy", saved.URL + "/edit", "same-origin", "http://example.com", "/summary", 200},
		{"site that hides its origin", "/", "same-origin", "null", "/summary", 403},
		{"delete", saved.URL, "no-referrer", "null", saved.URL + "/delete", 200},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := serveOnce(handler, "127.0.0.1", http.MethodGet, test.page, "").header.Get("Referrer-Policy"); got != test.policy {
				t.Errorf("Referrer-Policy: %s", got)
			}
			serveOnce(handler, "127.0.0.1", http.MethodPost, test.action, "text=The+tide+turned.&token="+saved.Token,
				"Content-Type", echo.MIMEApplicationForm, "Origin", test.origin).want(t, test.status, "")
		})
	}
}

func TestGzipKeepsAHandlersVary(t *testing.T) {
	router, text := newServer(withAPIService(t, Config{})).router(), strings.Repeat("word ", 1000)
	router.GET("/test", func(c echo.Context) error {
		c.Response().Header().Add("Vary", "HX-Request")
		return c.String(http.StatusOK, text)
	})
	reply := serveOnce(router, "127.0.0.1", http.MethodGet, "/test", "", "Accept-Encoding", "gzip")
	if vary := strings.Join(reply.header.Values("Vary"), ", "); vary != "Accept-Encoding, HX-Request" {
		t.Errorf("Vary: %s", vary)
	}
	unzipped, err := gzip.NewReader(strings.NewReader(reply.body))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(unzipped); err != nil || string(got) != text {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestLogsAndMetricsHoldNoTextOrKeys(t *testing.T) {
	var log bytes.Buffer
	router := newServer(withAPIService(t, Config{
		Store: newAPIStore(t, ""), APIKeys: []string{"sesame"}, Log: slog.New(slog.NewJSONHandler(&log, nil)),
	})).router()
	router.GET("/api/test", func(echo.Context) error { panic("harbour") })
	call := func(method, path, body string, headers ...string) apiReply {
		return serveOnce(router, "127.0.0.1", method, path, body, append(headers, "Authorization", "Bearer sesame")...)
	}
	var saved apiSaved
	call(http.MethodPost, "/api/v1/saved", bridgeRequest, "X-Request-Id", "trace-1").decode(t, &saved)
	call(http.MethodPost, "/api/v1/summary?harbour", `{"harbour": 1}`).want(t, 400, "unknown_field")
	call(http.MethodGet, "/api/test", "").want(t, 500, "internal")
	call(http.MethodGet, "/api/v2/"+saved.Key, "").want(t, 404, "not_found")
	call(http.MethodGet, saved.URL, "")
	call(http.MethodDelete, "/api/v1/saved/"+saved.Key, "", "X-Delete-Token", saved.Token).want(t, 204, "")
	recorded := call(http.MethodGet, "/metrics", "").body
	recorded += log.String()

	for _, secret := range []string{"harbour", "sesame", saved.Key, saved.Token} {
		if strings.Contains(recorded, secret) {
			t.Errorf("%q is recorded in:\n%s", secret, recorded)
		}
	}
	for _, want := range []string{
		`"id":"trace-1"`, `"code":"unknown_field"`, "server_test.go",
		`verbatim_requests_total{route="/api/v1/saved/:key",status="204"} 1`,
	} {
		if !strings.Contains(recorded, want) {
			t.Errorf("%s is not recorded in:\n%s", want, recorded)
		}
	}
}

func TestRequestEndsAtItsDeadline(t *testing.T) {
	router := newServer(withAPIService(t, Config{Timeout: time.Millisecond})).router()
	wait := func(c echo.Context) error {
		<-c.Request().Context().Done()
		return c.Request().Context().Err()
	}
	router.GET("/api/test", wait)
	router.GET("/test", wait)
	serveOnce(router, "127.0.0.1", http.MethodGet, "/api/test", "").want(t, 503, "timeout")
	if page := serveOnce(router, "127.0.0.1", http.MethodGet, "/test", ""); page.status != 503 || !strings.Contains(page.body, "time limit") {
		t.Errorf("page: %d %s", page.status, page.body)
	}
}

func TestAPIKeysGuardEveryVersionedRoute(t *testing.T) {
	router := newServer(withAPIService(t, Config{APIKeys: []string{"old", "new"}})).router()
	for _, route := range router.Routes() {
		reply := serveOnce(router, "127.0.0.1", route.Method, route.Path, "")
		if guarded := reply.status == 401 && reply.header.Get("WWW-Authenticate") != ""; guarded != strings.HasPrefix(route.Path, "/api/v1/") {
			t.Errorf("%s %s: status %d", route.Method, route.Path, reply.status)
		}
	}
	for header, want := range map[string]int{
		"Bearer old": 200, "bearer new": 200, "Bearer ne": 401, "Bearer newer": 401, "Bearer ": 401, "Basic new": 401, "new": 401,
	} {
		t.Run(header, func(t *testing.T) {
			if got := serveOnce(router, "127.0.0.1", http.MethodPost, "/api/v1/summary", bridgeRequest, "Authorization", header); got.status != want {
				t.Errorf("status %d, want %d", got.status, want)
			}
		})
	}
}

func TestRateLimitIsPerClient(t *testing.T) {
	type from struct{ peer, forwarded string }
	proxied := Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
	for name, test := range map[string]struct {
		config        Config
		first, second from
		limited       bool
	}{
		"same address":             {first: from{peer: "192.0.2.1"}, second: from{peer: "192.0.2.1"}, limited: true},
		"other address":            {first: from{peer: "192.0.2.1"}, second: from{peer: "192.0.2.2"}},
		"same IPv6 subscriber":     {first: from{peer: "2001:db8::1"}, second: from{peer: "2001:db8::2"}, limited: true},
		"loopback":                 {first: from{peer: "::1"}, second: from{peer: "::1"}},
		"loopback when asked":      {Config{LimitLoopback: true}, from{peer: "::1"}, from{peer: "::1"}, true},
		"header from a stranger":   {proxied, from{"10.0.0.1", "192.0.2.1"}, from{"10.0.0.1", "192.0.2.2"}, true},
		"two behind the proxy":     {proxied, from{"127.0.0.1", "192.0.2.1"}, from{"127.0.0.1", "192.0.2.2"}, false},
		"a port after the client":  {proxied, from{"127.0.0.1", "192.0.2.1:5000"}, from{"127.0.0.1", "192.0.2.1:5001"}, true},
		"a port after IPv6":        {proxied, from{"127.0.0.1", "[2001:db8::1]:5000"}, from{"127.0.0.1", "2001:db8::1"}, true},
		"two with ports":           {proxied, from{"127.0.0.1", "192.0.2.1:5000"}, from{"127.0.0.1", "192.0.2.2:5000"}, false},
		"a hop that is no address": {proxied, from{"127.0.0.1", "unknown"}, from{"127.0.0.1", "unknown"}, true},
		"client's own header":      {proxied, from{"127.0.0.1", "192.0.2.1"}, from{"127.0.0.1", "127.0.0.1, 192.0.2.1"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			test.config.RateLimit = 1
			config := withAPIService(t, test.config)
			synctest.Test(t, func(t *testing.T) {
				handler := New(config)
				call := func(f from) apiReply {
					return serveOnce(handler, f.peer, http.MethodPost, "/api/v1/summary", bridgeRequest, "X-Forwarded-For", f.forwarded)
				}
				call(test.first).want(t, 200, "")
				if test.limited {
					if wait := call(test.second).want(t, 429, "rate_limited").header.Get("Retry-After"); wait != "60" {
						t.Errorf("Retry-After: %s", wait)
					}
					time.Sleep(time.Minute)
				}
				call(test.second).want(t, 200, "")
			})
		})
	}
}

func TestQueueIsBoundedInLengthAndTime(t *testing.T) {
	const waitersPerSlot = 4
	config := withAPIService(t, Config{Capacity: 1, Timeout: time.Hour})
	synctest.Test(t, func(t *testing.T) {
		s, release := newServer(config), make(chan struct{})
		router := s.router()
		router.GET("/api/test", func(echo.Context) error { <-release; return nil }, s.admit)
		replies := make(chan apiReply, 2*waitersPerSlot)
		send := func(count int) {
			for range count {
				go func() { replies <- serveOnce(router, "127.0.0.1", http.MethodGet, "/api/test", "") }()
			}
			synctest.Wait()
		}
		send(1 + waitersPerSlot)
		start := time.Now()
		refused := serveOnce(router, "127.0.0.1", http.MethodPost, "/api/v1/summary", bridgeRequest).want(t, 503, "over_capacity")
		if len(replies) > 0 || time.Since(start) >= time.Second || refused.header.Get("Retry-After") == "" {
			t.Errorf("%d early replies; refused after %v with %v", len(replies), time.Since(start), refused.header)
		}
		serveOnce(router, "127.0.0.1", http.MethodGet, "/healthz", "").want(t, 200, "")

		for range waitersPerSlot {
			(<-replies).want(t, 503, "over_capacity")
		}
		if waited := time.Since(start); waited != admit.LongestWait {
			t.Errorf("the waiters gave up after %v", waited)
		}
		send(1)
		close(release)
		(<-replies).want(t, 200, "")
		(<-replies).want(t, 200, "")
	})
}

func TestRefusedFormComesBack(t *testing.T) {
	handler := New(withAPIService(t, Config{RateLimit: 1, LimitLoopback: true}))
	var page apiReply
	for range 2 {
		page = serveOnce(handler, "127.0.0.1", http.MethodPost, "/summary", "text=The+tide+turned+at+noon.", "Content-Type", echo.MIMEApplicationForm)
	}
	if page.status != http.StatusTooManyRequests || !strings.Contains(page.body, "The tide turned at noon.</textarea>") {
		t.Errorf("status %d, page %s", page.status, page.body)
	}
}

func TestOversizeBodyGetsItsReason(t *testing.T) {
	rig := newAPIRig(t, Config{})
	size := api.ServerLimits().BodyBytes() + 1
	for name, sent := range map[string]int64{"client reads early": 0, "client sends it all first": size} {
		t.Run(name, func(t *testing.T) {
			conn, err := net.Dial("tcp", strings.TrimPrefix(rig.url, "http://"))
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			const head = "POST /api/v1/summary HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
			if _, err := fmt.Fprintf(conn, head, size, make([]byte, sent)); err != nil {
				t.Fatal(err)
			}
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			var problem api.Problem
			if err := json.NewDecoder(response.Body).Decode(&problem); err != nil || problem.Status != 413 || !strings.Contains(problem.Detail, "31 MiB") {
				t.Errorf("got %+v, %v", problem, err)
			}
		})
	}
}

func TestHeadIsAnsweredLikeGet(t *testing.T) {
	response, err := http.Head(newAPIRig(t, Config{}).url + "/healthz")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("status %d", response.StatusCode)
	}
}
