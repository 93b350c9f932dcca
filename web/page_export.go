package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/web/internal/desk"
)

// postExport answers the desk's form with its result as a file.
func (s *server) postExport(c echo.Context) error {
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	file, err := d.Export(c.Request().Context(), s.service)
	if err != nil {
		return err
	}
	return attach(c, file)
}

func (s *server) getSavedExport(c echo.Context) error {
	saved, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	file, err := desk.ExportSaved(saved, c.QueryParams())
	if err != nil {
		return err
	}
	return attach(c, file)
}

func attach(c echo.Context, file desk.File) error {
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+file.Name+`"`)
	return c.Blob(http.StatusOK, file.ContentType, file.Body)
}
