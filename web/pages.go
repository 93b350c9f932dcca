package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/static"
	"github.com/verbatim-summarizer/verbatim/web/internal/desk"
)

// draftKey is where a request's context keeps its form once the body is read.
const draftKey = "draft"

func (s *server) pageRoutes(e *echo.Echo) {
	e.GET("/", s.getDesk)
	e.GET("/summary", func(c echo.Context) error { return c.Redirect(http.StatusSeeOther, "/") })
	e.POST("/summary", s.postDesk, s.admit)
	e.POST("/import", s.postImport, s.admit)
	e.POST("/save", s.postSave, s.admit)
	e.POST("/export", s.postExport, s.admit)
	e.GET("/s/:key", s.getSavedPage, s.admit)
	e.GET("/s/:key/edit", s.getSavedCopy, s.admit)
	e.GET("/s/:key/export", s.getSavedExport, s.admit)
	e.POST("/s/:key/delete", s.postSavedDelete, s.admit)
	e.GET("/api", getAPIPage)
	e.GET("/static/:name", echo.WrapHandler(http.HandlerFunc(static.Serve)))
}

func (s *server) getDesk(c echo.Context) error {
	return renderDesk(c, http.StatusOK, desk.New(s.service.Limits()), components.Desk{})
}

// readDraft reads the desk's form, and leaves it in the context for errorPage.
func (s *server) readDraft(c echo.Context) (*desk.Draft, error) {
	d, err := desk.Read(c.Request(), s.service.Limits())
	c.Set(draftKey, d)
	return d, err
}

// postDesk carries out the form's actions, and answers with the desk as it then is.
func (s *server) postDesk(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	if err := d.Act(); err != nil {
		return err
	}
	if err := d.Import(ctx, s.service); err != nil {
		return err
	}
	var page components.Desk
	if d.Saving {
		if page.Receipt, err = s.saveDraft(c, d); err != nil {
			return err
		}
	}
	if page.Result, err = d.Result(ctx, s.service); err != nil {
		return err
	}
	return renderDesk(c, http.StatusOK, d, page)
}

// postImport reads files and links for the script, and sends a line of JSON as each arrives.
func (s *server) postImport(c echo.Context) error {
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	response := c.Response()
	return d.Stream(c.Request().Context(), s.service, func(arrival desk.Arrival) {
		response.Header().Set(echo.HeaderContentType, "application/x-ndjson")
		response.Header().Set("X-Accel-Buffering", "no") // nginx would hold the lines back.
		// A client that has left also ends the context, and so the reading.
		if json.NewEncoder(response).Encode(arrival) == nil {
			_ = http.NewResponseController(response.Writer).Flush()
		}
	})
}

// showDesk answers with a desk that opens with articles.
func (s *server) showDesk(c echo.Context, d *desk.Draft) error {
	result, err := d.Result(c.Request().Context(), s.service)
	page := components.Desk{Result: result}
	if err != nil {
		page.Problem = messageOf(problemOf(err, c))
	}
	return renderDesk(c, http.StatusOK, d, page)
}

// errorPage shows a problem. When the desk's form was sent, it comes back with
// all that was typed.
func (s *server) errorPage(c echo.Context, p *api.Problem) error {
	message := messageOf(p)
	fromDesk := c.Request().Method == http.MethodPost && (c.Path() == "/summary" || c.Path() == "/export")
	if !fromDesk || p.Code == "cross_origin" {
		return render(c, p.Status, components.MessagePage(p.Title, message))
	}
	d, read := c.Get(draftKey).(*desk.Draft)
	if !read {
		// The request was turned away unread, and that stays the problem to show.
		d, _ = s.readDraft(c)
	}
	return renderDesk(c, p.Status, d, components.Desk{Problem: message})
}

func renderDesk(c echo.Context, status int, d *desk.Draft, page components.Desk) error {
	c.Response().Header().Add(echo.HeaderVary, "HX-Request")
	if !fromHtmx(c) {
		return render(c, status, components.DeskPage(d.Page(page)))
	}
	page, withBoxes := d.Fragment(page)
	if page.Problem != "" {
		c.Response().Header().Set("HX-Retarget", "#alert")
	} else if page.Result != nil && page.Result.Patch {
		c.Response().Header().Set("HX-Retarget", "#summary")
	}
	return render(c, status, components.DeskFragment(page, withBoxes))
}

func render(c echo.Context, status int, page templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().WriteHeader(status)
	return page.Render(c.Request().Context(), c.Response())
}

func fromHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") != "" }

// origin is the server's address as the client wrote it. A browser's post says so
// itself, whatever a proxy rewrites, and sameOrigin has checked that it is ours.
func origin(c echo.Context) string {
	if page, err := url.Parse(c.Request().Header.Get(echo.HeaderOrigin)); err == nil && page.Host != "" && c.Request().Method == http.MethodPost {
		return page.Scheme + "://" + page.Host
	}
	if c.Scheme() == "https" {
		return "https://" + c.Request().Host
	}
	return "http://" + c.Request().Host
}

// messageOf words a problem for the page. A file name or link at its start keeps
// its case.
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
