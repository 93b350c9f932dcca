package web

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// headAsGet routes HEAD as GET. net/http holds the original request, and so
// still leaves out the body.
func headAsGet(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			r = r.Clone(r.Context())
			r.Method = http.MethodGet
		}
		next.ServeHTTP(w, r)
	})
}

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, contentSecurityPolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, referrerPolicy(c))
		if path := c.Request().URL.Path; strings.HasPrefix(path, "/s/") || strings.HasPrefix(path, "/api/v1/") {
			header.Set("X-Robots-Tag", "noindex, nofollow")
			header.Set(echo.HeaderCacheControl, "no-store")
		}
		return next(c)
	}
}

// referrerPolicy never tells another site where a link was followed from. A page
// that has the desk's form cannot go further: under no-referrer a browser posts
// with "Origin: null", and over plain HTTP that is all that sameOrigin has to go by.
func referrerPolicy(c echo.Context) string {
	if strings.HasPrefix(c.Request().URL.Path, "/s/") && c.Path() != "/s/:key/edit" {
		return "no-referrer"
	}
	return "same-origin"
}

// sameOrigin refuses a write that another site's page made a browser send.
func sameOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	protection := http.NewCrossOriginProtection()
	// Its page sends no origin, and another site does not have the token that it needs.
	protection.AddInsecureBypassPattern("POST /s/{key}/delete")
	return func(c echo.Context) error {
		if protection.Check(c.Request()) != nil {
			return api.NewProblem(http.StatusForbidden, "cross_origin", "", "the request came from a page of another site")
		}
		return next(c)
	}
}

func compress() echo.MiddlewareFunc {
	// A page holds its sources in full and is sent again as the slider moves,
	// so time counts for more than size.
	return middleware.GzipWithConfig(middleware.GzipConfig{Level: gzip.BestSpeed, MinLength: 1024})
}

// deadline ends a request's context at the timeout.
func (s *server) deadline(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isTransfer(c) {
			return next(c)
		}
		ctx, cancel := context.WithTimeout(c.Request().Context(), s.config.Timeout)
		defer cancel()
		c.SetRequest(c.Request().WithContext(ctx))
		return next(c)
	}
}

// drainRefused answers a large upload's refusal at once, then discards the rest
// for a short while. Many clients read nothing until they have sent it all, and
// would otherwise see a reset connection and not the reason.
func drainRefused(next echo.HandlerFunc) echo.HandlerFunc {
	const (
		small    = 256 << 10 // what net/http discards by itself
		patience = 5 * time.Second
	)
	return func(c echo.Context) error {
		request, body := c.Request(), c.Request().Body
		// A client that sends Expect does watch for an early reply.
		if 0 <= request.ContentLength && request.ContentLength <= small || request.Header.Get("Expect") != "" {
			return next(c)
		}
		connection := http.NewResponseController(c.Response().Writer)
		duplex := connection.EnableFullDuplex() == nil
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		if duplex && c.Response().Status >= http.StatusBadRequest && connection.Flush() == nil {
			// The reply is out, so a failure here changes nothing.
			_ = connection.SetReadDeadline(time.Now().Add(patience))
			_, _ = io.Copy(io.Discard, body)
		}
		return err
	}
}
