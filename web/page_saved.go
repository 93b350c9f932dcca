package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func (s *server) saveDraft(c echo.Context, d *draft) (*components.Receipt, error) {
	request, _, err := s.markedRequest(c.Request().Context(), d)
	if err != nil {
		return nil, err
	}
	key, token, err := s.save(c.Request().Context(), request)
	if err != nil {
		return nil, err
	}
	return &components.Receipt{URL: origin(c) + "/s/" + key, DeleteToken: token}, nil
}

func (s *server) getSavedPage(c echo.Context) error { return s.renderSaved(c, http.StatusOK, "") }

// renderSaved draws the stored reply. It ranks nothing.
func (s *server) renderSaved(c echo.Context, status int, problem string) error {
	request, reply, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	result := summaryResult(request, reply, false)
	result.SavedPath = "/s/" + url.PathEscape(c.Param("key"))
	return render(c, status, components.SavedPage(components.Saved{Result: result, Query: request.Query, Problem: problem}))
}

// getSavedCopy opens a saved request on the desk, ranked afresh.
func (s *server) getSavedCopy(c echo.Context) error {
	request, reply, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	d, m := draftOf(request, s.service.Limits()), savedMarks(request, reply)
	d.Marks = m.String()
	d.tidy()
	var desk components.Desk
	if desk.Result, err = s.result(c.Request().Context(), d); err != nil {
		desk.Problem = messageOf(api.AsProblem(err))
	}
	return renderDesk(c, http.StatusOK, d, desk)
}

func (s *server) getSavedExport(c echo.Context) error {
	_, reply, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	return download(c, exportOptions(c.QueryParams()), reply, export.Write)
}

func (s *server) postSavedDelete(c echo.Context) error {
	const formBytes = 4 << 10
	c.Request().Body = http.MaxBytesReader(c.Response().Writer, c.Request().Body, formBytes)
	values, _, err := readFields(c.Request())
	if err != nil {
		return err
	}
	err = s.deleteSaved(c.Request().Context(), c.Param("key"), strings.TrimSpace(values.Get("token")))
	if err == nil {
		return render(c, http.StatusOK, components.MessagePage("Deleted", "The summary and its sources are gone, and its link no longer opens."))
	}
	if problem := api.AsProblem(err); problem.Status == http.StatusForbidden {
		return s.renderSaved(c, problem.Status, messageOf(problem))
	}
	return err
}
