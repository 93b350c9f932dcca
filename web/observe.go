package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

// statusClientLeft is nginx's status for a request that its client gave up. It
// is recorded and never sent, and keeps those out of the count of server errors.
const statusClientLeft = 499

// observe gives a request its id, sends its error, and logs and counts it. It
// records the route's pattern and the problem's code: a path may hold a saved
// key, and a problem's detail may quote the user.
func (s *server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, request, response := time.Now(), c.Request(), c.Response()
		response.Header().Set(echo.HeaderXRequestID, idFor(request))
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		route, status, elapsed := cmp.Or(c.Path(), "unmatched"), response.Status, time.Since(start)
		if errors.Is(err, context.Canceled) && request.Context().Err() != nil {
			status, err = statusClientLeft, nil
		}
		s.metrics.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		s.metrics.seconds.WithLabelValues(route).Observe(elapsed.Seconds())

		level, attrs := slog.LevelInfo, []slog.Attr{
			slog.String("id", requestID(c)), slog.String("client", c.RealIP()),
			slog.String("method", request.Method), slog.String("route", route),
			slog.Int("status", status), slog.Int64("bytes", response.Size),
			slog.Float64("ms", float64(elapsed.Microseconds())/1000),
		}
		if err != nil {
			problem := problemOf(err, c)
			attrs = append(attrs, slog.String("code", problem.Code))
			if problem.Status >= http.StatusInternalServerError {
				level, attrs = slog.LevelError, append(attrs, slog.String("error", err.Error()))
			}
		}
		s.log.LogAttrs(request.Context(), level, "request", attrs...)

		if c.Get(brokenStream) != nil {
			// Ending normally would pass off half of the body as all of it.
			panic(http.ErrAbortHandler)
		}
		return nil
	}
}

// brokenStream is the context key that a handler sets when it fails in mid-reply.
const brokenStream = "brokenStream"

// idFor keeps the id that a proxy or client gave, if it is short and plain.
func idFor(request *http.Request) string {
	const longest = 128
	id := request.Header.Get(echo.HeaderXRequestID)
	if id == "" || len(id) > longest || strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return rand.Text()
	}
	return id
}

func requestID(c echo.Context) string { return c.Response().Header().Get(echo.HeaderXRequestID) }
