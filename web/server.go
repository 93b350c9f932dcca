// Package web is Verbatim's HTTP server: its pages, JSON routes and middleware.
// It is not offered as a Go API and may change in any release; use package
// summarize.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// Config sets up a server. Only Service is required.
type Config struct {
	Service *api.Service
	// Store keeps saved summaries. Without one, saving is refused.
	Store *store.Store
	// Jobs takes bulk jobs. Without it, the job routes point to "verbatim batch".
	Jobs *jobs.Queue
	// JobBytes bounds the input of a job. The default is 1 GiB.
	JobBytes int64
	// Feeds and Briefer go together. Without them, their routes are refused.
	Feeds   *feed.Watcher
	Briefer *briefing.Briefer
	// Loopback says that the server listens to this machine alone, whose user
	// may then change the feeds without an API key. It then answers to no other
	// name than localhost, except through a trusted proxy.
	Loopback bool
	// Hosts, if there are any, are the only names that the server answers to,
	// beside localhost and IP addresses.
	Hosts []string
	// Log gets a line for each request. Nil discards them.
	Log *slog.Logger

	// Timeout bounds a request. The default is 30 s.
	Timeout time.Duration
	// Capacity is the number of short requests worked on at once, and scales the
	// other bounds of package admit. The default is 64.
	Capacity int
	// APIKeys, if there are any, guard the routes under /api/v1 and the briefing.
	APIKeys []string
	// RateLimit is the requests a minute that one client may make. Zero means
	// no limit. Loopback clients are exempt unless LimitLoopback is set.
	RateLimit     int
	LimitLoopback bool
	// TrustedProxies are the peers whose X-Forwarded-For header is believed.
	TrustedProxies []netip.Prefix
	// Stopping is closed when the server shuts down, to end the result streams
	// that are waiting for workers.
	Stopping <-chan struct{}
}

// DefaultCapacity is Config.Capacity when that is zero.
const DefaultCapacity = 64

const (
	defaultTimeout  = 30 * time.Second
	defaultJobBytes = 1 << 30
)

type server struct {
	service *api.Service
	config  Config
	log     *slog.Logger
	metrics *metrics
	rates   *middleware.RateLimiterMemoryStore
	control *admit.Control
}

// New returns the handler of the whole app.
func New(config Config) http.Handler { return headAsGet(newServer(config).router()) }

func newServer(config Config) *server {
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	config.Capacity = cmp.Or(config.Capacity, DefaultCapacity)
	config.JobBytes = cmp.Or(config.JobBytes, defaultJobBytes)
	control := admit.New(config.Capacity)
	return &server{
		service: config.Service,
		config:  config,
		log:     cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		metrics: newMetrics(control, config.Store),
		rates:   newRates(config.RateLimit),
		control: control,
	}
}

func (s *server) router() *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = s.writeError
	e.IPExtractor = clientAddress(s.config.TrustedProxies)
	e.Use(s.observe, secureHeaders, drainRefused, s.ticket, recoverPanic, s.knownHost, sameOrigin, compress(), s.deadline)
	s.apiRoutes(e)
	s.pageRoutes(e)
	s.feedPageRoutes(e)
	return e
}

// The routes whose bodies stream for as long as bytes keep moving.
const (
	jobsRoute       = "/api/v1/jobs"
	jobResultsRoute = "/api/v1/jobs/:key/results"
)

func isTransfer(c echo.Context) bool { return c.Path() == jobsRoute || c.Path() == jobResultsRoute }

func (s *server) apiRoutes(e *echo.Echo) {
	query := standIn(admit.Database)
	// The rate limit comes first, so that it also slows the guessing of keys.
	route := func(method, path string, handler echo.HandlerFunc, more ...echo.MiddlewareFunc) {
		e.Add(method, path, handler, append([]echo.MiddlewareFunc{s.limitRate, s.requireKey}, more...)...)
	}
	acceptJSON := accept(s.service.Limits().BodyBytes(), echo.MIMEApplicationJSON)
	route(http.MethodPost, "/api/v1/summary", s.postSummary, acceptJSON, s.queue)
	route(http.MethodPost, "/api/v1/stories", s.postStories, acceptJSON, s.queue)
	route(http.MethodPost, "/api/v1/timeline", s.postTimeline, acceptJSON, s.queue)
	route(http.MethodPost, "/api/v1/saved", s.postSaved, acceptJSON, s.queue)
	route(http.MethodGet, "/api/v1/saved/:key", s.getSaved, s.queue)
	route(http.MethodDelete, "/api/v1/saved/:key", s.deleteSavedByToken)
	route(http.MethodPost, jobsRoute, s.postJob, s.requireJobs, acceptJob(s.config.JobBytes), standIn(admit.Uploads))
	route(http.MethodGet, "/api/v1/jobs/:key", s.getJob, s.requireJobs, query)
	route(http.MethodDelete, "/api/v1/jobs/:key", s.deleteJob, s.requireJobs, query)
	route(http.MethodPost, "/api/v1/jobs/:key/cancel", s.cancelJob, s.requireJobs, query)
	route(http.MethodGet, jobResultsRoute, s.getJobResults, s.requireJobs, standIn(admit.Streams))
	route(http.MethodGet, "/api/v1/briefing", s.getBriefing, s.requireFeeds, query)
	route(http.MethodGet, "/api/v1/feeds", s.getFeeds, s.requireFeeds, query)
	route(http.MethodPost, "/api/v1/feeds", s.postFeed, s.requireFeeds, s.guardFeeds, accept(feedRequestBytes, echo.MIMEApplicationJSON), s.queue)
	route(http.MethodPost, "/api/v1/feeds/refresh", s.refreshFeeds, s.requireFeeds, s.guardFeeds, query)
	route(http.MethodDelete, "/api/v1/feeds/:key", s.deleteFeed, s.requireFeeds, s.guardFeeds, query)

	e.GET("/openapi.json", getOpenAPI)
	e.GET("/healthz", getHealth)
	e.GET("/readyz", s.getReadiness, query)
	e.GET("/metrics", echo.WrapHandler(s.metrics.handler()))
}
