package web

import (
	"context"
	_ "embed"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

//go:embed openapi.json
var openAPI []byte

// readinessTimeout keeps a probe from hanging on a database that does not answer.
const readinessTimeout = 3 * time.Second

func getOpenAPI(c echo.Context) error { return c.JSONBlob(http.StatusOK, openAPI) }

func getHealth(c echo.Context) error {
	return writeJSON(c, http.StatusOK, map[string]string{"status": "ok"})
}

func (s *server) getReadiness(c echo.Context) error {
	if s.config.Store != nil {
		ctx, cancel := context.WithTimeout(c.Request().Context(), readinessTimeout)
		defer cancel()
		if err := s.config.Store.Check(ctx); err != nil {
			return err
		}
	}
	return getHealth(c)
}
