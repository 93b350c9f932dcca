package web

import (
	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func (s *server) pageRoutes(*echo.Echo) {}

func (s *server) errorPage(c echo.Context, p *api.Problem) error {
	return c.String(p.Status, p.Detail)
}
