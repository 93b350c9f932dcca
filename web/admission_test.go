package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// hangingLink is never answered.
func hangingLink(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(site.Close)
	return site.URL
}

// crowd sends 64 requests that wait until the test ends, and returns once the
// metrics count them all in a place.
func (r apiRig) crowd(t *testing.T, place, method, path, body string) {
	t.Helper()
	const size = DefaultCapacity
	var all sync.WaitGroup
	t.Cleanup(all.Wait)
	for range size {
		request, err := http.NewRequestWithContext(t.Context(), method, r.url+path, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		setAPIHeaders(request, nil)
		all.Go(func() {
			if response, err := http.DefaultClient.Do(request); err == nil {
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		})
	}
	want := fmt.Sprintf("verbatim_place_requests{place=%q} %d\n", place, size)
	for deadline := time.Now().Add(time.Minute); !strings.Contains(r.call(t, http.MethodGet, "/metrics", "").body, want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the metrics never said %s", want)
		}
	}
}

func TestHangingLinksHoldUpNoOtherRequest(t *testing.T) {
	link := hangingLink(t)
	rig := newAPIRig(t, Config{})
	rig.crowd(t, "imports", http.MethodPost, "/api/v1/summary", `{"articles": [{"url": "`+link+`"}]}`)
	rig.call(t, http.MethodPost, "/api/v1/summary", bridgeRequest).want(t, 200, "")
	rig.call(t, http.MethodPost, "/api/v1/summary", `{"articles": [{"html": "<p>The tide turned at noon.</p>"}]}`).want(t, 200, "")
}

func TestHangingLinksLeaveTimeForTheText(t *testing.T) {
	t.Parallel()
	const links = api.ImportsAtOnce + 1
	request := strings.Replace(bridgeRequest, "[", "["+strings.Repeat(`{"url": "`+hangingLink(t)+`"},`, links), 1)
	var reply api.Reply
	newAPIRig(t, Config{Timeout: 12 * time.Second}).call(t, http.MethodPost, "/api/v1/summary", request).want(t, 200, "").decode(t, &reply)
	unread := 0
	for _, warning := range reply.Warnings {
		if warning.Code == "unreadable_article" && strings.Contains(warning.Message, "time") {
			unread++
		}
	}
	if len(reply.Summary) == 0 || unread != links {
		t.Errorf("summary %+v, warnings %+v", reply.Summary, reply.Warnings)
	}
}

func TestFrozenDatabaseHoldsUpNoSummary(t *testing.T) {
	database := pgtest.Database(t)
	rig := newAPIRig(t, Config{Store: newAPIStore(t, database)})
	rig.call(t, http.MethodGet, "/readyz", "").want(t, 200, "")
	freezer, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer freezer.Close(t.Context())
	if _, err := freezer.Exec(t.Context(), `BEGIN; LOCK saved`); err != nil {
		t.Fatal(err)
	}
	rig.crowd(t, "database", http.MethodGet, "/s/"+store.NewKey(), "")
	rig.call(t, http.MethodPost, "/api/v1/summary", bridgeRequest).want(t, 200, "")
}

func TestWaitingStreamsHoldUpNoJob(t *testing.T) {
	rig := newAPIRig(t, withJobQueue(t, Config{}))
	rig.crowd(t, "streams", http.MethodGet, rig.submitJob(t)+"/results", "")
	path := rig.submitJob(t)
	rig.call(t, http.MethodPost, path+"/cancel", "").want(t, 200, "")
	if got := rig.call(t, http.MethodGet, path+"/results", "").want(t, 200, "").body; strings.Count(got, "\n") != 3 {
		t.Errorf("results %s", got)
	}
}

// deafClient reads nothing of a large reply until it leaves.
type deafClient struct {
	*httptest.ResponseRecorder
	left <-chan struct{}
}

func (c deafClient) Write(data []byte) (int, error) {
	if len(data) < 1<<10 {
		return c.ResponseRecorder.Write(data)
	}
	<-c.left
	return 0, io.ErrClosedPipe
}

func TestSlowReadersHoldOnlyTheirShareOfBytes(t *testing.T) {
	config, large := withAPIService(t, Config{Capacity: 1}), make([]byte, 16<<20)
	synctest.Test(t, func(t *testing.T) {
		s, left := newServer(config), make(chan struct{})
		router := s.router()
		router.GET("/test", func(c echo.Context) error { return c.Blob(http.StatusOK, "text/plain", large) }, s.admit)
		statuses := map[int]int{}
		for range 17 {
			client := deafClient{httptest.NewRecorder(), left}
			go router.ServeHTTP(client, httptest.NewRequest(http.MethodGet, "/test", nil))
			synctest.Wait()
			statuses[client.Code]++
		}
		if statuses[200] != 4 || statuses[503] != 13 {
			t.Errorf("statuses %v, want 64 MiB of replies held and the rest refused", statuses)
		}
		serveOnce(router, "192.0.2.1", http.MethodPost, "/api/v1/summary", bridgeRequest).want(t, 200, "")
		serveOnce(router, "192.0.2.2", http.MethodGet, "/test", "").want(t, 200, "")
		close(left)
		synctest.Wait()
		serveOnce(router, "192.0.2.1", http.MethodGet, "/test", "").want(t, 200, "")
	})
}

func TestStalledUploadsHoldOnlyWhatTheySent(t *testing.T) {
	config := withAPIService(t, Config{Capacity: 1})
	synctest.Test(t, func(t *testing.T) {
		s := newServer(config)
		router := s.router()
		for range 20 {
			body, client := io.Pipe()
			defer client.CloseWithError(io.ErrUnexpectedEOF)
			request := httptest.NewRequest(http.MethodPost, "/api/v1/summary", body)
			request.ContentLength = config.Service.Limits().BodyBytes()
			setAPIHeaders(request, nil)
			go router.ServeHTTP(httptest.NewRecorder(), request)
			if _, err := client.Write([]byte("{")); err != nil {
				t.Fatal(err)
			}
		}
		synctest.Wait()
		if held := s.control.Pools(); held["first"] != 20 || held["input"] != 0 {
			t.Errorf("held %v", held)
		}
		serveOnce(router, "192.0.2.1", http.MethodPost, "/api/v1/summary", bridgeRequest+strings.Repeat(" ", 4<<20)).want(t, 200, "")
	})
}

func TestStorageFailureTellsUsersNoPath(t *testing.T) {
	folder := t.TempDir() // a folder is no database
	reply := newAPIRig(t, Config{Store: newAPIStore(t, folder)}).call(t, http.MethodPost, "/api/v1/saved", bridgeRequest)
	if reply.want(t, 503, "storage_unavailable"); strings.Contains(reply.body, folder) {
		t.Errorf("got %s", reply.body)
	}
}
