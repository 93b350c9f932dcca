package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

func (s *server) feedPageRoutes(e *echo.Echo) {
	// The guards come after the rate limit, so that it slows the guessing of keys.
	route := func(method, path string, handler echo.HandlerFunc, guards ...echo.MiddlewareFunc) {
		chain := []echo.MiddlewareFunc{s.requireFeeds, s.admit, private}
		if method == http.MethodPost {
			chain = slices.Insert(chain, 0, accept(feed.MaxBytes+feedRequestBytes, echo.MIMEApplicationForm, echo.MIMEMultipartForm))
		}
		e.Add(method, path, handler, append(append(chain, guards...), standIn(admit.Database))...)
	}
	route(http.MethodGet, "/briefing", s.getBriefingPage, s.guardPage)
	route(http.MethodPost, "/briefing", s.postBriefingPage, s.guardPage)
	route(http.MethodGet, "/briefing.atom", s.getBriefingAtom, s.guardAtom)
	route(http.MethodGet, "/stories.atom", s.getStoriesAtom, s.guardAtom)
	route(http.MethodGet, "/briefing/story", s.getStoryOnDesk, s.guardPage)
	route(http.MethodPost, "/briefing/story", reload, s.guardPage)
	route(http.MethodGet, "/feeds", s.getFeedsPage)
	route(http.MethodPost, "/feeds", s.postFeedsPage)
	route(http.MethodGet, "/feeds.opml", s.getOPML)
}

// private keeps a shared cache from giving one visitor's page to another.
func private(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache")
		return next(c)
	}
}

// reload leads from a form to the page at its own address.
func reload(c echo.Context) error {
	return c.Redirect(http.StatusSeeOther, c.Request().URL.RequestURI())
}

func (s *server) getFeedsPage(c echo.Context) error {
	return s.renderFeeds(c, http.StatusOK, components.Feeds{Refreshing: c.QueryParams().Has("refreshing")})
}

func (s *server) renderFeeds(c echo.Context, status int, page components.Feeds) (err error) {
	if page.List, err = s.listFeeds(c); err != nil {
		return err
	}
	page.Access, page.StoryFeed = s.access(c), s.atomAddress(c, "/stories.atom", "")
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
		if err := s.importFeeds(ctx, header.Filename, file, pages); err != nil || c.FormValue("url") == "" {
			return next, err
		}
	}
	_, err = s.addFeed(ctx, c.FormValue("url"), pages)
	return next, err
}

func (s *server) importFeeds(ctx context.Context, name string, file io.Reader, pages bool) error {
	if err := admit.Enter(ctx, admit.Imports); err != nil {
		return err
	}
	ids, err := s.config.Feeds.Import(ctx, name, file, pages)
	if err = unreadable(err, "opml"); len(ids) == 0 {
		return err
	}
	ctx, cancel := withPatience(ctx)
	defer cancel()
	_ = s.config.Feeds.Refresh(ctx, ids...) // the poller takes up what is left
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		problem.Detail = components.Count(len(ids), "feed was", "feeds were") + " added, but " + problem.Detail
	}
	return err
}

func (s *server) getOPML(c echo.Context) error {
	feeds, err := s.listFeeds(c)
	var file bytes.Buffer
	if err = errors.Join(err, feed.WriteOPML(&file, feeds)); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="feeds.opml"`)
	return c.Blob(http.StatusOK, "text/x-opml; charset=utf-8", file.Bytes())
}
