package web

import (
	"bytes"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

func (s *server) feedPageRoutes(e *echo.Echo) {
	route := func(method, path string, handler echo.HandlerFunc, more ...echo.MiddlewareFunc) {
		e.Add(method, path, handler, append(more, s.requireFeeds, s.admit)...)
	}
	form := accept(feed.MaxBytes+feedRequestBytes, echo.MIMEApplicationForm, echo.MIMEMultipartForm)
	route(http.MethodGet, "/briefing", s.getBriefingPage)
	route(http.MethodPost, "/briefing", s.postBriefingPage, form)
	route(http.MethodGet, "/briefing.atom", s.getBriefingAtom)
	route(http.MethodGet, "/briefing/story", s.getStoryOnDesk)
	route(http.MethodGet, "/feeds", s.getFeedsPage)
	route(http.MethodPost, "/feeds", s.postFeedsPage, form)
	route(http.MethodGet, "/feeds.opml", s.getOPML)
}

func (s *server) getFeedsPage(c echo.Context) error {
	return s.renderFeeds(c, http.StatusOK, components.Feeds{Refreshing: c.QueryParams().Has("refreshing")})
}

func (s *server) renderFeeds(c echo.Context, status int, page components.Feeds) (err error) {
	if page.List, err = s.config.Feeds.List(c.Request().Context()); err != nil {
		return err
	}
	page.Access = s.access(c)
	c.Response().Header().Set(echo.HeaderCacheControl, "no-cache")
	return render(c, status, components.FeedsPage(page))
}

// postFeedsPage makes a change, and leads to a page that is safe to reload.
func (s *server) postFeedsPage(c echo.Context) error {
	if err := readSmallForm(c); err != nil {
		return err
	}
	err := s.mayChange(c, c.FormValue("key"))
	next := "/feeds"
	if err == nil {
		next, err = s.changeFeeds(c)
	}
	if err == nil {
		return c.Redirect(http.StatusSeeOther, next)
	}
	problem := problemOf(err, c)
	if problem.Status == http.StatusInternalServerError {
		return err
	}
	return s.renderFeeds(c, problem.Status, components.Feeds{
		Problem: messageOf(problem), Typed: feed.Shown(c.FormValue("url")), NoPages: c.FormValue("no_pages") != "",
	})
}

// readSmallForm parses a form in memory, whose size its route has bounded.
func readSmallForm(c echo.Context) error {
	if err := c.Request().ParseMultipartForm(2 * feed.MaxBytes); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return bodyProblem(err)
	}
	return nil
}

func (s *server) changeFeeds(c echo.Context) (next string, err error) {
	ctx, pages := c.Request().Context(), c.FormValue("no_pages") == ""
	switch verb, id, _ := strings.Cut(c.FormValue("do"), " "); verb {
	case "unlock":
		return "/feeds", nil
	case "refresh":
		return "/feeds?refreshing", s.config.Feeds.RefreshSoon(ctx)
	case "remove":
		// A second click finds it gone.
		if err := s.config.Feeds.Remove(ctx, id); !errors.Is(err, feed.ErrNotWatched) {
			return "/feeds", err
		}
		return "/feeds", nil
	}
	next = "/feeds"
	if c.FormValue("then") == "briefing" {
		next = "/briefing"
	}
	file, header, noFile := c.Request().FormFile("opml")
	if noFile == nil {
		defer file.Close()
		if _, err := s.config.Feeds.Import(ctx, header.Filename, file, pages); err != nil || c.FormValue("url") == "" {
			return next, unreadable(err, "opml")
		}
	}
	_, err = s.addFeed(ctx, c.FormValue("url"), pages)
	return next, err
}

func (s *server) getOPML(c echo.Context) error {
	feeds, err := s.config.Feeds.List(c.Request().Context())
	var file bytes.Buffer
	if err = errors.Join(err, feed.WriteOPML(&file, feeds)); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="feeds.opml"`)
	return c.Blob(http.StatusOK, "text/x-opml; charset=utf-8", file.Bytes())
}
