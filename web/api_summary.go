package web

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func (s *server) postSummary(c echo.Context) error {
	return answerJSON(c, s.service.Limits(), s.service.Summarize)
}

func (s *server) postStories(c echo.Context) error {
	return answerJSON(c, s.service.Limits(), s.service.Stories)
}

func (s *server) postTimeline(c echo.Context) error {
	return answerJSON(c, s.service.Limits(), s.service.Timeline)
}

func answerJSON[Reply any](c echo.Context, limits api.Limits, answer func(context.Context, api.Request) (Reply, error)) error {
	request, err := limits.Decode(c.Request().Body)
	if err != nil {
		return err
	}
	reply, err := answer(c.Request().Context(), request)
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, reply)
}

// writeJSON leaves <, > and & as they are, like the command line's JSON.
func writeJSON(c echo.Context, status int, value any) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	c.Response().Status = status
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
