package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/static"
)

// draftKey is where a request's context keeps its form once the body is read.
const draftKey = "draft"

func (s *server) pageRoutes(e *echo.Echo) {
	e.GET("/", s.getDesk)
	e.GET("/summary", func(c echo.Context) error { return c.Redirect(http.StatusSeeOther, "/") })
	e.POST("/summary", s.postDesk, s.admit)
	e.POST("/export", s.postExport, s.admit)
	e.GET("/s/:key", s.getSavedPage, s.admit)
	e.GET("/s/:key/edit", s.getSavedCopy, s.admit)
	e.GET("/s/:key/export", s.getSavedExport, s.admit)
	e.POST("/s/:key/delete", s.postSavedDelete, s.admit)
	e.GET("/api", func(c echo.Context) error { return render(c, http.StatusOK, components.APIPage(origin(c))) })
	e.GET("/static/:name", echo.WrapHandler(http.HandlerFunc(static.Serve)))
}

func (s *server) getDesk(c echo.Context) error {
	d := newDraft(s.service.Limits())
	d.Boxes = make([]components.Box, 2)
	return render(c, http.StatusOK, components.DeskPage(components.Desk{Form: d.Form}))
}

// postDesk carries out the form's actions, and answers with the desk as it then is.
func (s *server) postDesk(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	if err := d.act(); err != nil {
		return err
	}
	if err := s.importAll(ctx, d); err != nil {
		return err
	}
	if !d.asked.editing {
		d.tidy()
	}
	var desk components.Desk
	if d.View != "" && (!d.asked.editing || len(d.articles()) > 0) {
		if desk.Result, err = s.result(ctx, d); err != nil {
			return err
		}
	}
	if d.asked.save {
		if desk.Receipt, err = s.saveDraft(c, d); err != nil {
			return err
		}
	}
	return renderDesk(c, http.StatusOK, d, desk)
}

// errorPage shows a problem. When the desk's form was sent, it comes back with
// all that was typed.
func (s *server) errorPage(c echo.Context, p *api.Problem) error {
	message := messageOf(p)
	fromDesk := c.Request().Method == http.MethodPost && (c.Path() == "/summary" || c.Path() == "/export")
	if !fromDesk || p.Code == "cross_origin" {
		return render(c, p.Status, components.MessagePage(p.Title, message))
	}
	d, read := c.Get(draftKey).(*draft)
	if !read {
		// The request was turned away unread, and that stays the problem to show.
		d, _ = s.readDraft(c)
	}
	return renderDesk(c, p.Status, d, components.Desk{Problem: message})
}

func renderDesk(c echo.Context, status int, d *draft, desk components.Desk) error {
	c.Response().Header().Add(echo.HeaderVary, "HX-Request")
	if len(d.Boxes) == 0 {
		d.Boxes = make([]components.Box, 1)
	}
	desk.Form, desk.Editing = d.Form, d.asked.editing
	if !fromHtmx(c) {
		desk.Form.Drawn = ""
		return render(c, status, components.DeskPage(desk))
	}
	switch result := desk.Result; {
	case desk.Problem != "":
		c.Response().Header().Set("HX-Retarget", "#alert")
	case result == nil:
		desk.Form.Drawn = ""
	default:
		result.Scripted = true
		if desk.Form.Drawn = patch(result, d.Drawn); result.Patch {
			c.Response().Header().Set("HX-Retarget", "#summary")
		}
	}
	return render(c, status, components.DeskFragment(desk, d.boxesChanged))
}

func render(c echo.Context, status int, page templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().WriteHeader(status)
	return page.Render(c.Request().Context(), c.Response())
}

func fromHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") != "" }

// origin is the server's address as the client wrote it.
func origin(c echo.Context) string {
	if c.Scheme() == "https" {
		return "https://" + c.Request().Host
	}
	return "http://" + c.Request().Host
}

// messageOf words a problem for the page. A file name or link at its start
// keeps its case.
func messageOf(p *api.Problem) string {
	detail := p.Detail
	var index int
	if _, err := fmt.Sscanf(p.Field, "articles[%d].published", &index); err == nil {
		detail = strings.Replace(detail, p.Field, fmt.Sprint("the date of article ", index+1), 1)
	}
	first, _, _ := strings.Cut(detail, " ")
	isWord := first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == ""
	if isWord && !strings.Contains(detail, "could not be read") {
		detail = strings.ToUpper(detail[:1]) + detail[1:]
	}
	return strings.TrimSuffix(detail, ".") + "."
}
