package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func (s *server) postSaved(c echo.Context) error {
	request, err := s.service.Limits().Decode(c.Request().Body)
	if err != nil {
		return err
	}
	key, token, err := s.save(c.Request().Context(), request)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, "/api/v1/saved/"+key)
	return writeJSON(c, http.StatusCreated, map[string]string{"key": key, "url": "/s/" + key, "delete_token": token})
}

// getSaved gives the reply that /api/v1/summary or /api/v1/timeline gave to the request on the day.
func (s *server) getSaved(c echo.Context) error {
	saved, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	if !saved.Request.Detail {
		for i := range saved.Sources() {
			saved.Sources()[i].Sentences = nil
		}
	}
	if saved.Timeline != nil {
		return writeJSON(c, http.StatusOK, saved.Timeline)
	}
	if !saved.Request.Detail {
		saved.Reply.Terms, saved.Reply.Edges = nil, nil
	}
	return writeJSON(c, http.StatusOK, saved.Reply)
}

func (s *server) deleteSavedByToken(c echo.Context) error {
	// Authorization will do where no API key needs it.
	token := cmp.Or(c.Request().Header.Get("X-Delete-Token"), bearerToken(c))
	if token == "" {
		return api.NewProblem(http.StatusForbidden, "wrong_token", "", "send the delete token in the X-Delete-Token header")
	}
	if err := s.deleteSaved(c.Request().Context(), c.Param("key"), token); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// save answers a request in full detail, and stores it with its reply.
func (s *server) save(ctx context.Context, request api.Request) (key, deleteToken string, err error) {
	if s.config.Store == nil {
		return "", "", noStore()
	}
	saved, err := s.service.ToSave(ctx, request)
	if err == nil {
		err = admit.Enter(ctx, admit.Database)
	}
	if err != nil {
		return "", "", err
	}
	return s.config.Store.Save(ctx, saved)
}

func (s *server) openSaved(ctx context.Context, key string) (api.Saved, error) {
	if s.config.Store == nil {
		return api.Saved{}, noStore()
	}
	if err := admit.Enter(ctx, admit.Database); err != nil {
		return api.Saved{}, err
	}
	size, err := s.config.Store.Size(ctx, key)
	if err == nil {
		err = admit.Hold(ctx, size)
	}
	if err != nil {
		return api.Saved{}, err
	}
	packed, err := s.config.Store.Load(ctx, key)
	if err == nil {
		err = admit.Work(ctx, packed.TextBytes())
	}
	if err != nil {
		return api.Saved{}, err
	}
	saved, err := packed.Open()
	if err == nil {
		saved.DropLogins()
	}
	return saved, err
}

func (s *server) deleteSaved(ctx context.Context, key, token string) error {
	if s.config.Store == nil {
		return noStore()
	}
	if err := admit.Enter(ctx, admit.Database); err != nil {
		return err
	}
	return s.config.Store.Delete(ctx, key, token)
}

func noStore() error {
	return api.NewProblem(http.StatusServiceUnavailable, "storage_unavailable", "",
		"this server has no database for saved summaries; the operator can name one with --database")
}
