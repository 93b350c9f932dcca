//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

// ferryRequest is a small request that no other number gives.
func ferryRequest(number int) string {
	return fmt.Sprintf(`{"id":%d,"articles":[{"text":"Ferry %[1]d sailed at dawn with a full deck. The crossing took two hours."}]}`, number)
}

func TestAcknowledgedSavesSurviveSIGKILL(t *testing.T) {
	t.Parallel()
	for name, newDatabase := range map[string]func(testing.TB) string{
		"sqlite":   func(t testing.TB) string { return filepath.Join(t.TempDir(), "saved.db") },
		"postgres": pgtest.Database,
	} {
		t.Run(name, func(t *testing.T) {
			const inFlight = 200
			database := newDatabase(t)
			server := launchServer(t, "serve", "--database", database)
			var (
				keys         sync.Map // by the request's number
				sent, stored atomic.Int64
				savers       sync.WaitGroup
			)
			for range inFlight {
				savers.Go(func() {
					for {
						number := int(sent.Add(1))
						status, reply, err := server.try(http.MethodPost, "/api/v1/saved", ferryRequest(number))
						if err != nil {
							return
						}
						if status == http.StatusCreated {
							keys.Store(number, keyOf(reply))
							stored.Add(1)
						}
					}
				})
			}
			eventually(t, "saves are acknowledged", func() bool { return stored.Load() >= inFlight })
			server.kill()
			savers.Wait()

			server = launchServer(t, "serve", "--database", database)
			for number, key := range keys.Range {
				reply := server.want(200, http.MethodGet, fmt.Sprint("/api/v1/saved/", key), "")
				if !strings.Contains(reply, fmt.Sprintf("Ferry %d sailed", number)) {
					t.Errorf("save %d opens as %s", number, reply)
				}
			}
			t.Logf("%d of %d saves were acknowledged, and all of those open", stored.Load(), sent.Load())
		})
	}
}

// beginPost sends a request's head. When it returns, the handler is waiting for
// the body, and finish sends what there is of it.
func beginPost(t *testing.T, server *process, path string, length int) (finish func(body string) (status int)) {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	replies := bufio.NewReader(conn)
	send := func(text string) int {
		_, err := io.WriteString(conn, text)
		must(t, err)
		response, err := http.ReadResponse(replies, nil)
		must(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	const head = "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n"
	if status := send(fmt.Sprintf(head, path, length)); status != http.StatusContinue {
		t.Fatalf("status %d before the body", status)
	}
	return send
}

func TestSIGTERMFinishesRequestsInFlight(t *testing.T) {
	t.Parallel()
	server := launchServer(t, "serve", "--timeout", "4m")
	database := filepath.Join(server.home, "data", "verbatim", "saved.db")
	server.want(200, http.MethodPost, "/api/v1/summary", ferryRequest(1))
	if _, err := os.Stat(database); err == nil {
		t.Error("the database was made before any save")
	}
	finish := beginPost(t, server, "/api/v1/saved", len(ferryRequest(1)))
	must(t, server.cmd.Process.Signal(syscall.SIGTERM))
	server.awaitLog("stopping")
	if status := finish(ferryRequest(1)); status != http.StatusCreated {
		t.Errorf("the save in flight got %d", status)
	}
	server.wantExit(exitOK)
	_, err := os.Stat(database)
	must(t, err)
}

func TestStalledBodyTimesOut(t *testing.T) {
	t.Parallel()
	server := launchServer(t, "serve", "--timeout", "5s")
	if status := beginPost(t, server, "/api/v1/summary", 100)("{"); status != http.StatusRequestTimeout {
		t.Errorf("status %d", status)
	}
}

func TestServerFetchesOnlyWhatItsFlagsAllow(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		args   []string
		status int
		says   string
	}{
		"guarded by default":  {[]string{"serve"}, 422, "private"},
		"other range allowed": {[]string{"serve", "--fetch-allow", "127.0.0.2"}, 422, "private"},
		"allowed":             {[]string{"serve", "--fetch-allow", "127.0.0.0/8"}, 200, "night ferry"},
		"allowed by variable": {[]string{"VERBATIM_FETCH_ALLOW=::1,127.0.0.1", "serve"}, 200, "night ferry"},
		"turned off":          {[]string{"serve", "--fetch-allow", "127.0.0.0/8", "--no-fetch"}, 422, "turned off"},
	} {
		t.Run(name, func(t *testing.T) {
			var fetched atomic.Bool
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				fetched.Store(true)
				_, _ = io.WriteString(w, "The night ferry will run again from June.")
			}))
			defer site.Close()
			reply := launchServer(t, test.args...).want(test.status, http.MethodPost, "/api/v1/summary", `{"articles":[{"url":"`+site.URL+`"}]}`)
			if !strings.Contains(reply, test.says) || fetched.Load() != (test.status == 200) {
				t.Errorf("fetched: %v; reply: %s", fetched.Load(), reply)
			}
		})
	}
}

func TestServerFlagsTakeEffect(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		args   []string
		body   string
		status int
	}{
		"API key":    {[]string{"VERBATIM_API_KEY=sesame", "serve"}, ferryRequest(1), 401},
		"rate limit": {[]string{"serve", "--rate-limit", "1"}, ferryRequest(1), 429},
		"articles":   {[]string{"serve", "--max-articles", "1"}, `{"articles":[{},{}]}`, 413},
		"text":       {[]string{"serve", "--max-text", "1"}, `{"articles":[{"text":"` + strings.Repeat("a", 1<<20+1) + `"}]}`, 413},
		"file":       {[]string{"serve", "--max-file", "1"}, `{"articles":[{"html":"` + strings.Repeat("a", 1<<20+1) + `"}]}`, 413},
	} {
		t.Run(name, func(t *testing.T) {
			server := launchServer(t, test.args...)
			_, _, err := server.try(http.MethodPost, "/api/v1/summary", test.body) // spends the rate limit
			must(t, err)
			server.want(test.status, http.MethodPost, "/api/v1/summary", test.body)
		})
	}
}

func TestServerAndWorkerRefuseBadFlags(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		args []string
		says string
	}{
		"empty key":          {[]string{"serve", "--api-key", ""}, "--api-key"},
		"empty key variable": {[]string{"VERBATIM_API_KEY=", "serve"}, "--api-key"},
		"port alone":         {[]string{"serve", "--addr", "8080"}, "--addr"},
		"host as a range":    {[]string{"serve", "--fetch-allow", "intranet"}, "--fetch-allow"},
		"time with no unit":  {[]string{"serve", "--retention", "30"}, "--retention"},
		"no capacity":        {[]string{"serve", "--capacity", "0"}, "--capacity"},
		"other database":     {[]string{"serve", "--database", "mysql://news"}, "postgres://"},
		"worker on SQLite":   {[]string{"worker", "--database", "saved.db"}, "verbatim batch"},
	} {
		t.Run(name, func(t *testing.T) {
			p := launch(t, append([]string{"VERBATIM_ADDR=127.0.0.1:0"}, test.args...)...)
			if p.wantExit(exitUsage); !strings.Contains(p.log(), test.says) {
				t.Errorf("%q is not named", test.says)
			}
		})
	}
}

func TestDurationFlagReadsDays(t *testing.T) {
	for text, want := range map[string]time.Duration{"90s": 90 * time.Second, "0": 0, "30d": 720 * time.Hour, "0.5d": 12 * time.Hour} {
		var got duration
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%s: got %v, %v", text, time.Duration(got), err)
		}
	}
	for _, text := range []string{"d", "-1h", "1h1d", "999999d"} {
		if err := new(duration).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%s was taken", text)
		}
	}
}

func TestNewerDatabaseStopsServerAndWorker(t *testing.T) {
	t.Parallel()
	database := pgtest.Database(t)
	launchServer(t, "serve", "--database", database).kill()
	pgtest.Exec(t, database, `INSERT INTO verbatim_schema (version_id, is_applied) VALUES (999, true)`)
	for _, command := range []string{"serve", "worker"} {
		p := launch(t, "VERBATIM_ADDR=127.0.0.1:0", command, "--database", database)
		if p.wantExit(exitFailure); !strings.Contains(p.log(), "newer release") {
			t.Errorf("%s does not say why it stopped", command)
		}
	}
}

func TestServerStartsBeforeItsDatabase(t *testing.T) {
	t.Parallel()
	postgres := pgtest.NewServer(t)
	postgres.Crash()
	server, worker := launchServer(t, "serve", "--database", postgres.URL), launch(t, "worker", "--database", postgres.URL)
	worker.awaitLog("waiting for the database")
	server.want(200, http.MethodPost, "/api/v1/summary", ferryRequest(1))
	server.want(503, http.MethodPost, "/api/v1/saved", ferryRequest(1))

	postgres.Start()
	worker.awaitLog("working")
	server.want(201, http.MethodPost, "/api/v1/saved", ferryRequest(1))
	must(t, worker.cmd.Process.Signal(syscall.SIGTERM))
	worker.wantExit(exitOK)
}
