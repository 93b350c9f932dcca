package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/web/internal/desk"
)

// postSave saves for the script, and answers with the receipt alone.
func (s *server) postSave(c echo.Context) error {
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	receipt, err := s.saveDraft(c, d)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, components.SaveReceipt(receipt))
}

func (s *server) saveDraft(c echo.Context, d *desk.Draft) (*components.Receipt, error) {
	request, receipt, err := d.ToSave(c.Request().Context(), s.service)
	if err != nil {
		return nil, err
	}
	key, token, err := s.save(c.Request().Context(), request)
	if err != nil {
		return nil, err
	}
	receipt.URL, receipt.DeleteToken = origin(c)+"/s/"+key, token
	if retention := s.config.Store.Retention(); retention > 0 {
		receipt.Expires = time.Now().Add(retention)
	}
	return receipt, nil
}

func (s *server) getSavedPage(c echo.Context) error { return s.renderSaved(c, http.StatusOK, "") }

// renderSaved draws the stored reply. It ranks nothing.
func (s *server) renderSaved(c echo.Context, status int, problem string) error {
	saved, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	request := saved.Request
	page := components.Saved{Result: desk.Saved(saved), Query: request.Query, Known: len(request.Known), Problem: problem}
	page.Result.SavedPath = "/s/" + url.PathEscape(c.Param("key"))
	for _, article := range request.Articles {
		if article.Known {
			page.Known++
		}
	}
	return render(c, status, components.SavedPage(page))
}

// getSavedCopy opens a saved request on the desk, ranked afresh.
func (s *server) getSavedCopy(c echo.Context) error {
	saved, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	return s.showDesk(c, desk.Open(saved.Request, saved.Sources(), s.service.Limits()))
}

func (s *server) postSavedDelete(c echo.Context) error {
	const formBytes = 4 << 10
	c.Request().Body = http.MaxBytesReader(c.Response().Writer, c.Request().Body, formBytes)
	err := s.deleteSaved(c.Request().Context(), c.Param("key"), strings.TrimSpace(c.Request().PostFormValue("token")))
	if err == nil {
		return render(c, http.StatusOK, components.DeletedPage())
	}
	if problem := problemOf(err, c); problem.Status == http.StatusForbidden {
		return s.renderSaved(c, problem.Status, messageOf(problem))
	}
	return err
}
