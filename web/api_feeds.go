package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

const (
	feedRequestBytes = 64 << 10
	// feedPatience is how long adding feeds waits for them and their teasers' pages.
	// The rest are fetched in the background.
	feedPatience = 5 * time.Second
)

func (s *server) requireFeeds(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.config.Feeds == nil {
			return api.NewProblem(http.StatusServiceUnavailable, "storage_unavailable", "", "this server has no database, so it cannot watch feeds")
		}
		return next(c)
	}
}

func (s *server) getBriefing(c echo.Context) error {
	options, err := s.config.Briefer.Parse(c.QueryParam("since"), c.QueryParam("top"), c.QueryParam("query"))
	if err != nil {
		return err
	}
	made, err := s.config.Briefer.Brief(c.Request().Context(), options)
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, made.Reply)
}

func (s *server) getFeeds(c echo.Context) error {
	feeds, err := s.listFeeds(c)
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, map[string]any{"feeds": feeds})
}

func (s *server) postFeed(c echo.Context) error {
	var request struct {
		URL     string `json:"url"`
		NoPages bool   `json:"no_pages"`
	}
	decoder := json.NewDecoder(c.Request().Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil || decoder.More() {
		return api.NewProblem(http.StatusBadRequest, "malformed_json", "",
			`the request must be JSON such as {"url": "https://example.org/feed", "no_pages": false}`)
	}
	id, err := s.addFeed(c.Request().Context(), request.URL, !request.NoPages)
	if err != nil {
		return err
	}
	feeds, err := s.config.Feeds.List(c.Request().Context())
	if err != nil {
		return err
	}
	at := slices.IndexFunc(feeds, func(f feed.Feed) bool { return f.ID == id })
	if at < 0 {
		return feed.ErrNotWatched
	}
	return writeJSON(c, http.StatusCreated, feeds[at])
}

func (s *server) addFeed(ctx context.Context, address string, pages bool) (id string, err error) {
	if strings.TrimSpace(address) == "" {
		return "", api.NewProblem(http.StatusUnprocessableEntity, "invalid_value", "url", "give the address of a feed, or of a site that has one")
	}
	if err := admit.Enter(ctx, admit.Imports); err != nil {
		return "", err
	}
	if id, err = s.config.Feeds.Add(ctx, address, pages); err != nil {
		return "", unreadable(err, "url")
	}
	ctx, cancel := withPatience(ctx)
	defer cancel()
	_ = s.config.Feeds.FetchPages(ctx, id) // the poller takes up what is left
	return id, nil
}

func withPatience(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	return context.WithTimeout(ctx, min(feedPatience, time.Until(deadline)/2))
}

// unreadable makes a problem of an address or file that gave no feed.
func unreadable(err error, field string) error {
	if _, ok := errors.AsType[*feed.ReadError](err); ok {
		return api.NewProblem(http.StatusUnprocessableEntity, "unreadable", field, strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return err
}

func (s *server) deleteFeed(c echo.Context) error {
	if err := s.config.Feeds.Remove(c.Request().Context(), c.Param("key")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *server) refreshFeeds(c echo.Context) error {
	if err := s.config.Feeds.RefreshSoon(c.Request().Context()); err != nil {
		return err
	}
	return c.NoContent(http.StatusAccepted)
}
