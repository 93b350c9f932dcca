package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/jobs"
)

const (
	jsonLines = "application/x-ndjson"
	// resultsPoll is how often a stream that has caught up asks for more.
	resultsPoll = 250 * time.Millisecond
)

// acceptJob takes each media type in use for JSON Lines, which has no registered one.
func acceptJob(limit int64) echo.MiddlewareFunc {
	return accept(limit, jsonLines, "application/jsonl", "application/jsonlines", "application/x-jsonlines",
		"application/ndjson", echo.MIMEApplicationJSON, echo.MIMETextPlain)
}

func (s *server) requireJobs(next echo.HandlerFunc) echo.HandlerFunc {
	if s.config.Jobs != nil {
		return next
	}
	return func(echo.Context) error {
		return api.NewProblem(http.StatusNotImplemented, "jobs_unavailable", "",
			`jobs need a server started with --database postgres://...; on one machine, "verbatim batch" answers the same JSON Lines`)
	}
}

func (s *server) postJob(c echo.Context) error {
	lines := s.service.Limits().Lines(upload{c.Request(), http.NewResponseController(c.Response().Writer), s.config.Timeout})
	status, err := s.config.Jobs.Submit(c.Request().Context(), lines)
	s.allowWrite(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, jobsRoute+"/"+status.Key)
	return writeJSON(c, http.StatusAccepted, status)
}

func (s *server) getJob(c echo.Context) error {
	status, err := s.config.Jobs.Status(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, status)
}

func (s *server) cancelJob(c echo.Context) error {
	if err := s.config.Jobs.Cancel(c.Request().Context(), c.Param("key")); err != nil {
		return err
	}
	return s.getJob(c)
}

func (s *server) deleteJob(c echo.Context) error {
	if err := s.config.Jobs.Delete(c.Request().Context(), c.Param("key")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// getJobResults follows a job to its last line.
func (s *server) getJobResults(c echo.Context) error {
	from := 0
	if value := c.QueryParam("from"); value != "" {
		var err error
		if from, err = strconv.Atoi(value); err != nil || from < 0 {
			return api.NewProblem(http.StatusUnprocessableEntity, "invalid_value", "from", "from must be a whole number of lines, 0 or more")
		}
	}
	err := s.streamResults(c, from)
	if err != nil && c.Response().Committed {
		c.Set(brokenStream, true)
	}
	return err
}

func (s *server) streamResults(c echo.Context, from int) error {
	for {
		ctx, cancel := context.WithTimeout(c.Request().Context(), s.config.Timeout)
		page, err := s.config.Jobs.Results(ctx, c.Param("key"), from)
		cancel()
		s.allowWrite(c)
		if err != nil {
			return err
		}
		if admit.Send(c.Request().Context(), int64(len(page.Lines))) != nil {
			page = jobs.Page{} // It is asked for again when slow readers have made room.
		}
		c.Response().Header().Set(echo.HeaderContentType, jsonLines)
		if _, err := c.Response().Write(page.Lines); err != nil || page.Last {
			return err
		}
		c.Response().Flush()
		if from += page.Count; page.Count > 0 {
			continue
		}
		select {
		case <-time.After(resultsPoll):
		case <-c.Request().Context().Done():
			return c.Request().Context().Err()
		case <-s.config.Stopping:
			return context.Canceled
		}
	}
}

// allowWrite gives a long transfer one more timeout in which to write.
func (s *server) allowWrite(c echo.Context) {
	// It fails only on a closed connection, which the write then reports.
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Now().Add(s.config.Timeout))
}

// upload is a body that may take any time, so long as no read of it stalls. Its
// bytes are held until the queue has stored them.
type upload struct {
	request    *http.Request
	connection *http.ResponseController
	stall      time.Duration
}

func (u upload) Read(p []byte) (int, error) {
	// These fail only on a closed connection, which the read reports. A deadline
	// left in place past the body's end would cancel the request's context.
	_ = u.connection.SetReadDeadline(time.Now().Add(u.stall))
	n, err := u.request.Body.Read(p)
	if errors.Is(err, io.EOF) {
		_ = u.connection.SetReadDeadline(time.Time{})
	} else if err != nil {
		err = bodyProblem(err)
	}
	return n, cmp.Or(admit.Hold(u.request.Context(), int64(n)), err)
}
