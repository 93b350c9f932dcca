package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/store"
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

// getSaved gives the reply that /api/v1/summary gave to the request on the day.
func (s *server) getSaved(c echo.Context) error {
	request, reply, err := s.openSaved(c.Request().Context(), c.Param("key"))
	if err != nil {
		return err
	}
	if !request.Detail {
		reply.Terms, reply.Edges = nil, nil
		for i := range reply.Articles {
			reply.Articles[i].Sentences = nil
		}
	}
	return writeJSON(c, http.StatusOK, reply)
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

// save summarizes a request in full detail, and stores it with its reply.
func (s *server) save(ctx context.Context, request api.Request) (key, deleteToken string, err error) {
	if s.config.Store == nil {
		return "", "", noStore()
	}
	request, reply, err := s.service.Snapshot(ctx, request)
	if err != nil {
		return "", "", err
	}
	return s.config.Store.Save(ctx, store.Record{Request: request, Reply: reply})
}

// openSaved returns the request, with each article as text, and the detailed
// reply as it was when saved.
func (s *server) openSaved(ctx context.Context, key string) (request api.Request, reply *api.Reply, err error) {
	if s.config.Store == nil {
		return request, nil, noStore()
	}
	record, err := s.config.Store.Load(ctx, key)
	return record.Request, record.Reply, err
}

func (s *server) deleteSaved(ctx context.Context, key, token string) error {
	if s.config.Store == nil {
		return noStore()
	}
	return s.config.Store.Delete(ctx, key, token)
}

func noStore() error {
	return api.NewProblem(http.StatusServiceUnavailable, "storage_unavailable", "",
		"this server has no database for saved summaries; the operator can name one with --database")
}
