package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// retryAfter is the wait, in seconds, that a 503 asks for.
const retryAfter = "5"

// writeError is the one place where a handler's error becomes a reply.
func (s *server) writeError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	problem := problemOf(err, c)
	if problem.Status == http.StatusServiceUnavailable {
		c.Response().Header().Set(echo.HeaderRetryAfter, retryAfter)
	}
	if path := c.Request().URL.Path; strings.HasPrefix(path, "/api/") || path == "/readyz" {
		err = writeProblem(c, problem)
	} else {
		// The request's context has ended by now, and templ would not render under it.
		c.SetRequest(c.Request().WithContext(context.WithoutCancel(c.Request().Context())))
		err = s.errorPage(c, problem)
	}
	if err != nil {
		s.log.Warn("error reply not sent", "id", requestID(c), "error", err)
	}
}

func writeProblem(c echo.Context, problem *api.Problem) error {
	body, err := json.Marshal(problem)
	if err != nil {
		return err
	}
	body = append(body, '\n')
	// With a length, the client has the whole reply while drainRefused still reads.
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(body)))
	return c.Blob(problem.Status, "application/problem+json", body)
}

// recoverPanic turns a panic into a 500. The log gets the stack, but not a value
// that could hold a user's text.
func recoverPanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			switch value := recover().(type) {
			case nil:
			case runtime.Error:
				err = fmt.Errorf("panic: %w\n%s", value, debug.Stack())
			default:
				err = fmt.Errorf("panic: a %T\n%s", value, debug.Stack())
			}
		}()
		return next(c)
	}
}
